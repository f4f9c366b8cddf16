//! Which blocks lie on every path from a function's entry to another block.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::{BlockId, FuncId, Module};

/// A function's dominator tree, built in O(edges · log blocks) by Lengauer and Tarjan's method.
///
/// It does not follow later edits; [`Module::dominators`] gives the current one. Inside, blocks go by their numbers in a depth-first walk.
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

    /// The tree in preorder, each block with its depth. Siblings come in reverse post-order, so a block follows all
    /// of its predecessors but those that close a loop.
    pub fn walk(&self, module: &Module) -> Vec<(BlockId, usize)> {
        let Some(function) = self.blocks.first().and_then(|&entry| module.function_of(entry)) else {
            return Vec::new();
        };
        let mut walk = vec![(self.blocks[0], 0); self.blocks.len()];
        // For each block, its place in the walk and the next free place below it.
        let mut places = vec![(0, 1); self.blocks.len()];
        for &block in &module.reachable_blocks(function)[1..] {
            let number = self.numbers[&block];
            let (parent, place) = places[self.immediate[number]];
            places[self.immediate[number]].1 += self.subtrees[number].len();
            places[number] = (place, place + 1);
            walk[place] = (block, walk[parent].1 + 1);
        }
        walk
    }

    /// A function from a reachable block to the nearest of `marked` that dominates it, in O(log marked).
    pub fn nearest_among(&self, marked: impl Iterator<Item = BlockId>) -> impl Fn(BlockId) -> Option<BlockId> {
        let subtree = |block| self.numbers.get(&block).map(|&number| &self.subtrees[number]);
        let mut marked: Vec<_> = marked.filter_map(|block| Some((subtree(block)?, block))).collect();
        marked.sort_unstable_by_key(|(subtree, _)| subtree.start);
        // The places in the preorder at which the answer changes, and the marked blocks above the current place.
        let (mut changes, mut open) = (vec![(0, None)], Vec::<(usize, BlockId)>::new());
        for next in marked.into_iter().map(Some).chain([None]) {
            let start = next.map_or(usize::MAX, |(subtree, _)| subtree.start);
            while let Some((end, _)) = open.pop_if(|(end, _)| *end <= start) {
                changes.push((end, open.last().map(|&(_, above)| above)));
            }
            changes.extend(next.map(|(_, block)| (start, Some(block))));
            open.extend(next.map(|(subtree, block)| (subtree.end, block)));
        }
        move |block| {
            let place = subtree(block)?.start;
            changes[changes.partition_point(|&(start, _)| start <= place) - 1].1
        }
    }

    /// For each block, the blocks that it does not strictly dominate though it dominates a predecessor.
    pub fn frontiers(&self, module: &Module) -> Frontiers {
        let predecessors = |number: usize| {
            module.predecessors(self.blocks[number]).filter_map(|from| self.numbers.get(&from).copied())
        };
        frontiers(&self.blocks, &self.immediate, predecessors)
    }
}

/// Where the paths through a block meet others.
#[derive(Default)]
pub struct Frontiers(FxHashMap<BlockId, SmallVec<[BlockId; 2]>>);

impl Frontiers {
    pub fn of(&self, block: BlockId) -> &[BlockId] {
        self.0.get(&block).map_or(&[], |frontier| frontier)
    }

    /// The blocks in which a variable that is written in `blocks` needs a phi, if it `is_live` there.
    pub fn iterated(&self, mut blocks: Vec<BlockId>, is_live: &dyn Fn(BlockId) -> bool) -> Vec<BlockId> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(block) = blocks.pop() {
            for &meeting in self.of(block).iter().filter(|&&meeting| is_live(meeting) && seen.insert(meeting)) {
                found.push(meeting);
                blocks.push(meeting);
            }
        }
        found
    }
}

pub(super) fn frontiers<I: Iterator<Item = usize>>(
    blocks: &[BlockId],
    immediate: &[usize],
    predecessors: impl Fn(usize) -> I,
) -> Frontiers {
    let mut frontiers = Frontiers::default();
    for number in 1..blocks.len() {
        for mut runner in predecessors(number) {
            while runner != immediate[number] {
                let frontier = frontiers.0.entry(blocks[runner]).or_default();
                if frontier.last() == Some(&blocks[number]) {
                    break;
                }
                frontier.push(blocks[number]);
                runner = immediate[runner];
            }
        }
    }
    frontiers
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

pub(super) fn immediate_dominators<I: Iterator<Item = usize>>(
    parents: &[usize],
    predecessors: impl Fn(usize) -> I,
) -> Vec<usize> {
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
