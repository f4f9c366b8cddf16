//! The cycles among a set of blocks.

use dixel_ir::{BlockId, Module};
use rustc_hash::{FxHashMap, FxHashSet};

/// The strongly connected components of more than one block, by Kosaraju's method.
///
/// Each is in the reverse post-order of a depth-first walk, so only the edges that close a cycle go backwards in it.
pub(super) fn components(module: &Module, region: &[BlockId]) -> Vec<Vec<BlockId>> {
    let mut unvisited: FxHashSet<BlockId> = region.iter().copied().collect();
    let mut unplaced = unvisited.clone();
    let (mut order, mut stack) = (Vec::new(), Vec::from_iter(region.iter().rev().map(|&block| (block, false))));
    while let Some((block, is_finished)) = stack.pop() {
        if is_finished {
            order.push(block);
        } else if unvisited.remove(&block) {
            stack.push((block, true));
            stack.extend(module.successors(block).rev().map(|next| (next, false)));
        }
    }
    order.reverse();
    let places: FxHashMap<BlockId, usize> = order.iter().copied().zip(0..).collect();
    let mut found = Vec::new();
    for root in order {
        let (mut members, mut pending) = (Vec::new(), vec![root]);
        while let Some(block) = pending.pop() {
            if unplaced.remove(&block) {
                members.push(block);
                pending.extend(module.predecessors(block));
            }
        }
        if members.len() > 1 {
            members.sort_unstable_by_key(|block| places[block]);
            found.push(members);
        }
    }
    found
}
