//! Operands, and the use lists that run through them.
//!
//! As in LLVM a value's newest use comes first. The order shows in the output.

use smallvec::SmallVec;

use super::Module;
use crate::store::{Id, define_id};
use crate::value::PackedValue;
use crate::{BlockId, InstId, Op, Value};

define_id!(UseId);

/// One operand slot. An instruction's slots are adjacent, and spare ones may follow them.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub value: PackedValue,
    pub user: InstId,
    previous: Option<UseId>,
    next: Option<UseId>,
}

/// Operand number `index` of `user`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Use {
    pub user: InstId,
    pub index: usize,
}

/// Reading operands and uses.
impl Module {
    #[inline]
    fn slots(&self, inst: InstId) -> &[Operand] {
        let inst = &self.insts[inst];
        &self.operands.items()[inst.first_operand as usize..][..inst.operand_count as usize]
    }

    #[inline]
    pub fn operands(&self, inst: InstId) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone {
        self.slots(inst).iter().map(|slot| slot.value.unpack())
    }

    #[inline]
    pub fn operand_count(&self, inst: InstId) -> usize {
        self.insts[inst].operand_count as usize
    }

    /// One operand of an instruction or constant, if it has so many.
    #[inline]
    pub fn operand_of(&self, value: Value, index: usize) -> Option<Value> {
        match value {
            Value::Inst(id) => self.slots(id).get(index).map(|slot| slot.value.unpack()),
            _ => self.constant(value)?.operands().get(index).copied(),
        }
    }

    /// A copy of the operands, to hold while editing.
    #[inline]
    pub fn operand_list(&self, inst: InstId) -> SmallVec<[Value; 8]> {
        let slots = self.slots(inst);
        if slots.len() > 8 {
            return self.operands(inst).collect();
        }
        // Filling a fixed array is several times as fast as collecting.
        let mut list = [Value::Inst(inst); 8];
        list.iter_mut().zip(slots).for_each(|(operand, slot)| *operand = slot.value.unpack());
        SmallVec::from_buf_and_len(list, slots.len())
    }

    /// Panics if there is no such operand; [`Op`] says which there are.
    #[inline]
    pub fn operand(&self, inst: InstId, index: usize) -> Value {
        self.slots(inst)[index].value.unpack()
    }

    /// The uses of a value by instructions, newest first. Plain data constants and metadata keep no list.
    pub fn uses(&self, value: impl Into<Value>) -> impl Iterator<Item = Use> + Clone {
        self.use_ids(value.into()).map(|id| self.use_at(id))
    }

    /// The operands of phis that name the block.
    pub(super) fn mentions(&self, block: BlockId) -> impl Iterator<Item = Use> {
        std::iter::successors(self.blocks[block].first_mention, |&id| self.operands[id].next).map(|id| self.use_at(id))
    }

    #[inline]
    fn use_at(&self, id: UseId) -> Use {
        let user = self.operands[id].user;
        Use { user, index: id.index() - self.insts[user].first_operand as usize }
    }

    /// The user of each use, so an instruction that uses the value twice comes twice.
    pub fn users(&self, value: impl Into<Value>) -> impl Iterator<Item = InstId> + Clone {
        self.use_ids(value.into()).map(|id| self.operands[id].user)
    }

    /// Whether an instruction uses the value directly. For a global, see [`Module::is_referenced`].
    #[inline]
    pub fn has_uses(&self, value: impl Into<Value>) -> bool {
        self.first_use(value.into()).is_some()
    }

    /// The user, if the value has exactly one use.
    pub fn only_user(&self, value: impl Into<Value>) -> Option<InstId> {
        let first = &self.operands[self.first_use(value.into())?];
        first.next.is_none().then_some(first.user)
    }

    fn use_ids(&self, value: Value) -> impl Iterator<Item = UseId> + Clone {
        std::iter::successors(self.first_use(value), |&id| self.operands[id].next)
    }

    #[inline(always)]
    pub(super) fn first_use(&self, value: Value) -> Option<UseId> {
        match value {
            Value::Inst(id) => self.insts[id].first_use,
            Value::Arg(id) => self.args[id].first_use,
            Value::Block(id) => self.blocks[id].first_use,
            Value::Const(id) => self.constants.facts[id].first_use,
            Value::Global(id) => self.globals[id].first_use,
            Value::Func(id) => self.functions[id].first_use,
            Value::Meta(_) => None,
        }
    }
}

/// Changing operands.
impl Module {
    pub fn set_operand(&mut self, inst: InstId, index: usize, value: impl Into<Value>) {
        assert!(index < self.insts[inst].operand_count as usize, "no such operand");
        self.set_slot(UseId::from_index(self.insts[inst].first_operand as usize + index), value.into());
    }

    /// Appends an operand to a phi or switch in amortized constant time.
    pub fn push_operand(&mut self, inst: InstId, value: impl Into<Value>) {
        let end = |module: &Self| (module.insts[inst].first_operand + module.insts[inst].operand_count) as usize;
        if self.operands.items().get(end(self)).is_some_and(|slot| slot.user != inst) {
            self.move_slots_to_end(inst);
        }
        let id = UseId::from_index(end(self));
        if id.index() == self.operands.len() {
            self.add_slot(inst, value.into());
        } else {
            self.operands[id] = self.linked(id, inst, value.into());
        }
        self.insts[inst].operand_count += 1;
        self.revision += 1;
    }

