//! The part of a function outside which a local variable's value does not matter.

use std::hash::Hash;

use dixel_ir::analysis::cfg::reverse_post_order;
use dixel_ir::analysis::dominators::Dominators;
use dixel_ir::{BlockId, FuncId, InstId, Module};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each variable, the nearest block that dominates all its accesses.
///
/// Unless a loop carries the variable's value back into that block, a variable deep in nested branches needs no work
/// where each of those around it ends.
pub(crate) fn extents<V: Hash + Eq>(
    module: &Module,
    dominators: &Dominators,
    mut accessed: impl FnMut(InstId) -> Option<V>,
) -> FxHashMap<V, BlockId> {
    let mut tops: FxHashMap<V, BlockId> = FxHashMap::default();
    // The dominators of the current block, from the entry down.
    let mut path: Vec<BlockId> = Vec::new();
    for (block, depth) in dominators.walk(module) {
        path.truncate(depth);
        path.push(block);
        for variable in module.block_insts(block).filter_map(&mut accessed) {
            let top = tops.entry(variable).or_insert(block);
            if !dominators.dominates(*top, block) {
                *top = path[path.partition_point(|&upper| dominators.dominates(upper, *top)) - 1];
            }
        }
    }
    tops
}

/// Where a variable is read and written.
#[derive(Clone, Default)]
pub(crate) struct Accesses {
    /// The blocks that read it before they write it.
    pub readers: Vec<BlockId>,
    pub writers: Vec<BlockId>,
}

impl Accesses {
    /// Whether a read can see what the variable held on entering `top`, below which its values meet in `meetings`.
    ///
    /// It steps from each read to the nearest write or meeting above, so the blocks between cost nothing.
    pub fn reach_past(&self, module: &Module, dominators: &Dominators, top: BlockId, meetings: &[BlockId]) -> bool {
        let nearest = dominators.nearest_among(self.writers.iter().chain(meetings).copied());
        let [writers, meetings] = [&self.writers[..], meetings].map(|blocks| blocks.iter().collect::<FxHashSet<_>>());
        let (mut pending, mut seen) = (self.readers.clone(), FxHashSet::default());
        while let Some(block) = pending.pop() {
            if block == top {
                return true;
            }
            let is_meeting = meetings.contains(&block);
            let edges = is_meeting.then(|| module.predecessors(block)).into_iter().flatten();
            for source in edges.chain(dominators.immediate(block).filter(|_| !is_meeting)).map(&nearest) {
                let Some(source) = source else { return true };
                pending.extend((!writers.contains(&source) && seen.insert(source)).then_some(source));
            }
        }
        false
    }
}

/// Whether `block` is below `top` in the dominator tree. Without a `top`, every block is.
pub(crate) fn is_within(dominators: &Dominators, top: Option<BlockId>, block: BlockId) -> bool {
    top.is_none_or(|top| top != block && dominators.dominates(top, block))
}

/// The reachable blocks that run at most once. By Kosaraju's method, which also finds cycles with several ways in.
pub(crate) fn blocks_outside_cycles(module: &Module, function: FuncId) -> Vec<BlockId> {
    let mut order = reverse_post_order(module, function);
    let (mut seen, mut found, mut pending) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    for &root in &order {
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
    order.retain(|block| !found.contains(block));
    order
}
