//! Basic blocks, and the edges between them.

use smallvec::SmallVec;

use super::names::Name;
use super::{Module, Use, UseId};
use crate::store::{Linked, Links, List};
use crate::{BlockId, FuncId, InstId, Op, Position, Value};

#[derive(Clone)]
pub(super) struct BlockNode {
    pub function: FuncId,
    pub placed: bool,
    pub insts: List<InstId>,
    pub name: Name,
    pub first_use: Option<UseId>,
    /// The entries of phis that name the block. They are no edges, so they have a list of their own.
    pub first_mention: Option<UseId>,
    links: Links<BlockId>,
}

impl Linked<BlockId> for BlockNode {
    fn links(&self) -> &Links<BlockId> {
        &self.links
    }

    fn links_mut(&mut self) -> &mut Links<BlockId> {
        &mut self.links
    }
}

/// Reading.
impl Module {
    pub fn blocks(&self, function: FuncId) -> impl Iterator<Item = BlockId> + Clone {
        self.functions[function].blocks.iter(&self.blocks)
    }

    /// `None` for a declaration.
    pub fn entry_block(&self, function: FuncId) -> Option<BlockId> {
        self.functions[function].blocks.first
    }

    pub fn next_block(&self, block: BlockId) -> Option<BlockId> {
        self.blocks[block].links.next
    }

    pub fn block_insts(&self, block: BlockId) -> impl Iterator<Item = InstId> + Clone {
        self.blocks[block].insts.iter(&self.insts)
    }

    pub fn function_insts(&self, function: FuncId) -> impl Iterator<Item = InstId> + Clone {
        let first_from = |block: Option<BlockId>| {
            std::iter::successors(block, |&block| self.next_block(block)).find_map(|block| self.first_inst(block))
        };
        let next =
            move |&inst: &InstId| self.next_inst(inst).or_else(|| first_from(self.next_block(self[inst].block?)));
        std::iter::successors(first_from(self.entry_block(function)), next)
    }

    /// Every instruction of every function, in printing order.
    pub fn all_insts(&self) -> impl Iterator<Item = InstId> + Clone {
        self.functions().flat_map(|function| self.function_insts(function))
    }

    pub fn first_inst(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].insts.first
    }

    pub fn last_inst(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].insts.last
    }

    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self.last_inst(block).filter(|&last| self[last].op.is_terminator())
    }

    pub fn phis(&self, block: BlockId) -> impl Iterator<Item = InstId> {
        self.block_insts(block).take_while(|&inst| self[inst].op == Op::Phi)
    }

    /// The place after a block's phis. Costs O(phis).
    pub fn after_phis(&self, block: BlockId) -> Position {
        self.block_insts(block).find(|&inst| self[inst].op != Op::Phi).map_or(Position::End(block), Position::Before)
    }

    /// The place right after a placed instruction.
    pub fn after(&self, inst: InstId) -> Position {
        match (self.next_inst(inst), self[inst].block) {
            (Some(next), _) => Position::Before(next),
            (None, Some(block)) => Position::End(block),
            (None, None) => Position::Before(inst),
        }
    }

    /// One entry an edge, in operand order.
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + Clone {
        self.terminator(block).into_iter().flat_map(|last| self.operands(last)).filter_map(Value::as_block)
    }

    /// One entry an edge, in use-list order.
    pub fn predecessors(&self, block: BlockId) -> impl Iterator<Item = BlockId> + Clone {
        self.users(block).filter_map(|user| self[user].block)
    }

    /// Which of a phi's entries is the first from `from`. It searches the shorter of the two lists that hold it.
    pub fn incoming_place(&self, phi: InstId, from: BlockId) -> Option<usize> {
        if self.mentions(from).nth(self.operand_count(phi) / 2).is_some() {
            return self.incoming(phi).position(|(_, block)| block == from);
        }
        self.mentions(from).filter(|entry| entry.user == phi).map(|entry| entry.index / 2).min()
    }
}

