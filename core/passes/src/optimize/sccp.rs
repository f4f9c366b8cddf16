//! `sccp`.

use dixel_ir::{Diagnostic, Module};

use crate::shared::propagation::propagate;
use crate::{Context, declare_pass};

declare_pass! {
    /// Finds constants and unreachable blocks together, so that each helps to find the other.
    ///
    /// It starts by assuming that no block runs and that every value is a constant, and gives up only what the code
    /// disproves. That finds constants which go round a loop, where folding one instruction at a time cannot.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @stays_one(i1 %again) {
    /// entry:
    ///   br label %loop
    /// loop:
    ///   %x = phi i32 [ 1, %entry ], [ %square, %loop ]
    ///   %square = mul i32 %x, %x
    ///   br i1 %again, label %loop, label %done
    /// done:
    ///   ret i32 %square
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   ret i32 1
    /// ```
    pub static PASS = ("sccp", "Sparse Conditional Constant Propagation", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    propagate(module, context, module.definitions());
    Ok(())
}
