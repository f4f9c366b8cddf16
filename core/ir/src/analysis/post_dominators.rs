//! Post-dominators, and from them which branches decide whether a block runs.

use rustc_hash::FxHashMap;

use super::dominators::{Frontiers, frontiers, immediate_dominators};
use crate::{BlockId, FuncId, Module};

/// The post-dominator tree, in which a virtual exit follows every block that has no successor.
pub struct PostDominators {
    /// The blocks that lead to the exit. Number 0 is the exit, for which any block stands in.
    blocks: Vec<BlockId>,
    numbers: FxHashMap<BlockId, usize>,
    immediate: Vec<usize>,
}

impl PostDominators {
    pub fn new(module: &Module, function: FuncId) -> Self {
        let mut blocks = Vec::from_iter(module.entry_block(function));
        let (mut numbers, mut parents) = (FxHashMap::default(), vec![0; blocks.len()]);
        let ends = module.blocks(function).filter(|&block| module.successors(block).next().is_none());
        let mut stack: Vec<_> = ends.map(|end| (end, 0)).collect();
        while let Some((block, parent)) = stack.pop() {
            let number = blocks.len();
            if *numbers.entry(block).or_insert(number) == number {
                blocks.push(block);
                parents.push(parent);
                stack.extend(module.predecessors(block).map(|from| (from, number)));
            }
        }
        let tree = Self { blocks, numbers, immediate: Vec::new() };
        Self { immediate: immediate_dominators(&parents, |number| tree.successors(module, number)), ..tree }
    }

    fn successors(&self, module: &Module, number: usize) -> impl Iterator<Item = usize> {
        let successors = module.successors(self.blocks[number]);
        let exit = successors.clone().next().is_none().then_some(0);
        successors.filter_map(|next| self.numbers.get(&next).copied()).chain(exit)
    }

    pub fn leads_out(&self, block: BlockId) -> bool {
        self.numbers.contains_key(&block)
    }

    /// The block and those that every path from it to the exit passes, in order.
    pub fn chain(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let numbers = std::iter::successors(self.numbers.get(&block).copied(), |&number| Some(self.immediate[number]));
        numbers.take_while(|&number| number != 0).map(|number| self.blocks[number])
    }

    /// For each block, the blocks whose branches decide whether it runs.
    pub fn deciders(&self, module: &Module) -> Frontiers {
        frontiers(&self.blocks, &self.immediate, |number| self.successors(module, number))
    }

    /// The blocks that run or not as the branch at the end of `block` goes.
    pub fn controlled_by(&self, module: &Module, block: BlockId) -> impl Iterator<Item = BlockId> {
        let join = self.chain(block).nth(1);
        module.successors(block).flat_map(move |next| self.chain(next).take_while(move |&each| Some(each) != join))
    }
}
