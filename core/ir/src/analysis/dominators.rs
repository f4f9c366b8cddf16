//! Which blocks lie on every path from a function's entry to another block.

use rustc_hash::FxHashMap;

use crate::{BlockId, FuncId, Module};

/// A function's dominator tree, built in O(edges · log blocks) by Lengauer and Tarjan's method.
///
/// It does not follow later edits. Inside, blocks go by their numbers in a depth-first walk.
pub struct Dominators {
    blocks: Vec<BlockId>,
    numbers: FxHashMap<BlockId, usize>,
    immediate: Vec<usize>,
    /// Where each block's subtree lies in a preorder walk of the tree.
    subtrees: Vec<std::ops::Range<usize>>,
}

impl Dominators {
    pub fn new(module: &Module, function: FuncId) -> Self {
        let (mut blocks, mut numbers, mut parents) = (Vec::new(), FxHashMap::default(), Vec::new());
        let mut stack: Vec<(BlockId, usize)> =
            module.entry_block(function).map(|entry| (entry, 0)).into_iter().collect();
        while let Some((block, parent)) = stack.pop() {
            let number = blocks.len();
            if *numbers.entry(block).or_insert(number) == number {
                blocks.push(block);
                parents.push(parent);
                stack.extend(module.successors(block).rev().map(|successor| (successor, number)));
            }
        }
        let predecessors =
            |number: usize| module.predecessors(blocks[number]).filter_map(|from| numbers.get(&from).copied());
        let immediate = immediate_dominators(&parents, predecessors);
        Self { subtrees: subtrees(&immediate), blocks, numbers, immediate }
    }

    /// The reachable blocks, each after all that dominate it.
    pub fn blocks(&self) -> &[BlockId] {
        &self.blocks
    }

    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.numbers.contains_key(&block)
    }

    /// The nearest other block that dominates this one; `None` for the entry and for an unreachable block.
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.numbers.get(&block).filter(|&&number| number > 0).map(|&number| self.blocks[self.immediate[number]])
    }

    /// In constant time. A block dominates itself, and every block dominates an unreachable one.
    pub fn dominates(&self, upper: BlockId, lower: BlockId) -> bool {
        let subtree = |block| self.numbers.get(&block).map(|&number| &self.subtrees[number]);
        subtree(lower).is_none_or(|lower| subtree(upper).is_some_and(|upper| upper.contains(&lower.start)))
    }
}

/// The blocks that have been visited, going from the last number to the first, as a forest with compressed paths.
struct Forest {
    ancestors: Vec<usize>,
    /// The block with the least semidominator on the path from each block up to, but without, its ancestor.
    best: Vec<usize>,
    semidominators: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The block with the least semidominator among `start` and those of its ancestors that are `first` or later.
    fn evaluate(&mut self, start: usize, first: usize) -> usize {
        let mut top = start;
        while top >= first && self.ancestors[top] >= first {
            self.path.push(top);
            top = self.ancestors[top];
        }
        while let Some(block) = self.path.pop() {
            if self.semidominators[self.best[top]] < self.semidominators[self.best[block]] {
                self.best[block] = self.best[top];
            }
            self.ancestors[block] = self.ancestors[top];
            top = block;
        }
        self.best[start]
    }
}

fn immediate_dominators<I: Iterator<Item = usize>>(parents: &[usize], predecessors: impl Fn(usize) -> I) -> Vec<usize> {
    let own = || (0..parents.len()).collect();
    let mut forest = Forest { ancestors: parents.to_vec(), best: own(), semidominators: own(), path: Vec::new() };
    let mut immediate = vec![0; parents.len()];
    // For each block, a linked list of those that it semidominates.
    let (mut first_waiting, mut next_waiting) = (vec![None; parents.len()], vec![None; parents.len()]);
    for block in (1..parents.len()).rev() {
        for from in predecessors(block) {
            let best = forest.evaluate(from, block + 1);
            forest.semidominators[block] = forest.semidominators[block].min(forest.semidominators[best]);
        }
        next_waiting[block] = first_waiting[forest.semidominators[block]].replace(block);
        let parent = parents[block];
        for waiting in std::iter::successors(first_waiting[parent].take(), |&waiting| next_waiting[waiting]) {
            let best = forest.evaluate(waiting, block);
            immediate[waiting] =
                if forest.semidominators[best] < forest.semidominators[waiting] { best } else { parent };
        }
    }
    for block in 1..parents.len() {
        if immediate[block] != forest.semidominators[block] {
            immediate[block] = immediate[immediate[block]];
        }
    }
    immediate
}

/// A dominator's number is less than those of the blocks below it, so two sweeps lay the tree out.
fn subtrees(immediate: &[usize]) -> Vec<std::ops::Range<usize>> {
    let mut sizes = vec![1; immediate.len()];
    for block in (1..immediate.len()).rev() {
        sizes[immediate[block]] += sizes[block];
    }
    let mut ranges = vec![0..1; immediate.len()];
    for block in 1..immediate.len() {
        let start = ranges[immediate[block]].end;
        ranges[immediate[block]].end += sizes[block];
        ranges[block] = start..start + 1;
    }
    ranges
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{Builder, Position, TypeId};

    fn reaches(edges: &[(usize, usize)], goal: usize, avoided: usize) -> bool {
        let (mut seen, mut stack) = (vec![false; edges.len()], vec![0]);
        while let Some(block) = stack.pop() {
            if block != avoided && !std::mem::replace(&mut seen[block], true) {
                stack.extend([edges[block].0, edges[block].1]);
            }
        }
        seen[goal]
    }

    proptest! {
        #[test]
        fn a_block_dominates_what_cannot_be_reached_without_it(edges in prop::collection::vec((1..14usize, 1..14usize), 14)) {
            let mut module = Module::default();
            let ty = module.types.function(TypeId::VOID, &[]);
            let function = module.add_function("f", ty);
            let blocks: Vec<BlockId> = edges.iter().map(|_| module.append_block(function, "")).collect();
            let condition = module.const_bool(true);
            for (&block, &(left, right)) in blocks.iter().zip(&edges) {
                Builder::new(&mut module, Position::End(block), None).branch(condition, blocks[left], blocks[right]);
            }
            let dominators = Dominators::new(&module, function);
            for upper in 0..blocks.len() {
                for lower in 0..blocks.len() {
                    prop_assert_eq!(dominators.dominates(blocks[upper], blocks[lower]), !reaches(&edges, lower, upper));
                }
            }
        }
    }
}
