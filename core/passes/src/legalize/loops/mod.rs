//! `dixel-legalize-loops`.

mod components;
mod entries;

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{BlockId, Builder, Diagnostic, FuncId, Module, Op, Position, TypeId};
use rustc_hash::FxHashSet;

use crate::shared::cycles::{blocks_that_lead_to, closing_edges, endless_edges};
use crate::{Context, declare_pass};

declare_pass! {
    /// Gives each loop a single entry and a way out, as DXIL demands.
    ///
    /// A `goto`, Duff's device or jump threading makes a loop that can be entered in several places. It gets a new
    /// header, which every way in goes through, and which switches to the place that was meant. No code is copied, so
    /// lanes still meet at each barrier and wave operation, and the loops within it keep their own headers.
    ///
    /// A loop that never ends, such as a panic handler's, gets an exit that is never taken, and a warning. If an
    /// entry point cannot avoid it, `dixel-check-legality` refuses it.
    ///
    /// Before:
    /// ```llvm
    /// define void @either(i1 %skip, i1 %again) {
    /// entry:
    ///   br i1 %skip, label %second, label %first
    /// first:
    ///   br label %second
    /// second:
    ///   br i1 %again, label %first, label %done
    /// done:
    ///   ret void
    /// }
    /// ```
    /// After:
    /// ```llvm
    /// first.entries:
    ///   %way. = phi i32
    ///   switch i32 %way., label %first [
    ///     i32 1, label %second
    /// ```
    pub static PASS = ("dixel-legalize-loops", "Dixel Legalize Loops", run).sparing_lowered_libraries();
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    for function in module.definitions() {
        let closing = closing_edges(module, function);
        let is_indirect = |block| module.terminator(block).is_some_and(|last| module[last].op == Op::IndirectBr);
        if closing.is_empty() || module.blocks(function).any(is_indirect) {
            continue;
        }
        let dominators = module.dominators(function);
        if !closing.iter().all(|&(from, to)| dominators.dominates(to, from)) {
            erase_unreachable_blocks(module, function);
            entries::unify(module, context, function, &dominators)?;
        }
        open_endless_loops(module, context, function);
    }
    Ok(())
}

fn open_endless_loops(module: &mut Module, context: &mut Context, function: FuncId) {
    let (endless, mut leads_out) = endless_edges(module, function);
    let may_be_avoided =
        module.has_uses(function) || module.entry_block(function).is_some_and(|entry| leads_out.contains(&entry));
    if !may_be_avoided {
        return;
    }
    // Opening the last loop of a path also opens those that lead to it.
    for (latch, header) in endless.into_iter().rev() {
        if let Some(branch) = module.terminator(latch).filter(|_| !leads_out.contains(&header)) {
            let message = "this loop never ends, so a thread that reaches it hangs the device";
            context.report(Diagnostic::warning(message).at(module.span_of(branch)));
            add_exit(module, function, header, &mut leads_out);
        }
    }
}

fn add_exit(module: &mut Module, function: FuncId, header: BlockId, leads_out: &mut FxHashSet<BlockId>) {
    let Position::Before(first) = module.after_phis(header) else { return };
    let Some((_, body)) = module.split_block(first, "endless") else { return };
    let (exit, result) = (module.insert_block_after(body, "never"), module.result_type(function));
    let mut builder = Builder::new(module, Position::End(header), Some(first));
    let always = builder.const_bool(true);
    builder.branch(always, body, exit);
    builder.position = Position::End(exit);
    let returned = (result != TypeId::VOID).then(|| builder.const_zero(result));
    builder.insert(Op::Ret, TypeId::VOID, returned.as_slice());
    blocks_that_lead_to(module, vec![exit], leads_out);
}