/// Editing.
impl Module {
    /// A block that belongs to `function` but has no place in it yet.
    pub fn create_block(&mut self, function: FuncId, name: &str) -> BlockId {
        let (insts, links) = (List::default(), Links::default());
        let (name_range, first_use, first_mention) = (Name::default(), None, None);
        let node = BlockNode { function, placed: false, insts, name: name_range, first_use, first_mention, links };
        let block = self.blocks.push(node);
        self.set_name(block, name);
        block
    }

    /// Places or moves a block in front of `next`, or at the end of its function.
    pub fn place_block(&mut self, block: BlockId, next: Option<BlockId>) {
        self.unplace_block(block);
        self.functions[self.blocks[block].function].blocks.insert(&mut self.blocks, block, next);
        self.blocks[block].placed = true;
    }

    pub fn append_block(&mut self, function: FuncId, name: &str) -> BlockId {
        let block = self.create_block(function, name);
        self.place_block(block, None);
        block
    }

    pub fn insert_block_after(&mut self, previous: BlockId, name: &str) -> BlockId {
        let block = self.create_block(self.blocks[previous].function, name);
        self.place_block(block, self.next_block(previous));
        block
    }

    fn unplace_block(&mut self, block: BlockId) {
        if std::mem::take(&mut self.blocks[block].placed) {
            self.functions[self.blocks[block].function].blocks.remove(&mut self.blocks, block);
        }
        self.forget_flow(block);
        self.revision += 1;
    }

    /// Erases a block and its instructions. The caller removes the edges to it, and its entries in phis.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(last) = self.last_inst(block) {
            self.erase(last);
        }
        self.clear_name(block.into());
        self.unplace_block(block);
    }

    /// Moves `first` and all after it to a new block, and returns the old and the new block.
    ///
    /// The old block is left without a terminator. Costs O(moved), so split a block from its end backwards.
    pub fn split_block(&mut self, first: InstId, name: &str) -> Option<(BlockId, BlockId)> {
        let head = self[first].block?;
        let tail = self.insert_block_after(head, name);
        let mut next = Some(first);
        while let Some(inst) = next {
            next = self.next_inst(inst);
            self.place(inst, Position::End(tail));
        }
        self.inherit_incoming(head, tail);
        Some((head, tail))
    }

    /// Now that `new` has the terminator of `old`, makes the phis of its successors say so.
    pub fn inherit_incoming(&mut self, old: BlockId, new: BlockId) {
        let mut successors: SmallVec<[BlockId; 4]> = self.successors(new).collect();
        successors.sort_unstable();
        self.rename_incoming(old, new, |block| successors.binary_search(&block).is_ok());
    }

    /// Makes the phis of `block` say `new` where they said `old`.
    pub fn replace_incoming_block(&mut self, block: BlockId, old: BlockId, new: BlockId) {
        self.rename_incoming(old, new, |other| other == block);
    }

    /// Costs O(entries that name `old`), however many others their phis have.
    fn rename_incoming(&mut self, old: BlockId, new: BlockId, is_affected: impl Fn(BlockId) -> bool) {
        let entries: SmallVec<[Use; 4]> =
            self.mentions(old).filter(|entry| self[entry.user].block.is_some_and(&is_affected)).collect();
        entries.into_iter().for_each(|entry| self.set_operand(entry.user, entry.index, new));
    }

    /// Drops the entries of `block`'s phis for which `keep` is false.
    pub fn retain_incoming(&mut self, block: BlockId, keep: &dyn Fn(BlockId) -> bool) {
        for phi in self.phis(block).collect::<Vec<_>>() {
            if !self.incoming(phi).all(|(_, from)| keep(from)) {
                let kept = self.incoming(phi).filter(|&(_, from)| keep(from));
                let operands: Vec<Value> = kept.flat_map(|(value, from)| [value, from.into()]).collect();
                self.set_operands(phi, &operands);
            }
        }
    }
}
