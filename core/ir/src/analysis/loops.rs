//! Natural loops, and how they nest.

use rustc_hash::FxHashMap;

use super::dominators::Dominators;
use crate::{BlockId, Module};

pub struct Loop {
    pub header: BlockId,
    /// The blocks that go back to the header.
    pub latches: Vec<BlockId>,
    /// With those of inner loops. The header is first, and each block follows all that lead to it in one iteration.
    pub blocks: Vec<BlockId>,
    pub parent: Option<usize>,
    pub is_innermost: bool,
}

/// A function's loops, each before the loop around it. They do not follow later edits.
#[derive(Default)]
pub struct Loops {
    pub all: Vec<Loop>,
    innermost: FxHashMap<BlockId, usize>,
}

impl Loops {
    pub fn new(module: &Module, dominators: &Dominators) -> Self {
        let mut loops = Self::default();
        for &header in dominators.blocks().iter().rev() {
            let closes = |&from: &BlockId| dominators.is_reachable(from) && dominators.dominates(header, from);
            let latches: Vec<BlockId> = module.predecessors(header).filter(closes).collect();
            if !latches.is_empty() {
                loops.add(module, dominators, header, latches);
            }
        }
        if !loops.all.is_empty() {
            for (block, _) in dominators.walk(module) {
                let mut around = loops.of(block);
                while let Some(index) = around {
                    loops.all[index].blocks.push(block);
                    around = loops.all[index].parent;
                }
            }
        }
        loops
    }

    /// Walks back from the latches, stepping over the loops that are known.
    fn add(&mut self, module: &Module, dominators: &Dominators, header: BlockId, latches: Vec<BlockId>) {
        let (index, mut pending) = (self.all.len(), latches.clone());
        self.all.push(Loop { header, latches, blocks: Vec::new(), parent: None, is_innermost: true });
        self.innermost.insert(header, index);
        while let Some(mut block) = pending.pop() {
            match self.around(block).last() {
                Some(outermost) if outermost == index => continue,
                Some(inner) => {
                    (self.all[inner].parent, self.all[index].is_innermost) = (Some(index), false);
                    block = self.all[inner].header;
                }
                None => _ = self.innermost.insert(block, index),
            }
            pending.extend(module.predecessors(block).filter(|&from| dominators.is_reachable(from)));
        }
    }

    /// The innermost loop that holds the block.
    pub fn of(&self, block: BlockId) -> Option<usize> {
        self.innermost.get(&block).copied()
    }

    /// The loops that hold the block, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = usize> {
        std::iter::successors(self.of(block), |&index| self.all[index].parent)
    }

    pub fn contains(&self, index: usize, block: BlockId) -> bool {
        self.around(block).any(|around| around == index)
    }
}
