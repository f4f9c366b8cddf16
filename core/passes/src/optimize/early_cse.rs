//! `early-cse`.

use dixel_ir::{Diagnostic, Module};

use crate::shared::numbering::remove_redundancy;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces an instruction with an equal one that always runs before it.
    ///
    /// It walks the dominator tree once, and simplifies as it goes. A load is reused until something may have written
    /// its memory, or paths meet. Constant buffers and read-only resources never change, so their reads are reused
    /// anywhere. A wave operation is reused only within its block, as other lanes may take part elsewhere.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @twice(i32 %a, i32 %b) {
    ///   %first = mul i32 %a, %b
    ///   %second = mul i32 %b, %a
    ///   %sum = add i32 %first, %second
    ///   ret i32 %sum
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %sum = add i32 %first, %first
    /// ```
    pub static PASS = ("early-cse", "Early CSE", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    module.definitions().into_iter().for_each(|function| remove_redundancy(module, context, function, false));
    Ok(())
}
