//! The edges that close a function's cycles, and the cycles that never end.

use dixel_ir::analysis::dead_code::has_side_effects;
use dixel_ir::{BlockId, FuncId, InstId, Module, Op};
use rustc_hash::FxHashSet;

/// A block and one of its successors.
pub(crate) type Edge = (BlockId, BlockId);

/// The edges that go back in reverse post-order. Every cycle has one.
pub(crate) fn closing_edges(module: &Module, function: FuncId) -> Vec<Edge> {
    let (mut is_earlier, mut edges) = (FxHashSet::default(), Vec::new());
    for &block in module.reachable_blocks(function) {
        is_earlier.insert(block);
        edges.extend(module.successors(block).filter(|to| is_earlier.contains(to)).map(|to| (block, to)));
    }
    edges
}

/// Adds to `found` the blocks from which one of `ends` can be reached.
pub(crate) fn blocks_that_lead_to(module: &Module, mut ends: Vec<BlockId>, found: &mut FxHashSet<BlockId>) {
    while let Some(block) = ends.pop() {
        if found.insert(block) {
            ends.extend(module.predecessors(block));
        }
    }
}

/// The edges that close a loop with no way out, and if there is any loop, the blocks that have one.
///
/// A bare `unreachable` is no way out, as the edges to it are removed.
pub(crate) fn endless_edges(module: &Module, function: FuncId) -> (Vec<Edge>, FxHashSet<BlockId>) {
    let (mut edges, mut leads_out) = (closing_edges(module, function), FxHashSet::default());
    if !edges.is_empty() {
        let acts = |inst: InstId| module[inst].op != Op::Unreachable && has_side_effects(module, inst);
        let is_end =
            |&block: &BlockId| module.successors(block).next().is_none() && module.block_insts(block).any(acts);
        blocks_that_lead_to(module, module.blocks(function).filter(is_end).collect(), &mut leads_out);
        edges.retain(|(_, header)| !leads_out.contains(header));
    }
    (edges, leads_out)
}
