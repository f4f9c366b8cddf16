//! `loop-unroll`.

use dixel_ir::{Diagnostic, Module};

use crate::shared::unrolling::{MOST_STEPS, Wanted, unroll_loops};
use crate::{Context, declare_pass};

declare_pass! {
    /// Replaces a loop with one copy of its body for each iteration.
    ///
    /// It finds the number of iterations by running the loop on what is constant in it, so any counter will do. In
    /// each copy the counter is a constant, which folds arithmetic and turns array indices into plain variables.
    ///
    /// A loop marked `[unroll]` is always unrolled, and one marked `[loop]` never. Any other is unrolled if that
    /// makes it hardly longer, or frees a small array from memory, or gives a texture its constant offsets. With the
    /// parameter `only-when-forced`, size and arrays are no reason. With `strict`, an `[unroll]` that cannot be
    /// honoured is an error.
    ///
    /// Before:
    /// ```llvm
    /// define float @cube(float %x) {
    /// entry:
    ///   br label %loop
    /// loop:
    ///   %i = phi i32 [ 1, %entry ], [ %next, %loop ]
    ///   %power = phi float [ %x, %entry ], [ %product, %loop ]
    ///   %product = fmul float %power, %x
    ///   %next = add i32 %i, 1
    ///   %again = icmp ult i32 %next, 3
    ///   br i1 %again, label %loop, label %done
    /// done:
    ///   ret float %product
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %product.0 = fmul float %x, %x
    ///   %product.1 = fmul float %product.0, %x
    ///   ret float %product.1
    /// ```
    pub static PASS = ("loop-unroll", "Unroll loops", run).taking(&["only-when-forced", "strict"]);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let wanted = if context.has_parameter("only-when-forced") { Wanted::Forced } else { Wanted::Worthwhile };
    let mut fuel = MOST_STEPS;
    for function in module.definitions() {
        let failure = unroll_loops(module, context, function, wanted, &mut fuel)?;
        failure.filter(|_| context.has_parameter("strict")).map_or(Ok(()), Err)?;
    }
    Ok(())
}
