//! What to compile for, which passes to run, and what to produce.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub enum Emit {
    /// A DXContainer. If `stop_after` cuts the pipeline short, the IR at that point instead.
    #[default]
    Container,
    /// The bitcode that a container would hold.
    Bitcode,
    /// The resource tables as comments, then the IR, as `llc --filetype=asm` prints.
    Assembly,
    /// The IR, as `opt -S` prints.
    Ir,
    /// Diagnostics and the log only.
    Nothing,
    /// HLSL after preprocessing, as `dxc -P` writes.
    Preprocessed,
    /// The typed tree of HLSL.
    Tree,
}

/// Start from [`Options::default`], which compiles for the source's own triple with the whole pipeline.
///
/// ```
/// let mut options = dixel::Options::default();
/// options.passes = Some("scalarizer".into());
/// options.emit = dixel::Emit::Ir;
/// let source = "define <2 x i32> @f(<2 x i32> %v) {\n %sum = add <2 x i32> %v, %v\n ret <2 x i32> %sum\n}";
/// assert!(dixel::compile(source, &options).text.unwrap().contains("%sum.i1 = add i32 %v.i1, %v.i1"));
/// ```
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts", optional_fields))]
#[non_exhaustive]
pub struct Options {
    /// Replaces the source's target triple.
    pub triple: Option<String>,
    /// Replaces the triple's shader model: `6.6`, or a profile such as `cs_6_6`, which sets the stage too.
    pub shader_model: Option<String>,
    /// Replaces the triple's stage: `compute`, `pixel`, `library`...
    pub stage: Option<String>,
    /// Replaces `!dx.valver`: `1.7`. The container's parts follow it.
    pub validator_version: Option<String>,
    /// A pipeline in place of the default one: `dxil-intrinsic-expansion,function(scalarizer<load-store>)`.
    pub passes: Option<String>,
    /// Skips the passes up to and including this one.
    pub start_after: Option<String>,
    /// Skips the passes after this one.
    pub stop_after: Option<String>,
    /// Verifies the IR after every pass.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub verify_each: bool,
    /// Passes before which the IR goes to the log; `*` stands for all.
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub print_before: Vec<String>,
    /// Passes after which the IR goes to the log; `*` stands for all.
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub print_after: Vec<String>,
    /// Logs the IR at the start, and after each pass that changed it.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub print_changed: bool,
    /// Writes the container's digest, which is otherwise zero.
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub sign: bool,
    #[cfg_attr(test, ts(as = "Option<Emit>", optional))]
    pub emit: Emit,
    /// The name in printed IR's `ModuleID` comment, and in `source_filename` if the source has none.
    pub file_name: Option<String>,
    /// For the bindings: what they found amiss in the options, to be reported with the other diagnostics.
    #[doc(hidden)]
    #[serde(skip)]
    pub warnings: Vec<String>,
}
