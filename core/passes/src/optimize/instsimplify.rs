//! `instsimplify`.

use dixel_ir::{Diagnostic, Module};

use crate::shared::simplify::simplify_function;
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces an instruction with a constant, or with a value that exists already. It makes no new instruction.
    ///
    /// Constants fold as a GPU computes them: a shift count is masked, and `round` goes to even. An identity that
    /// rounding, a NaN or a signed zero could break is used only where the instruction's flags allow it.
    ///
    /// Before:
    /// ```llvm
    /// define float @scaled(float %x) {
    ///   %one = call float @llvm.sqrt.f32(float 1.0)
    ///   %product = fmul float %x, %one
    ///   ret float %product
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   ret float %x
    /// ```
    pub static PASS = ("instsimplify", "Remove redundant instructions", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    module.definitions().into_iter().for_each(|function| simplify_function(module, context, function));
    Ok(())
}
