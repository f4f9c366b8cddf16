//! `licm`.

use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::analysis::loops::Loops;
use dixel_ir::{BlockId, Diagnostic, InstId, Module, Op, Position, Value};

use crate::shared::behaviour::{effects, is_speculatable};
use crate::shared::hints::{BranchHint, branch_hint};
use crate::{Context, declare_pass};

declare_pass! {
    /// Moves out of a loop what is the same in every iteration.
    ///
    /// An instruction moves if its operands are made outside the loop and it is harmless where the loop would not
    /// have run it. What stands under a `[branch]` stays there, and so does whatever depends on other lanes.
    ///
    /// Before:
    /// ```llvm
    /// define float @grow(float %x, float %rate) {
    /// entry:
    ///   br label %loop
    /// loop:
    ///   %value = phi float [ %x, %entry ], [ %next, %loop ]
    ///   %factor = fadd float %rate, 1.0
    ///   %next = fmul float %value, %factor
    ///   %again = fcmp olt float %next, 100.0
    ///   br i1 %again, label %loop, label %done
    /// done:
    ///   ret float %next
    /// }
    /// ```
    /// After:
    /// ```llvm
    ///   %factor = fadd float %rate, 1.000000e+00
    ///   br label %loop
    /// ```
    pub static PASS = ("licm", "Loop Invariant Code Motion", run);
}

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    for function in module.definitions() {
        let dominators = Dominators::new(module, function);
        let loops = Loops::new(module, &dominators);
        for (index, the_loop) in loops.all.iter().enumerate() {
            let Some(before) = dominators.immediate(the_loop.header).and_then(|above| module.terminator(above)) else {
                continue;
            };
            // An operand dominates its user, so it is made in the loop if it is made after the header.
            let is_inside = |home| dominators.dominates(the_loop.header, home);
            let mut guarded = rustc_hash::FxHashSet::default();
            for &block in &the_loop.blocks {
                if block != the_loop.header && is_guarded(module, block, dominators.immediate(block), &guarded) {
                    guarded.insert(block);
                } else if loops.of(block) == Some(index) {
                    hoist_from(module, context, block, before, &is_inside);
                }
            }
        }
    }
    Ok(())
}

/// Whether the block is on one side of a `[branch]`.
fn is_guarded(
    module: &Module,
    block: BlockId,
    above: Option<BlockId>,
    guarded: &rustc_hash::FxHashSet<BlockId>,
) -> bool {
    above.is_some_and(|above| guarded.contains(&above))
        || module.only_user(block).is_some_and(|branch| branch_hint(module, branch) == Some(BranchHint::Branch))
}

fn hoist_from(
    module: &mut Module,
    context: &mut Context,
    block: BlockId,
    before: InstId,
    is_inside: &dyn Fn(BlockId) -> bool,
) {
    let mut next = module.first_inst(block);
    while let Some(inst) = next {
        next = module.next_inst(inst);
        let varies = |operand: Value| operand.as_inst().and_then(|inst| module[inst].block).is_some_and(is_inside);
        if module.operands(inst).any(varies) {
            continue;
        }
        if is_speculatable(module, inst) {
            module.place(inst, Position::Before(before));
            context.fired("it is the same in every iteration", inst, None);
        } else if matches!(module[inst].op, Op::Call(_))
            && module.has_uses(inst)
            && effects(module, inst).contains(Effects::CONVERGENT)
        {
            context.remark(module.span_of(inst), || {
                "not moved out of the loop: it depends on which lanes reach it".into()
            });
        }
    }
}
