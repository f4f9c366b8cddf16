//! Changes that run a few instructions on paths that did not need them, to be rid of a branch.

use dixel_ir::{BlockId, Builder, InstId, Module, Op, Position, Value};

use super::{Graph, is_crowded};
use crate::shared::behaviour::{cost, is_speculatable};
use crate::shared::edges::{as_conditional, incoming_from, jump_target, only_predecessor, remove_incoming};
use crate::shared::hints::{BranchHint, branch_hint, has_loop_hint};

/// How many instructions are worth running for nothing, to save a branch.
const BUDGET: u64 = 8;

enum Refusal {
    TooLong,
    HasEffect(InstId),
}

/// Takes the cost of all but the block's terminator out of `budget`.
fn afford(module: &Module, block: BlockId, budget: &mut u64) -> Result<(), Refusal> {
    for inst in module.block_insts(block).filter(|&inst| !module[inst].op.is_terminator()) {
        is_speculatable(module, inst).then_some(()).ok_or(Refusal::HasEffect(inst))?;
        *budget = budget.checked_sub(cost(module, inst)).ok_or(Refusal::TooLong)?;
    }
    Ok(())
}

impl Graph<'_> {
    /// Turns `if` and `if else` into selects.
    pub fn flatten(&mut self, head: BlockId) -> Option<()> {
        let module = &mut *self.module;
        let branch = module.terminator(head)?;
        let (hint, span) = (branch_hint(module, branch), module.span_of(branch));
        if hint == Some(BranchHint::Flatten) && module[branch].op == Op::Switch {
            self.context.remark(span, || "not flattened: a switch is left to the driver, which gets the hint".into());
        }
        let (condition, sides) = as_conditional(module, branch)?;
        let onward = |side| jump_target(module, side).filter(|_| only_predecessor(module, side) == Some(head));
        let (meeting, arms) = match sides.map(onward) {
            [Some(first), Some(second)] if first == second => (first, sides.map(Some)),
            [Some(next), _] if next == sides[1] => (next, [Some(sides[0]), None]),
            [_, Some(next)] if next == sides[0] => (next, [None, Some(sides[1])]),
            _ if hint == Some(BranchHint::Flatten) => {
                self.context.remark(span, || "not flattened: a side branches or leaves early".into());
                return None;
            }
            _ => return None,
        };
        let ends = arms.map(|arm| arm.unwrap_or(head));
        if is_crowded(module, meeting)
            || ends.iter().any(|&end| module.terminator(end).is_some_and(|last| has_loop_hint(module, last)))
        {
            return None;
        }
        let mut choices = Vec::new();
        for phi in module.phis(meeting) {
            let values = [incoming_from(module, phi, ends[0])?, incoming_from(module, phi, ends[1])?];
            let is_number = module.types.scalar_bits(module.types.scalar(module[phi].ty)).is_some();
            choices.push((is_number || values[0] == values[1]).then_some((phi, values))?);
        }
        if hint == Some(BranchHint::Branch) {
            self.context.remark(span, || "not flattened: it is marked [branch]".into());
            return None;
        }
        let mut budget = if hint.is_some() { u64::MAX } else { BUDGET };
        if let Err(refusal) = arms.into_iter().flatten().try_for_each(|arm| afford(module, arm, &mut budget)) {
            self.context.remark(span, || match refusal {
                Refusal::TooLong => format!("not flattened: its sides have over {BUDGET} instructions"),
                Refusal::HasEffect(inst) => {
                    format!("not flattened: a '{}' must run only on its side", module[inst].op.name())
                }
            });
            return None;
        }
        // If other paths meet there too, the phis stay, and each select is one instruction more.
        let is_alone = module.uses(meeting).nth(2).is_none();
        let selects: u64 = choices.iter().filter(|(_, [a, b])| a != b).map(|&(phi, _)| cost(module, phi)).sum();
        (is_alone || hint.is_some() || selects <= arms.iter().flatten().count() as u64).then_some(())?;
        arms.into_iter().flatten().for_each(|arm| hoist(module, arm, branch));
        ends.into_iter().for_each(|end| remove_incoming(module, meeting, end));
        for (phi, [if_true, if_false]) in choices {
            let builder = &mut Builder::new(module, Position::Before(branch), Some(phi));
            let chosen = if if_true == if_false { if_true } else { builder.select(condition, if_true, if_false) };
            module.add_incoming(phi, chosen, head);
            if is_alone && chosen != phi.into() {
                if if_true != if_false && chosen.as_inst().is_some() {
                    module.take_name(chosen, phi);
                }
                self.context.replace(module, "a short branch becomes a select", phi, chosen);
            }
        }
        Builder::before(module, branch).jump(meeting);
        self.context.erase(module, "a short branch becomes a select", branch);
        arms.into_iter().flatten().for_each(|arm| module.erase_block(arm));
        Some(())
    }

    /// Turns `if (a) { if (b) .. }` into `if (a && b) ..`, and likewise with `||`.
    pub fn join_conditions(&mut self, head: BlockId) -> Option<()> {
        let module = &mut *self.module;
        let outer = module.terminator(head)?;
        let (first, sides) = as_conditional(module, outer)?;
        let is_plain = |branch| branch_hint(module, branch).is_none() && !has_loop_hint(module, branch);
        let (side, inner, second, targets) = (0..2).find_map(|side| {
            let inner =
                module.terminator(sides[side]).filter(|_| only_predecessor(module, sides[side]) == Some(head))?;
            let (second, targets) = as_conditional(module, inner)?;
            (targets[1 - side] == sides[1 - side] && targets[0] != targets[1]).then_some((side, inner, second, targets))
        })?;
        let (middle, common) = (sides[side], sides[1 - side]);
        let agrees = |phi| incoming_from(module, phi, head) == incoming_from(module, phi, middle);
        let is_simple = is_plain(outer)
            && is_plain(inner)
            && !self.headers.contains(&head)
            && !self.headers.contains(&targets[side])
            && !is_crowded(module, common)
            && module.phis(common).all(agrees);
        (is_simple && afford(module, middle, &mut (BUDGET / 2)).is_ok()).then_some(())?;
        hoist(module, middle, outer);
        let builder = &mut Builder::before(module, outer);
        let decided: Value = builder.const_bool(side == 1);
        let both =
            if side == 0 { builder.select(first, second, decided) } else { builder.select(first, decided, second) };
        module.set_operands(outer, &[both, targets[0].into(), targets[1].into()]);
        remove_incoming(module, common, middle);
        module.replace_incoming_block(targets[side], middle, head);
        module.erase_block(middle);
        self.context.fired("two branches to one place become one", outer, None);
        Some(())
    }
}

fn hoist(module: &mut Module, block: BlockId, before: InstId) {
    while let Some(inst) = module.first_inst(block).filter(|&inst| !matches!(module[inst].op, Op::Br)) {
        module.place(inst, Position::Before(before));
    }
}
