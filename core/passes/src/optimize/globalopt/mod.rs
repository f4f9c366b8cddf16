//! `globalopt`.

mod parts;
mod tables;

use dixel_ir::{Diagnostic, Module};

use crate::shared::globals::{demote, variables_in_sight};
use crate::shared::hints::is_precise;
use crate::shared::memory::holds_handle;
use crate::{Context, declare_pass};

declare_pass! {
    /// Makes the most of globals whose every use is in sight.
    ///
    /// One that is never written becomes a constant, and one that is never read loses its stores. Each thread has its
    /// own copy of a `static`, so one that only entry points use becomes their local variable, which `sroa` can
    /// then split. The other way round, a local array that only ever holds constants becomes a constant table. What
    /// stays global is split into its fields and lanes, as `sroa` splits a local.
    ///
    /// Before:
    /// ```llvm
    /// @seed = internal global i32 7
    /// define i32 @main() "hlsl.shader"="compute" {
    ///   %old = load i32, ptr @seed
    ///   %new = mul i32 %old, 3
    ///   store i32 %new, ptr @seed
    ///   ret i32 %new
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %seed = alloca i32
    ///   store i32 7, ptr %seed
    ///   %old = load i32, ptr %seed
    /// ```
    pub static PASS = ("globalopt", "Global Variable Optimizer", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    for global in variables_in_sight(module) {
        demote(module, context, global);
        if !module.is_erased(global) && !holds_handle(module, module[global].value_type) && !is_precise(module, global)
        {
            parts::split(module, context, global);
        }
    }
    tables::hoist(module, context);
    Ok(())
}
