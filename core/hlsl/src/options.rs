//! What the front end is asked for.

use dixel_dxil::{Target, Version};

use crate::types::MatrixOrder;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Language {
    Hlsl2016,
    Hlsl2017,
    Hlsl2018,
    #[default]
    Hlsl2021,
    Hlsl202x,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Phase {
    Preprocess,
    Check,
    #[default]
    Emit,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// `-T`
    pub target: Target,
    /// `-E`. A library has none.
    pub entry: String,
    /// `-HV`
    pub language: Language,
    /// `-D`: names, with their parameters if any, and their replacements.
    pub defines: Vec<(String, String)>,
    /// `-I`
    pub include_folders: Vec<String>,
    /// `-Zpr` or `-Zpc`
    pub matrix_order: MatrixOrder,
    /// `-enable-16bit-types`
    pub native_16_bit: bool,
    /// `-Gis`
    pub ieee_strict: bool,
    /// `-Od`
    pub optimization_disabled: bool,
    /// `-auto-binding-space`
    pub auto_binding_space: Option<u32>,
    /// `-all-resources-bound`
    pub all_resources_bound: bool,
    /// `-pack-optimized`
    pub pack_optimized: bool,
    /// `-denorm`: `any`, `preserve` or `ftz`.
    pub denorm: Option<String>,
    /// `-rootsig-define`
    pub root_signature_macro: Option<String>,
    /// `-flegacy-macro-expansion`
    pub legacy_macro_expansion: bool,
    /// What each `-W` flag makes of a group of warnings, such as `conversion`. `None` silences it.
    pub warnings: Vec<(String, Option<dixel_ir::Severity>)>,
    /// `-validator-version`
    pub validator: Option<Version>,
    /// `-force-rootsig-ver rootsig_1_0`
    pub old_root_signature: bool,
    /// `-Qstrip_rootsignature`
    pub strips_root_signature: bool,
    /// `-res-may-alias`
    pub resources_may_alias: bool,
    /// `-exports`: the only functions that a library keeps, if any are named.
    pub exports: Vec<String>,
    /// `-export-shaders-only`
    pub exports_shaders_only: bool,
    /// Whether a function without `export` is exported too.
    pub exports_by_default: bool,
    /// `-T lib_6_x`, in which DXC lets an exported function take a resource.
    pub is_for_offline_linking: bool,
    pub last_phase: Phase,
    /// Whether to fill [`Compiled::preprocessed`](crate::Compiled::preprocessed).
    pub keeps_preprocessed: bool,
}

/// Where included files come from, so that this crate does no I/O.
pub trait Files {
    /// The text at a path, whose separator is `/`.
    fn read(&self, path: &str) -> Option<String>;

    /// The names in a folder, by which a file that was asked for in another letter case is found.
    fn list(&self, folder: &str) -> Vec<String>;
}
