//! `gvn`.

use dixel_ir::{Diagnostic, Module};

use crate::shared::numbering::remove_redundancy;
use crate::{Context, declare_pass};

declare_pass! {
    /// Does what `early-cse` does, and sees across branches.
    ///
    /// It knows which variables each path may write, so a stored or loaded value survives a branch or loop that
    /// leaves it alone. Inside a branch the condition is known. What several branches compute alike is computed
    /// once before them, unless that would run it for nothing under a `[branch]`.
    ///
    /// Before:
    /// ```llvm
    /// define float @either(i1 %near, float %x) {
    /// entry:
    ///   br i1 %near, label %first, label %second
    /// first:
    ///   %square = fmul float %x, %x
    ///   ret float %square
    /// second:
    ///   %again = fmul float %x, %x
    ///   %cube = fmul float %again, %x
    ///   ret float %cube
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %again = fmul float %x, %x
    ///   br i1 %near, label %first, label %second
    ///   ret float %again
    /// ```
    pub static PASS = ("gvn", "Global Value Numbering", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    module.definitions().into_iter().for_each(|function| remove_redundancy(module, context, function, true));
    Ok(())
}
