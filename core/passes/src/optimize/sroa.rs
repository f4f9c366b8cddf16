//! `sroa`.

use dixel_ir::{Diagnostic, Module};

use crate::shared::scalars::replace_locals;
use crate::{Context, declare_pass};

declare_pass! {
    /// Splits each local struct and array into its parts, and turns the parts into values as `mem2reg` does.
    ///
    /// Copies, and loads and stores of whole aggregates, become one access for each part. An array with a variable
    /// index has to stay in memory. It is turned inside out, to one array for each field and lane, as DXIL's arrays
    /// hold only numbers. Parts that nothing touches disappear. With the parameter `quiet` it makes no remarks on
    /// what stays in memory, for pipelines in which a later run has the last word.
    ///
    /// Before:
    /// ```llvm
    /// define float @weight(i32 %count, float %x) {
    ///   %item = alloca { i32, float }
    ///   store i32 %count, ptr %item
    ///   %field = getelementptr { i32, float }, ptr %item, i32 0, i32 1
    ///   store float %x, ptr %field
    ///   %whole = load { i32, float }, ptr %item
    ///   %weight = extractvalue { i32, float } %whole, 1
    ///   ret float %weight
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// define float @weight(i32 %count, float %x) {
    ///   ret float %x
    /// ```
    pub static PASS = ("sroa", "Scalar Replacement of Aggregates", run).taking(&["quiet"]);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    for function in module.definitions() {
        replace_locals(module, context, function)?;
    }
    if context.has_parameter("quiet") {
        context.remarks.clear();
    }
    Ok(())
}
