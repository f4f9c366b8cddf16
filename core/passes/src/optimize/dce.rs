//! `dce`.

use dixel_ir::analysis::dead_code::{erase_dead, is_dead};
use dixel_ir::{Diagnostic, Module};

use crate::{Context, declare_pass};

declare_pass! {
    /// Erases instructions whose only effect is a result that nothing uses.
    ///
    /// The pipeline for IR does not run it. It tidies the output of other passes, for HLSL and under `opt`.
    ///
    /// Before:
    /// ```llvm
    /// define i32 @double(i32 %x) {
    ///   %square = mul i32 %x, %x
    ///   %cube = mul i32 %square, %x
    ///   %sum = add i32 %x, %x
    ///   ret i32 %sum
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// define i32 @double(i32 %x) {
    ///   %sum = add i32 %x, %x
    ///   ret i32 %sum
    /// }
    /// ```
    pub static PASS = ("dce", "Dead Code Elimination", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let insts: Vec<_> = module.all_insts().collect();
    erase_dead(module, insts.iter().copied().filter(|&inst| is_dead(module, inst)).collect());
    for inst in insts.into_iter().filter(|&inst| module.is_erased(inst)) {
        context.fired("nothing uses the result", inst, None);
    }
    Ok(())
}