    /// Keeps only the first `count` operands.
    pub fn truncate_operands(&mut self, inst: InstId, count: usize) {
        let (first, had) = (self.insts[inst].first_operand as usize, self.insts[inst].operand_count as usize);
        for index in count..had {
            self.unlink(UseId::from_index(first + index));
        }
        self.insts[inst].operand_count = count.min(had) as u32;
        self.revision += 1;
    }

    /// Replaces all operands.
    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        self.truncate_operands(inst, 0);
        for &operand in operands {
            self.push_operand(inst, operand);
        }
    }

    /// Applies a `uselistorder`: the use at place `i` goes to place `places[i]`.
    ///
    /// Returns false, changing nothing, unless there is one place for each use.
    pub fn reorder_uses(&mut self, value: Value, places: &[u32]) -> bool {
        let mut ordered = vec![None; places.len()];
        for (id, &place) in self.use_ids(value).zip(places) {
            if let Some(slot) = ordered.get_mut(place as usize) {
                *slot = Some(id);
            }
        }
        if ordered.contains(&None) || self.use_ids(value).count() != places.len() {
            return false;
        }
        for id in ordered.into_iter().flatten().rev() {
            self.set_slot(id, value);
        }
        true
    }

    #[inline]
    pub(super) fn add_slot(&mut self, user: InstId, value: Value) {
        let slot = self.linked(UseId::from_index(self.operands.len()), user, value);
        self.operands.push(slot);
    }

    #[inline]
    pub(super) fn set_slot(&mut self, id: UseId, value: Value) {
        self.unlink(id);
        self.operands[id] = self.linked(id, self.operands[id].user, value);
        self.revision += 1;
    }

    /// Moves an instruction's slots to where they can double, keeping their places in the use lists.
    fn move_slots_to_end(&mut self, inst: InstId) {
        let (first, count) = (self.insts[inst].first_operand as usize, self.insts[inst].operand_count as usize);
        self.insts[inst].first_operand = self.operands.len() as u32;
        for old in (first..first + count).map(UseId::from_index) {
            let slot = self.operands[old];
            let new = Some(self.operands.push(slot));
            self.redirect_neighbours(old, new, new);
        }
        let spare = Operand { value: Value::Inst(inst).pack(), user: inst, previous: None, next: None };
        for _ in 0..count.max(4) {
            self.operands.push(spare);
        }
    }

    /// Nearly every operand is an instruction or a number, so those are decided in place.
    #[inline(always)]
    fn list_head(&mut self, user: InstId, value: Value) -> Option<&mut Option<UseId>> {
        match value {
            Value::Inst(id) => Some(&mut self.insts[id].first_use),
            Value::Const(id) => {
                let facts = &mut self.constants.facts[id];
                facts.names_global.then_some(&mut facts.first_use)
            }
            _ => self.other_list_head(user, value),
        }
    }

    #[inline(never)]
    fn other_list_head(&mut self, user: InstId, value: Value) -> Option<&mut Option<UseId>> {
        Some(match value {
            Value::Arg(id) => &mut self.args[id].first_use,
            Value::Block(id) if self.insts[user].op == Op::Phi => &mut self.blocks[id].first_mention,
            Value::Block(id) => &mut self.blocks[id].first_use,
            Value::Global(id) => &mut self.globals[id].first_use,
            Value::Func(id) => &mut self.functions[id].first_use,
            Value::Inst(_) | Value::Const(_) | Value::Meta(_) => return None,
        })
    }

    /// Puts `id` at the head of the value's list, and returns what its slot must hold.
    #[inline(always)]
    fn linked(&mut self, id: UseId, user: InstId, value: Value) -> Operand {
        self.note_edge(user, value);
        let next = self.list_head(user, value).and_then(|head| head.replace(id));
        if let Some(next) = next {
            self.operands[next].previous = Some(id);
        }
        Operand { value: value.pack(), user, previous: None, next }
    }

    #[inline]
    fn unlink(&mut self, id: UseId) {
        let slot = self.operands[id];
        self.note_edge(slot.user, slot.value.unpack());
        self.redirect_neighbours(id, slot.next, slot.previous);
    }

    #[inline(always)]
    fn note_edge(&mut self, user: InstId, value: Value) {
        if let Value::Block(target) = value
            && self.insts[user].op != Op::Phi
        {
            self.forget_flow(target);
        }
    }

    /// Makes the use before `id` lead to `forward`, and the use after it lead back to `backward`.
    #[inline]
    fn redirect_neighbours(&mut self, id: UseId, forward: Option<UseId>, backward: Option<UseId>) {
        let slot = self.operands[id];
        match slot.previous {
            Some(previous) => self.operands[previous].next = forward,
            None => {
                if let Some(head) = self.list_head(slot.user, slot.value.unpack()) {
                    *head = forward;
                }
            }
        }
        if let Some(next) = slot.next {
            self.operands[next].previous = backward;
        }
    }
}
