//! Every flag that DXC knows, and ours, with what Dixel does about each.

/// What a flag is for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Role {
    /// It changes what is compiled.
    Compile,
    /// It chooses what the program writes, and where.
    Output,
    /// It changes nothing that Dixel makes.
    Ignored,
    /// It would change the result in a way that Dixel cannot, for this reason.
    Refused(&'static str),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Shape {
    Alone,
    /// One value, joined or apart.
    Value,
    /// The name is a prefix, and the rest of the word is the value.
    Joined,
    /// This many values, apart.
    Values(usize),
}

#[derive(PartialEq, Eq, Debug)]
pub(super) struct Flag {
    pub name: &'static str,
    pub shape: Shape,
    pub role: Role,
}

use Role::{Compile, Ignored, Output, Refused};
use Shape::{Alone, Joined, Value, Values};

const NO_SPIRV: Role = Refused("Dixel writes DXIL only");
const NO_LINKER: Role = Refused("Dixel has no linker");
const NO_PARTS: Role = Refused("Dixel writes no such part");

/// Rows of names that share a shape and a role.
const ROWS: &[(Shape, Role, &[&str])] = &[
    (Value, Compile, &["T", "E", "D", "I", "HV", "auto-binding-space", "denorm", "validator-version"]),
    (Value, Compile, &["rootsig-define", "force-rootsig-ver", "exports", "default-linkage"]),
    (Alone, Compile, &["Od", "O0", "O1", "O2", "O3", "Zpr", "Zpc", "Gis", "WX", "Vd", "no-warnings"]),
    (Alone, Compile, &["enable-16bit-types", "all-resources-bound", "flegacy-macro-expansion", "res-may-alias"]),
    (Alone, Compile, &["export-shaders-only", "Qstrip_rootsignature", "Qunused-arguments"]),
    (Value, Compile, &["passes", "start-after", "stop-after"]),
    (Alone, Compile, &["verify-each"]),
    (Joined, Compile, &["W"]),
    (Value, Output, &["Fo", "Fc", "Fh", "Fe", "Fi", "Frs", "Fsh", "Vn", "MF", "print-before", "print-after"]),
    (Alone, Output, &["P", "M", "MD", "H", "ast-dump", "fcgl", "Odump", "dumpbin", "help", "version"]),
    (Alone, Output, &["print-before-all", "print-after-all", "print-changed", "time-passes"]),
    (Joined, Output, &["fdiagnostics-format="]),
    (Alone, Ignored, &["Zi", "Zs", "Zss", "Zsb", "Ges", "Gfa", "Gfp", "Cc", "Ni", "No", "Lx", "nologo", "verbose"]),
    (Alone, Ignored, &["Qstrip_debug", "Qstrip_priv", "Qstrip_reflect", "Qstrip_reflect_from_dxil", "Qembed_debug"]),
    (Alone, Ignored, &["Qkeep_reflect_in_dxil", "Qsource_in_debug_module", "Qpdb_in_private", "print-module-scope"]),
    (Alone, Ignored, &["pack-prefix-stable", "no-legacy-cbuf-layout", "enable_unbounded_descriptor_tables"]),
    (Alone, Ignored, &["enable-lifetime-markers", "disable-lifetime-markers", "force-zero-store-lifetimes"]),
    (Alone, Ignored, &["enable-payload-qualifiers", "disable-payload-qualifiers", "disable-exception-handling"]),
    (Alone, Ignored, &["fdisable-loc-tracking", "fnew-inlining-behavior", "ffinite-math-only", "fno-finite-math-only"]),
    (Alone, Ignored, &["fdiagnostics-show-option", "fno-diagnostics-show-option", "fno-color-diagnostics"]),
    (Value, Ignored, &["Fd", "encoding", "opt-disable", "opt-enable", "memdep-block-scan-limit"]),
    (Values(2), Ignored, &["opt-select"]),
    (Joined, Ignored, &["ferror-limit="]),
    (Alone, NO_SPIRV, &["spirv", "metal"]),
    (Joined, NO_SPIRV, &["fvk-", "fspv-", "Oconfig="]),
    (Values(2), NO_SPIRV, &["fvk-b-shift", "fvk-t-shift", "fvk-s-shift", "fvk-u-shift", "fvk-bind-globals"]),
    (Alone, NO_LINKER, &["link", "recompile"]),
    (Value, NO_PARTS, &["Fre", "setprivate", "getprivate"]),
    (Alone, Refused("it needs HLSL 2016"), &["Gec"]),
    (Alone, Compile, &["pack-optimized"]),
    (Alone, Refused("an unused resource takes no register"), &["flegacy-resource-reservation"]),
    (Alone, Refused("#line is always followed"), &["ignore-line-directives"]),
    (Value, Refused("mark the output as precise in the source"), &["precise-output"]),
    (Value, Refused("give registers in the source"), &["import-binding-table", "binding-table-define"]),
    (Value, Refused("use -rootsig-define or the attribute"), &["setrootsignature", "verifyrootsignature"]),
    (Alone, Refused("use -P with -Fi"), &["Po"]),
    (Alone, Refused("-Frs writes the root signature"), &["extractrootsignature"]),
];

/// Other spellings, and the flags that they stand for.
const ALIASES: &[(&str, &str)] = &[
    ("?", "help"),
    ("h", "help"),
    ("Vi", "H"),
    ("w", "no-warnings"),
    ("Werror", "WX"),
    ("ftime-report", "time-passes"),
    ("ast-dump-implicit", "ast-dump"),
    ("all_resources_bound", "all-resources-bound"),
    ("res_may_alias", "res-may-alias"),
    ("force_rootsig_ver", "force-rootsig-ver"),
    ("pack_prefix_stable", "pack-prefix-stable"),
    ("pack_optimized", "pack-optimized"),
    ("not_use_legacy_cbuf_load", "no-legacy-cbuf-layout"),
];

pub(super) fn all() -> impl Iterator<Item = Flag> {
    ROWS.iter().flat_map(|&(shape, role, names)| names.iter().map(move |&name| Flag { name, shape, role }))
}

pub(super) fn named(name: &str) -> Option<Flag> {
    all().find(|flag| flag.name == name)
}

/// The flag with the longest name that `word`, which has no dash, can be, and what follows the name.
pub(super) fn starting(word: &str) -> Option<(Flag, &str)> {
    let aliased = ALIASES.iter().filter_map(|(alias, name)| Some((word.strip_prefix(alias)?, named(name)?)));
    let own = all().filter_map(|flag| Some((word.strip_prefix(flag.name)?, flag)));
    let possible = own.chain(aliased).filter(|(rest, flag)| rest.is_empty() || matches!(flag.shape, Value | Joined));
    possible.min_by_key(|(rest, _)| rest.len()).map(|(rest, flag)| (flag, rest))
}
