//! Cuts that take away branches and blocks.

use std::collections::VecDeque;

use dixel_ir::analysis::dead_code::erase_unreachable_blocks;
use dixel_ir::{BlockId, Builder, FuncId, InstId, Module, Op, Position, TypeId, Value};
use rustc_hash::FxHashMap;

use super::cuts::{Place, stand_in, whole};

fn terminators(module: &Module, least_targets: usize) -> impl Iterator<Item = InstId> {
    let blocks = module.functions().flat_map(|function| module.blocks(function));
    blocks
        .filter(move |&block| module.successors(block).count() >= least_targets)
        .filter_map(|block| module.terminator(block))
}

pub(super) fn branches(module: &Module) -> Vec<Place> {
    terminators(module, 1).map(whole).collect()
}

/// The last comes first, so that a chain is joined from its start and no instruction moves twice.
pub(super) fn jumps_backwards(module: &Module) -> Vec<Place> {
    branches(module).into_iter().rev().collect()
}

/// For each block that can lead to a return, in how few jumps. A branch on a constant goes only one way.
pub(super) fn distances_to_exit(module: &Module, function: FuncId) -> FxHashMap<BlockId, u32> {
    let returns = |&block: &BlockId| module.terminator(block).is_some_and(|last| module[last].op == Op::Ret);
    let can_go = |from: BlockId, to: BlockId| {
        let branch = module.terminator(from).filter(|&last| module[last].op == Op::Br);
        let taken = branch
            .and_then(|last| Some(module.operand(last, 2 - module.as_u32(module.operand(last, 0))?.min(1) as usize)));
        taken.is_none_or(|taken| taken == to.into())
    };
    let mut queue: VecDeque<(BlockId, u32)> = module.blocks(function).filter(returns).map(|block| (block, 0)).collect();
    let mut distances: FxHashMap<BlockId, u32> = queue.iter().copied().collect();
    while let Some((block, distance)) = queue.pop_front() {
        for from in module.predecessors(block) {
            if !distances.contains_key(&from) && can_go(from, block) {
                distances.insert(from, distance + 1);
                queue.push_back((from, distance + 1));
            }
        }
    }
    distances
}

/// Of each branch that has a choice, the target that is nearest to a return. Taking all of them leaves no loop.
pub(super) fn ways_out(module: &Module) -> Vec<Place> {
    ranked_targets(module, |targets| targets.first())
}

pub(super) fn other_ways(module: &Module) -> Vec<Place> {
    ranked_targets(module, |targets| targets.last())
}

/// `pick` gets the indices of a branch's targets among its operands, from the nearest to a return to the farthest.
fn ranked_targets(module: &Module, pick: fn(&[usize]) -> Option<&usize>) -> Vec<Place> {
    let all = module.definitions().into_iter().flat_map(|function| distances_to_exit(module, function));
    let distances: FxHashMap<BlockId, u32> = all.collect();
    let place = |branch: InstId| {
        let target = |index: usize| module.operand(branch, index).as_block();
        let mut targets: Vec<usize> =
            (0..module.operand_count(branch)).filter(|&index| target(index).is_some()).collect();
        targets
            .sort_by_key(|&index| target(index).and_then(|block| distances.get(&block).copied()).unwrap_or(u32::MAX));
        Some((branch.into(), *pick(&targets)?))
    };
    terminators(module, 2).filter_map(place).collect()
}

/// Each case of each switch, by the index of its value.
pub(super) fn cases(module: &Module) -> Vec<Place> {
    let switches = terminators(module, 2).filter(|&inst| module[inst].op == Op::Switch);
    switches
        .flat_map(|inst| (2..module.operands(inst).len()).step_by(2).map(move |index| (inst.into(), index)))
        .collect()
}

fn replace_terminator(module: &mut Module, old: Value, op: Op, operand: Option<Value>) {
    if let Some(old) = old.as_inst() {
        Builder::before(module, old).insert(op, TypeId::VOID, operand.as_slice());
        module.erase(old);
    }
}

pub(super) fn return_early(module: &mut Module, (branch, _): Place) {
    let result = module.function_of(branch).map(|function| module.result_type(function));
    match result.filter(|&ty| ty != TypeId::VOID).map(|ty| stand_in(module, ty, 0)) {
        Some(None) => {}
        value => replace_terminator(module, branch, Op::Ret, value.flatten()),
    }
}

pub(super) fn take_side(module: &mut Module, (branch, index): Place) {
    let target = module.operands_of(branch)[index];
    replace_terminator(module, branch, Op::Br, Some(target));
}

pub(super) fn remove_case(module: &mut Module, (switch, index): Place) {
    let Some(switch) = switch.as_inst() else { return };
    // The last case takes the place of this one, as their order means nothing.
    let last = module.operands(switch).len() - 2;
    for part in 0..2 {
        module.set_operand(switch, index + part, module.operand(switch, last + part));
    }
    module.truncate_operands(switch, last);
}

/// Moves a block that only this jump leads to into the jump's block.
pub(super) fn join_successor(module: &mut Module, (jump, _): Place) {
    let Some((jump, block)) = jump.as_inst().and_then(|jump| Some((jump, module[jump].block?))) else { return };
    let [Value::Block(next)] = module.operand_list(jump)[..] else { return };
    if next == block || module.only_user(next) != Some(jump) {
        return;
    }
    for successor in module.successors(next).collect::<Vec<_>>() {
        module.replace_incoming_block(successor, next, block);
    }
    module.erase(jump);
    while let Some(inst) = module.first_inst(next) {
        let only_value = module.operands(inst).next().filter(|_| module[inst].op == Op::Phi);
        match only_value {
            Some(value) => module.replace_inst(inst, value),
            None => module.place(inst, Position::End(block)),
        }
    }
    module.erase_block(next);
}

/// After edges were cut, removes the blocks that nothing reaches and the entries of phis that have no edge.
pub(super) fn tidy(module: &mut Module) {
    for function in module.definitions() {
        erase_unreachable_blocks(module, function);
        for block in module.blocks(function).collect::<Vec<_>>() {
            for phi in module.phis(block).collect::<Vec<_>>() {
                match_edges(module, phi, block);
            }
        }
    }
}

fn match_edges(module: &mut Module, phi: InstId, block: BlockId) {
    let mut edges: FxHashMap<BlockId, usize> = FxHashMap::default();
    for from in module.predecessors(block) {
        *edges.entry(from).or_default() += 1;
    }
    let has_edge =
        |(_, from): &(Value, BlockId)| edges.get_mut(from).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let operands: Vec<Value> =
        module.incoming(phi).filter(has_edge).flat_map(|(value, from)| [value, from.into()]).collect();
    module.set_operands(phi, &operands);
}
