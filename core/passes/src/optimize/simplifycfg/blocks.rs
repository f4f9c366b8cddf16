//! Changes that only remove edges and blocks.

use dixel_ir::{BlockId, InstId, Module, Op, Position, Use, Value};
use rustc_hash::FxHashMap;

use super::{Graph, is_crowded};
use crate::shared::edges::{
    block_of_use, incoming_from, jump_target, only_predecessor, remove_incoming, replace_with_jump, taken_target,
};
use crate::shared::hints::{BranchHint, branch_hint, copy_loop_hint, has_loop_hint};

/// A phi's value from each block.
type Column = FxHashMap<BlockId, Value>;

fn column(module: &Module, phi: InstId) -> Column {
    module.incoming(phi).map(|(value, from)| (from, value)).collect()
}

impl Graph<'_> {
    pub fn decide_branch(&mut self, block: BlockId) -> Option<()> {
        let module = &mut *self.module;
        let branch = module.terminator(block).filter(|&last| matches!(module[last].op, Op::Br | Op::Switch))?;
        jump_target(module, block).is_none().then_some(())?;
        let only_target = || {
            let may_run =
                |&target: &BlockId| module.first_inst(target).is_none_or(|first| module[first].op != Op::Unreachable);
            let mut targets = module.successors(block).filter(may_run);
            let first = targets.next()?;
            targets.all(|target| target == first).then_some((first, "every way that can be taken leads to one block"))
        };
        let taken = taken_target(module, branch, module.operand(branch, 0));
        let (target, rule) =
            taken.map(|target| (target, "a branch on a constant goes one way")).or_else(only_target)?;
        self.context.fired(rule, branch, None);
        replace_with_jump(module, branch, target);
        Some(())
    }

    /// Appends the block that this one jumps to, if nothing else leads there and it is no longer than `longest`.
    pub fn join_successor(&mut self, block: BlockId, longest: usize) -> Option<()> {
        let module = &mut *self.module;
        let next = jump_target(module, block).filter(|&next| next != block && module.only_user(next).is_some())?;
        module.block_insts(next).nth(longest).is_none().then_some(())?;
        self.context.erase(module, "a block with one way in joins its predecessor", module.terminator(block)?);
        while let Some(inst) = module.first_inst(next) {
            match module[inst].op {
                Op::Phi => {
                    self.context.replace(module, "a phi of one value is that value", inst, module.operand(inst, 0))
                }
                _ => module.place(inst, Position::End(block)),
            }
        }
        module.inherit_incoming(next, block);
        module.erase_block(next);
        Some(())
    }

    /// Sends the edges into those predecessors of `target` that hold only phis and a jump straight on.
    pub fn skip_empty_predecessors(&mut self, target: BlockId) {
        let empty: Vec<BlockId> = self.module.predecessors(target).filter(|&block| self.is_empty(block)).collect();
        if empty.is_empty() {
            return;
        }
        let phis: Vec<InstId> = self.module.phis(target).collect();
        let mut columns: Vec<Column> = phis.iter().map(|&phi| column(self.module, phi)).collect();
        let skipped: Vec<BlockId> =
            empty.into_iter().filter(|&block| self.skip(block, target, &mut columns).is_some()).collect();
        if skipped.is_empty() {
            return;
        }
        let module = &mut *self.module;
        for (phi, column) in phis.into_iter().zip(columns) {
            let operands: Vec<Value> =
                module.predecessors(target).flat_map(|from| [column[&from], from.into()]).collect();
            module.set_operands(phi, &operands);
        }
        skipped.into_iter().for_each(|block| module.erase_block(block));
    }

    fn is_empty(&self, block: BlockId) -> bool {
        let module = &*self.module;
        jump_target(module, block).is_some()
            && module.terminator(block).is_some_and(|jump| module.after_phis(block) == Position::Before(jump))
            && module.has_uses(block)
            && !self.headers.contains(&block)
            && phis_only_pass_on(module, block, None)
    }

    /// `columns` holds what each phi of `target` gets from each block.
    fn skip(&mut self, block: BlockId, target: BlockId, columns: &mut [Column]) -> Option<()> {
        let module = &mut *self.module;
        let (jump, edges): (_, Vec<Use>) = (module.terminator(block)?, module.uses(block).collect());
        if self.headers.contains(&target) || has_loop_hint(module, jump) {
            // Lanes must meet before they go round, and a branch can carry the hint of only one loop.
            let from = only_predecessor(module, block).filter(|_| module[edges[0].user].op == Op::Br)?;
            (!module.successors(from).any(|other| self.headers.contains(&other))).then_some(())?;
        }
        let mut entries = Vec::new();
        for (place, present) in columns.iter().enumerate() {
            let passed = *present.get(&block)?;
            let own = passed.as_inst().filter(|&inst| module[inst].block == Some(block)).map(|own| column(module, own));
            for edge in &edges {
                let from = module[edge.user].block?;
                let value = own.as_ref().map_or(Some(passed), |own| own.get(&from).copied())?;
                present.get(&from).is_none_or(|&other| other == value).then_some(())?;
                entries.push((place, from, value));
            }
        }
        entries.into_iter().for_each(|(place, from, value)| _ = columns[place].insert(from, value));
        for edge in edges {
            module.set_operand(edge.user, edge.index, target);
            copy_loop_hint(module, jump, edge.user);
            self.context.fired("an empty block is skipped", edge.user, None);
        }
        module.erase(jump);
        Some(())
    }

    /// Sends a predecessor that brings a constant condition straight to where the block would branch.
    pub fn thread(&mut self, block: BlockId) -> Option<()> {
        let module = &mut *self.module;
        let branch = module.terminator(block).filter(|&last| matches!(module[last].op, Op::Br | Op::Switch))?;
        let condition = module.operand(branch, 0).as_inst().filter(|&phi| module[phi].block == Some(block))?;
        let is_plain = module.after_phis(block) == Position::Before(branch)
            && !self.headers.contains(&block)
            && !is_crowded(module, block)
            && branch_hint(module, branch) != Some(BranchHint::Flatten)
            && phis_only_pass_on(module, block, Some(branch));
        is_plain.then_some(())?;
        for (value, from) in module.incoming(condition).collect::<Vec<_>>() {
            let Some(target) = taken_target(module, branch, value).filter(|target| !self.headers.contains(target))
            else {
                continue;
            };
            let edge = module.terminator(from).filter(|&last| module[last].op == Op::Br);
            let place = edge.and_then(|edge| module.operands(edge).position(|operand| operand == block.into()));
            let (Some(edge), Some(place)) = (edge, place) else { continue };
            if module.successors(from).any(|other| other == target) || module.only_user(block).is_some() {
                continue;
            }
            for phi in module.phis(target).collect::<Vec<_>>() {
                let passed = incoming_from(module, phi, block)?;
                let own = passed.as_inst().filter(|&inst| module[inst].block == Some(block));
                module.add_incoming(phi, own.and_then(|own| incoming_from(module, own, from)).unwrap_or(passed), from);
            }
            remove_incoming(module, block, from);
            module.set_operand(edge, place, Value::Block(target));
            self.context.fired("the next branch is decided on this path", edge, None);
        }
        Some(())
    }
}

/// Whether the block's phis are used only by `branch`, and by phis on the edges out of the block.
fn phis_only_pass_on(module: &Module, block: BlockId, branch: Option<InstId>) -> bool {
    let passes_on = |used: Use| {
        Some(used.user) == branch || module[used.user].op == Op::Phi && block_of_use(module, used) == Some(block)
    };
    module.phis(block).all(|phi| module.uses(phi).all(passes_on))
}
