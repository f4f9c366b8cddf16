//! What an editor can offer while HLSL is typed.

use serde::Serialize;

/// An intrinsic, or the methods of one name.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub struct Intrinsic {
    pub name: &'static str,
    /// One for each overload. Parameters in brackets may be left out.
    pub signatures: Vec<String>,
    pub doc: &'static str,
    /// Whether it is only ever called on an object.
    pub is_method: bool,
}

/// HLSL's intrinsics and methods, in the order of their names.
///
/// ```
/// assert!(dixel::list_intrinsics().iter().any(|intrinsic| intrinsic.name == "SampleLevel" && intrinsic.is_method));
/// ```
pub fn list_intrinsics() -> Vec<Intrinsic> {
    let describe = |help: dixel_hlsl::builtins::Help| Intrinsic {
        name: help.name,
        signatures: help.signatures,
        doc: help.sentence,
        is_method: help.is_method,
    };
    dixel_hlsl::builtins::help_for_all().into_iter().map(describe).collect()
}
