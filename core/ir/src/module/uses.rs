//! Operands, and the use lists that run through them.
//!
//! As in LLVM a value's newest use comes first. The order shows in the output.

use smallvec::SmallVec;

use super::Module;
use crate::store::{Id, define_id};
use crate::value::PackedValue;
use crate::{InstId, Op, Value};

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

    /// A copy of the operands, to hold while editing.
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
        self.use_ids(value.into()).map(|id| {
            let user = self.operands[id].user;
            Use { user, index: id.index() - self.insts[user].first_operand as usize }
        })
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

    #[inline]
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
            self.operands[id] = Operand { value: value.into().pack(), user: inst, previous: None, next: None };
            self.link(id);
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
        let id = self.operands.push(Operand { value: value.pack(), user, previous: None, next: None });
        self.link(id);
    }

    #[inline]
    pub(super) fn set_slot(&mut self, id: UseId, value: Value) {
        self.unlink(id);
        self.operands[id].value = value.pack();
        self.link(id);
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

    #[inline]
    fn list_head(&mut self, slot: Operand) -> Option<&mut Option<UseId>> {
        Some(match slot.value.unpack() {
            Value::Inst(id) => &mut self.insts[id].first_use,
            Value::Arg(id) => &mut self.args[id].first_use,
            Value::Block(_) if self.insts[slot.user].op == Op::Phi => return None,
            Value::Block(id) => &mut self.blocks[id].first_use,
            Value::Const(id) if self.constants.facts[id].names_global => &mut self.constants.facts[id].first_use,
            Value::Global(id) => &mut self.globals[id].first_use,
            Value::Func(id) => &mut self.functions[id].first_use,
            Value::Const(_) | Value::Meta(_) => return None,
        })
    }

    #[inline]
    fn link(&mut self, id: UseId) {
        let next = self.list_head(self.operands[id]).and_then(|head| head.replace(id));
        (self.operands[id].previous, self.operands[id].next) = (None, next);
        if let Some(next) = next {
            self.operands[next].previous = Some(id);
        }
    }

    #[inline]
    fn unlink(&mut self, id: UseId) {
        self.redirect_neighbours(id, self.operands[id].next, self.operands[id].previous);
    }

    /// Makes the use before `id` lead to `forward`, and the use after it lead back to `backward`.
    #[inline]
    fn redirect_neighbours(&mut self, id: UseId, forward: Option<UseId>, backward: Option<UseId>) {
        let slot = self.operands[id];
        match slot.previous {
            Some(previous) => self.operands[previous].next = forward,
            None => {
                if let Some(head) = self.list_head(slot) {
                    *head = forward;
                }
            }
        }
        if let Some(next) = slot.next {
            self.operands[next].previous = backward;
        }
    }
}
