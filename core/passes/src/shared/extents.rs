//! The part of a function outside which a local variable's value does not matter.

use std::hash::Hash;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::{BlockId, FuncId, InstId, Module};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each variable, the nearest block that dominates all its accesses and runs at most once.
///
/// Nothing has been stored on entering that block, and nothing is read after leaving what it dominates. So a variable
/// deep in nested branches needs no work where each of those around it ends.
pub(crate) fn extents<V: Hash + Eq>(
    module: &Module,
    function: FuncId,
    dominators: &Dominators,
    mut accessed: impl FnMut(InstId) -> Option<V>,
) -> FxHashMap<V, BlockId> {
    let repeated = blocks_in_cycles(module, function);
    let mut tops: FxHashMap<V, BlockId> = FxHashMap::default();
    // The dominators of the current block that run at most once, from the entry down.
    let mut path: Vec<BlockId> = Vec::new();
    for (block, _) in dominators.walk(module) {
        let last_above = |path: &[BlockId], lower| path.partition_point(|&upper| dominators.dominates(upper, lower));
        path.truncate(last_above(&path, block));
        if path.is_empty() || !repeated.contains(&block) {
            path.push(block);
        }
        for variable in module.block_insts(block).filter_map(&mut accessed) {
            let top = tops.entry(variable).or_insert(block);
            *top = path[last_above(&path, *top) - 1];
        }
    }
    tops
}

/// Whether `block` is below `top` in the dominator tree. Without a `top`, every block is.
pub(crate) fn is_within(dominators: &Dominators, top: Option<BlockId>, block: BlockId) -> bool {
    top.is_none_or(|top| top != block && dominators.dominates(top, block))
}

/// By Kosaraju's method, which also finds the cycles that have several ways in.
fn blocks_in_cycles(module: &Module, function: FuncId) -> FxHashSet<BlockId> {
    let (mut seen, mut found, mut pending) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    for root in reverse_post_order(module, function) {
        pending.extend(seen.insert(root).then_some(root));
        while let Some(block) = pending.pop() {
            for from in module.predecessors(block) {
                if seen.insert(from) {
                    found.insert(from);
                    pending.push(from);
                } else if from == root {
                    found.insert(root);
                }
            }
        }
    }
    found
}
