//! `licm`.

use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::analysis::effects::Effects;
use dixel_ir::analysis::loops::Loops;
use dixel_ir::{BlockId, Diagnostic, InstId, Module, Op, Position, Value};
use rustc_hash::FxHashMap;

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

/// An instruction leaves its loops one at a time, and at most so many.
const MOST_MOVES: u8 = 32;

fn run(module: &mut Module, context: &mut Context) -> Result<(), Diagnostic> {
    let mut moves = FxHashMap::default();
    for function in module.definitions() {
        let dominators = module.dominators(function);
        let loops = Loops::new(module, &dominators);
        if loops.all.is_empty() {
            continue;
        }
        let guard_of = dominators.nearest_among(guarded_sides(module, &dominators).into_iter());
        for (index, nest) in loops.all.iter().enumerate() {
            let Some(before) = dominators.immediate(nest.header).and_then(|above| module.terminator(above)) else {
                continue;
            };
            // An operand dominates its user, so it is made in the loop if it is made after the header.
            let is_inside = |home| dominators.dominates(nest.header, home);
            for block in loops.own_blocks(index).filter(|&block| !guard_of(block).is_some_and(is_inside)) {
                hoist_from(module, context, block, before, &is_inside, &mut moves);
            }
        }
    }
    Ok(())
}

/// The blocks that start a side of a `[branch]`.
fn guarded_sides(module: &Module, dominators: &Dominators) -> Vec<BlockId> {
    let is_marked = |branch| branch_hint(module, branch) == Some(BranchHint::Branch);
    dominators.blocks().iter().copied().filter(|&block| module.only_user(block).is_some_and(is_marked)).collect()
}

fn hoist_from(
    module: &mut Module,
    context: &mut Context,
    block: BlockId,
    before: InstId,
    is_inside: &dyn Fn(BlockId) -> bool,
    moves: &mut FxHashMap<InstId, u8>,
) {
    let mut next = module.first_inst(block);
    while let Some(inst) = next {
        next = module.next_inst(inst);
        let varies = |operand: Value| operand.as_inst().and_then(|inst| module[inst].block).is_some_and(is_inside);
        if module.operands(inst).any(varies) {
            continue;
        }
        if moves.get(&inst) == Some(&MOST_MOVES) {
            context.remark(module.span_of(inst), || format!("not moved out of more than {MOST_MOVES} loops"));
        } else if is_speculatable(module, inst) {
            *moves.entry(inst).or_default() += 1;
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
