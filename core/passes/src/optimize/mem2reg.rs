//! `mem2reg`.

use dixel_ir::{Diagnostic, InstId, Module};

use crate::shared::ssa::{is_promotable, promote};
use crate::{Context, declare_pass};

declare_pass! {
    /// Turns local variables that are only loaded and stored into values, with a `phi` where two stores meet.
    ///
    /// A front end gives each variable a place in memory, which is easy to emit and hard to reason about. After this
    /// pass each use names the instruction that made its value. Phis go where the paths from a store first meet
    /// others, its dominance frontier, and only if a load sees them.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @at_least_zero(i32 %x) {
    /// entry:
    ///   %result = alloca i32
    ///   store i32 %x, ptr %result
    ///   %negative = icmp slt i32 %x, 0
    ///   br i1 %negative, label %clamp, label %done
    /// clamp:
    ///   store i32 0, ptr %result
    ///   br label %done
    /// done:
    ///   %value = load i32, ptr %result
    ///   ret i32 %value
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %result. = phi i32 [ %x, %entry ], [ 0, %clamp ]
    ///   ret i32 %result.
    /// ```
    pub static PASS = ("mem2reg", "Promote Memory to Register", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    for function in module.definitions() {
        let allocas: Vec<InstId> =
            module.function_insts(function).filter(|&inst| is_promotable(module, inst)).collect();
        promote(module, context, function, &allocas);
    }
    Ok(())
}
