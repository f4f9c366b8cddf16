//! Orders in which to walk a function's blocks.

use rustc_hash::FxHashSet;

use crate::{BlockId, FuncId, Module};

/// The reachable blocks, each before its successors unless the edge closes a loop. The order is LLVM's.
pub fn reverse_post_order(module: &Module, function: FuncId) -> Vec<BlockId> {
    module.reachable_blocks(function).to_vec()
}

pub(crate) fn search_in_reverse_post_order(module: &Module, function: FuncId) -> Vec<BlockId> {
    let mut order = Vec::new();
    let mut seen = FxHashSet::default();
    let mut stack: Vec<(BlockId, bool)> =
        module.entry_block(function).map(|entry| (entry, false)).into_iter().collect();
    while let Some((block, finished)) = stack.pop() {
        if finished {
            order.push(block);
        } else if seen.insert(block) {
            stack.push((block, true));
            stack.extend(module.successors(block).rev().map(|successor| (successor, false)));
        }
    }
    order.reverse();
    order
}
