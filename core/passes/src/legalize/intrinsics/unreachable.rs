//! Removing `unreachable`, which DXIL forbids.
//!
//! A return in its place would be an exit that the program never takes, yet one that moves the point where a wave's
//! lanes meet again. So the edges that lead only to it are removed, and it becomes a return only after side effects.

use dixel_ir::analysis::dead_code::{erase_dead, has_side_effects};
use dixel_ir::{BlockId, Builder, FuncId, InstId, Module, Op, TypeId, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

pub fn remove(module: &mut Module) {
    for function in module.definitions() {
        let (doomed, affected) = doomed_blocks(module, function);
        let mut conditions = Vec::new();
        for &block in affected.iter().filter(|block| !doomed.contains(block)) {
            if let Some(terminator) = module.terminator(block) {
                conditions.extend(module.operands(terminator).filter_map(Value::as_inst));
                reroute(module, function, terminator, &doomed);
            }
        }
        for &block in affected.iter().filter(|block| doomed.contains(block)) {
            module.erase_block(block);
        }
        erase_dead(module, conditions);
    }
}

/// The blocks that reach `unreachable` on every path and do nothing on the way; then all blocks that end in it or
/// branch to one of those.
fn doomed_blocks(module: &Module, function: FuncId) -> (FxHashSet<BlockId>, Vec<BlockId>) {
    let ends_unreachable =
        |&block: &BlockId| module.terminator(block).is_some_and(|end| module[end].op == Op::Unreachable);
    let mut dead_ends: Vec<BlockId> = module.blocks(function).filter(ends_unreachable).collect();
    let mut open_edges: IndexMap<BlockId, usize, FxBuildHasher> = dead_ends.iter().map(|&block| (block, 0)).collect();
    let mut doomed = FxHashSet::default();
    let acts = |inst: InstId| {
        !module[inst].op.is_terminator()
            && !matches!(module[inst].op, Op::DebugRecord(_))
            && has_side_effects(module, inst)
    };
    while let Some(block) = dead_ends.pop() {
        if module.entry_block(function) == Some(block) || module.block_insts(block).any(acts) {
            continue;
        }
        doomed.insert(block);
        for predecessor in module.predecessors(block) {
            let open = open_edges.entry(predecessor).or_insert_with(|| module.successors(predecessor).count());
            *open = open.saturating_sub(1);
            dead_ends.extend((*open == 0).then_some(predecessor));
        }
    }
    (doomed, open_edges.into_keys().collect())
}

/// Drops the terminator's edges to doomed blocks. Each other block keeps its edges, so no phi changes.
fn reroute(module: &mut Module, function: FuncId, terminator: InstId, doomed: &FxHashSet<BlockId>) {
    let operands = module.operand_list(terminator);
    let is_live = |target: &Value| target.as_block().is_some_and(|block| !doomed.contains(&block));
    let live: SmallVec<[Value; 2]> = operands.iter().copied().filter(is_live).collect();
    let (op, kept): (Op, SmallVec<[Value; 8]>) = match (module[terminator].op, &live[..], &operands[..]) {
        (_, [], _) => {
            let result = module.result_type(function);
            (Op::Ret, (result != TypeId::VOID).then(|| module.const_zero(result)).into_iter().collect())
        }
        (_, &[only], _) => (Op::Br, [only].into_iter().collect()),
        (Op::Switch, &[.., last], &[selector, default, ref cases @ ..]) => {
            let cases = cases.chunks_exact(2).filter(|case| is_live(&case[1])).take(live.len() - 1);
            let default = if is_live(&default) { default } else { last };
            (Op::Switch, [selector, default].into_iter().chain(cases.flatten().copied()).collect())
        }
        _ => return,
    };
    let mut builder = Builder::before(module, terminator);
    if op == Op::Switch {
        builder.copy(terminator, &kept);
    } else {
        builder.insert(op, TypeId::VOID, &kept);
    }
    module.erase(terminator);
}
