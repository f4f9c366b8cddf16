//! Natural loops, and how they nest.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::dominators::Dominators;
use crate::{BlockId, Module};

/// A loop with all of its blocks.
pub struct Loop {
    pub header: BlockId,
    /// The blocks that go back to the header.
    pub latches: Vec<BlockId>,
    /// With those of inner loops. The header is first, and each block follows all that lead to it in one iteration.
    pub blocks: Vec<BlockId>,
}

/// A loop's place among the others.
pub struct Nest {
    pub header: BlockId,
    pub latches: Vec<BlockId>,
    pub parent: Option<usize>,
    /// How many of its blocks are in no inner loop.
    own: usize,
    /// Its part of [`Loops::blocks`]: its own blocks, then the parts of its inner loops.
    part: Range<usize>,
}

impl Nest {
    pub fn is_innermost(&self) -> bool {
        self.own == self.part.len()
    }
}

/// A function's loops, each before the loop around it. They do not follow later edits.
///
/// Each block is listed once, however deep it lies.
#[derive(Default)]
pub struct Loops {
    pub all: Vec<Nest>,
    innermost: FxHashMap<BlockId, usize>,
    /// Each with its place in the walk of the dominator tree.
    blocks: Vec<(usize, BlockId)>,
}

impl Loops {
    pub fn new(module: &Module, dominators: &Dominators) -> Self {
        let (mut loops, mut shortcuts) = (Self::default(), Vec::new());
        for &header in dominators.blocks().iter().rev() {
            let closes = |&from: &BlockId| dominators.is_reachable(from) && dominators.dominates(header, from);
            let latches: Vec<BlockId> = module.predecessors(header).filter(closes).collect();
            if !latches.is_empty() {
                shortcuts.push(loops.all.len());
                loops.all.push(Nest { header, latches, parent: None, own: 1, part: 0..1 });
                loops.fill_last(module, dominators, &mut shortcuts);
            }
        }
        if !loops.all.is_empty() {
            loops.list_blocks(module, dominators);
        }
        loops
    }

    /// Walks back from the latches, stepping over the loops that are known. `shortcuts` lead from a loop outwards.
    fn fill_last(&mut self, module: &Module, dominators: &Dominators, shortcuts: &mut [usize]) {
        let index = self.all.len() - 1;
        let mut pending = self.all[index].latches.clone();
        self.innermost.insert(self.all[index].header, index);
        while let Some(mut block) = pending.pop() {
            match self.of(block).map(|inner| outermost(shortcuts, inner)) {
                Some(outermost) if outermost == index => continue,
                Some(inner) => {
                    (self.all[inner].parent, shortcuts[inner]) = (Some(index), index);
                    self.all[index].part.end += self.all[inner].part.len();
                    block = self.all[inner].header;
                }
                None => {
                    self.innermost.insert(block, index);
                    self.all[index].own += 1;
                    self.all[index].part.end += 1;
                }
            }
            pending.extend(module.predecessors(block).filter(|&from| dominators.is_reachable(from)));
        }
    }

    /// Moves each loop's part, which so far starts at 0, to its place in its parent's.
    fn list_blocks(&mut self, module: &Module, dominators: &Dominators) {
        let (mut free, mut next_inside) = (0, vec![0; self.all.len()]);
        for (index, nest) in self.all.iter_mut().enumerate().rev() {
            let next = nest.parent.map_or(&mut free, |parent| &mut next_inside[parent]);
            nest.part = *next..*next + nest.part.len();
            *next = nest.part.end;
            next_inside[index] = nest.part.start + nest.own;
        }
        let mut next_own: Vec<usize> = self.all.iter().map(|nest| nest.part.start).collect();
        self.blocks = vec![(0, self.all[0].header); free];
        for (place, (block, _)) in dominators.walk(module).into_iter().enumerate() {
            if let Some(index) = self.of(block) {
                self.blocks[next_own[index]] = (place, block);
                next_own[index] += 1;
            }
        }
    }

    /// The innermost loop that holds the block.
    pub fn of(&self, block: BlockId) -> Option<usize> {
        self.innermost.get(&block).copied()
    }

    pub fn contains(&self, index: usize, block: BlockId) -> bool {
        self.of(block).is_some_and(|inner| self.all[index].part.contains(&self.all[inner].part.start))
    }

    /// The loop's blocks that are in no inner loop, in the order of [`Loop::blocks`].
    pub fn own_blocks(&self, index: usize) -> impl Iterator<Item = BlockId> {
        self.blocks[self.all[index].part.start..][..self.all[index].own].iter().map(|&(_, block)| block)
    }

    /// Costs as much as the loop is long, so asking for every loop of a deep nest is quadratic.
    pub fn whole(&self, index: usize) -> Loop {
        let Nest { header, latches, part, .. } = &self.all[index];
        let mut blocks = self.blocks[part.clone()].to_vec();
        blocks.sort_unstable();
        Loop { header: *header, latches: latches.clone(), blocks: blocks.into_iter().map(|(_, block)| block).collect() }
    }
}

/// Follows the shortcuts to their end, and halves the way for the next time.
fn outermost(shortcuts: &mut [usize], mut index: usize) -> usize {
    while shortcuts[index] != index {
        shortcuts[index] = shortcuts[shortcuts[index]];
        index = shortcuts[index];
    }
    index
}
