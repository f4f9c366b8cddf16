//! Post-dominators, and from them which branches decide whether a block runs.

use crate::{BlockId, FuncId, Module, SideTable};

/// The post-dominator tree, in which a virtual exit follows every block that has no successor.
pub struct PostDominators {
    /// The blocks that lead to the exit, each after one of its successors. The exit is `None`, and comes first.
    order: Vec<Option<BlockId>>,
    places: SideTable<BlockId, Option<usize>>,
    parents: Vec<usize>,
}

impl PostDominators {
    pub fn new(module: &Module, function: FuncId) -> Self {
        let mut seen: SideTable<BlockId, bool> = SideTable::default();
        let mut order = Vec::new();
        let ends = module.blocks(function).filter(|&block| module.successors(block).next().is_none());
        let mut pending: Vec<(BlockId, bool)> = ends.map(|block| (block, false)).collect();
        while let Some((block, is_finished)) = pending.pop() {
            if is_finished {
                order.push(Some(block));
            } else if !std::mem::replace(&mut seen[block], true) {
                pending.push((block, true));
                pending.extend(module.predecessors(block).map(|earlier| (earlier, false)));
            }
        }
        order.push(None);
        order.reverse();
        let mut tree = Self { parents: vec![usize::MAX; order.len()], order, places: SideTable::default() };
        for (place, block) in tree.order.iter().enumerate().filter_map(|(place, block)| Some((place, (*block)?))) {
            tree.places[block] = Some(place);
        }
        tree.parents[0] = 0;
        while tree.refine(module) {}
        tree
    }

    /// Makes each parent the common ancestor of the block's successors, and tells whether one changed.
    fn refine(&mut self, module: &Module) -> bool {
        let mut changed = false;
        for place in 1..self.order.len() {
            let successors = self.order[place].into_iter().flat_map(|block| module.successors(block));
            let known =
                successors.filter_map(|next| self.places[next]).filter(|&next| self.parents[next] != usize::MAX);
            let parent = known.reduce(|a, b| self.common_ancestor(a, b)).unwrap_or(0);
            changed |= std::mem::replace(&mut self.parents[place], parent) != parent;
        }
        changed
    }

    fn common_ancestor(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            (a, b) = (self.parents[a.max(b)], a.min(b));
        }
        a
    }

    /// The block and those that every path from it to the exit passes, in order.
    pub fn chain(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(self.places[block], |&place| Some(self.parents[place]))
            .map_while(|place| self.order[place])
    }

    /// The blocks that run or not as the branch at the end of `block` goes.
    pub fn controlled_by(&self, module: &Module, block: BlockId) -> impl Iterator<Item = BlockId> {
        let join = self.chain(block).nth(1);
        module.successors(block).flat_map(move |next| self.chain(next).take_while(move |&each| Some(each) != join))
    }
}
