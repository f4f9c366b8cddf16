//! Instructions: making, placing, changing and erasing them.

use std::ops::Index;

use smallvec::SmallVec;

use super::names::Name;
use super::{Module, UseId};
use crate::intrinsics::Intrinsic;
use crate::store::{Linked, Links};
use crate::{
    AttachmentsId, BlockId, CallId, CallInfo, Constant, Diagnostic, Flags, FuncId, IndicesId, InstId, Op, Span,
    SyncScope, TypeId, Value, limits,
};

/// Where an instruction came from.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Stamp {
    /// The [`Module::stage`] that made it.
    pub stage: u16,
    /// The instruction that it was made from.
    pub origin: Option<InstId>,
    /// The source text of the parsed instruction that it descends from.
    pub span: Span,
}

/// An instruction, read as `module[id]` and changed through the module's methods.
#[derive(Clone)]
pub struct Inst {
    pub op: Op,
    pub ty: TypeId,
    pub flags: Flags,
    pub attachments: AttachmentsId,
    pub stamp: Stamp,
    /// `None` once it is erased.
    pub block: Option<BlockId>,
    pub(super) name: Name,
    pub(super) first_operand: u32,
    pub(super) operand_count: u32,
    pub(super) first_use: Option<UseId>,
    links: Links<InstId>,
}

impl Inst {
    /// Whether it is a binary operation on `i32` or `float`. Most instructions are, and few passes have work on them.
    #[inline]
    pub fn is_word_arithmetic(&self) -> bool {
        matches!(self.op, Op::Binary(_)) && matches!(self.ty, TypeId::I32 | TypeId::FLOAT)
    }
}

impl Linked<InstId> for Inst {
    fn links(&self) -> &Links<InstId> {
        &self.links
    }

    fn links_mut(&mut self) -> &mut Links<InstId> {
        &mut self.links
    }
}

/// A place for a new instruction.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Position {
    Before(InstId),
    End(BlockId),
}

impl Index<InstId> for Module {
    type Output = Inst;

    #[inline]
    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id]
    }
}

impl Index<CallId> for Module {
    type Output = CallInfo;

    fn index(&self, id: CallId) -> &CallInfo {
        &self.calls[id]
    }
}

impl Index<IndicesId> for Module {
    type Output = [u32];

    fn index(&self, id: IndicesId) -> &[u32] {
        &self.index_lists[id]
    }
}

/// Editing. Passes make instructions with a [`crate::Builder`].
impl Module {
    /// An instruction that is in no block yet, which also serves as a placeholder for a forward reference.
    #[inline]
    pub fn create_inst(&mut self, op: Op, ty: TypeId, flags: Flags, operands: &[Value], stamp: Stamp) -> InstId {
        let id = self.insts.push(Inst {
            op,
            ty,
            flags,
            attachments: AttachmentsId::EMPTY,
            stamp,
            block: None,
            name: Name::default(),
            first_operand: self.operands.len() as u32,
            operand_count: operands.len() as u32,
            first_use: None,
            links: Links::default(),
        });
        for &operand in operands {
            self.add_slot(id, operand);
        }
        id
    }

    /// Places a new instruction, or moves one within its function.
    #[inline]
    pub fn place(&mut self, inst: InstId, position: Position) {
        let (block, next) = match position {
            Position::Before(next) if next == inst => return,
            Position::Before(next) => (self.insts[next].block, Some(next)),
            Position::End(block) => (Some(block), None),
        };
        debug_assert!(block.is_some(), "placing before an erased instruction");
        self.unplace(inst);
        if let Some(block) = block {
            self.blocks[block].insts.insert(&mut self.insts, inst, next);
            if next.is_none() {
                self.forget_flow(block);
            }
        }
        self.insts[inst].block = block;
    }

    #[inline(always)]
    fn unplace(&mut self, inst: InstId) {
        if let Some(block) = self.insts[inst].block.take() {
            if self.next_inst(inst).is_none() {
                self.forget_flow(block);
            }
            self.blocks[block].insts.remove(&mut self.insts, inst);
        }
        self.revision += 1;
    }

    /// Removes an instruction and its operands. Whatever still uses it gets poison. Erasing twice is harmless.
    pub fn erase(&mut self, inst: InstId) {
        self.truncate_operands(inst, 0);
        if self.has_uses(inst) || self.is_wrapped(inst.into()) {
            let poison = self.poison(self.insts[inst].ty);
            self.replace_uses(inst, poison);
        }
        self.clear_name(inst.into());
        self.unplace(inst);
    }

    /// Replaces the instruction's uses with `value`, and erases it.
    pub fn replace_inst(&mut self, inst: InstId, value: impl Into<Value>) {
        self.replace_uses(inst, value);
        self.erase(inst);
    }

    /// The new operation must take the same operands, and a phi must stay a phi.
    #[inline]
    pub fn set_op(&mut self, inst: InstId, op: Op) {
        self.revision += u64::from(std::mem::replace(&mut self.insts[inst].op, op) != op);
    }

    pub fn set_type(&mut self, inst: InstId, ty: TypeId) {
        self.revision += u64::from(std::mem::replace(&mut self.insts[inst].ty, ty) != ty);
    }

    #[inline]
    pub fn set_flags(&mut self, inst: InstId, flags: Flags) {
        self.revision += u64::from(std::mem::replace(&mut self.insts[inst].flags, flags) != flags);
    }

    #[inline]
    pub fn set_attachments(&mut self, inst: InstId, list: AttachmentsId) {
        self.revision += u64::from(std::mem::replace(&mut self.insts[inst].attachments, list) != list);
    }

    pub fn set_span(&mut self, inst: InstId, span: Span) {
        self.insts[inst].stamp.span = span;
    }

    pub fn add_incoming(&mut self, phi: InstId, value: Value, block: BlockId) {
        self.push_operand(phi, value);
        self.push_operand(phi, block);
    }

    pub fn intern_call(&mut self, info: CallInfo) -> CallId {
        self.calls.intern(info)
    }

    pub fn intern_indices(&mut self, indices: &[u32]) -> IndicesId {
        self.index_lists.find(indices).unwrap_or_else(|| self.index_lists.intern(indices.into()))
    }

    /// The scope of `syncscope("name")`, or `None` if there are too many.
    pub fn sync_scope(&mut self, name: &str) -> Option<SyncScope> {
        let known = self.sync_scopes().position(|scope| scope == name);
        let scope = SyncScope(known.unwrap_or_else(|| self.sync_scopes().count()).try_into().ok()?);
        if known.is_none() {
            self.custom_sync_scopes.push(name.into());
        }
        Some(scope)
    }

    /// Fails if making `more` instructions would pass [`limits::INSTRUCTIONS`]. Expanding loops call it.
    pub fn check_growth(&self, more: u64) -> Result<(), Diagnostic> {
        if more.saturating_add(self.insts.len() as u64) > limits::INSTRUCTIONS as u64 {
            let limit = limits::INSTRUCTIONS;
            return Err(Diagnostic::error(format!("the module would grow past the limit of {limit} instructions")));
        }
        Ok(())
    }
}

/// Reading.
impl Module {
    /// Every instruction that was ever made, erased ones included, oldest first.
    pub fn inst_ids(&self) -> impl DoubleEndedIterator<Item = InstId> + use<> {
        self.insts.ids()
    }

    /// How many instructions were ever made.
    pub fn inst_capacity(&self) -> usize {
        self.insts.len()
    }

    #[inline]
    pub fn next_inst(&self, inst: InstId) -> Option<InstId> {
        self.insts[inst].links.next
    }

    #[inline]
    pub fn previous_inst(&self, inst: InstId) -> Option<InstId> {
        self.insts[inst].links.previous
    }

    pub fn sync_scopes(&self) -> impl Iterator<Item = &str> {
        ["singlethread", ""].into_iter().chain(self.custom_sync_scopes.iter().map(|name| &**name))
    }

    /// An error that points at the source of `value`.
    pub fn error_at(&self, value: impl Into<Value>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span_of(value))
    }

    /// The operation of an instruction or constant expression.
    #[inline]
    pub fn op_of(&self, value: Value) -> Option<Op> {
        match (value, self.constant(value)) {
            (Value::Inst(id), _) => Some(self.insts[id].op),
            (_, Some(Constant::Expr(expr))) => Some(expr.op),
            _ => None,
        }
    }

    /// The operands of an instruction or constant.
    pub fn operands_of(&self, value: Value) -> SmallVec<[Value; 8]> {
        match value {
            Value::Inst(id) => self.operand_list(id),
            _ => self.constant(value).map_or(&[][..], Constant::operands).into(),
        }
    }

    /// The flags of an instruction or constant expression.
    pub fn flags_of(&self, value: Value) -> Flags {
        match (value, self.constant(value)) {
            (Value::Inst(id), _) => self.insts[id].flags,
            (_, Some(Constant::Expr(expr))) => expr.flags,
            _ => Flags::empty(),
        }
    }

    #[inline]
    pub fn call_info(&self, inst: InstId) -> Option<&CallInfo> {
        match self.insts[inst].op {
            Op::Call(id) => Some(&self.calls[id]),
            _ => None,
        }
    }

    /// The function that a direct call calls.
    #[inline]
    pub fn callee(&self, inst: InstId) -> Option<FuncId> {
        matches!(self.insts[inst].op, Op::Call(_)).then(|| self.operands(inst).next_back()?.as_func())?
    }

    /// The intrinsic that the value is a call of.
    #[inline]
    pub fn called_intrinsic(&self, value: impl Into<Value>) -> Option<Intrinsic> {
        self.intrinsic(self.callee(value.into().as_inst()?)?)
    }

    /// A call's arguments, without the callee.
    pub fn call_args(&self, inst: InstId) -> SmallVec<[Value; 8]> {
        let mut args = self.operand_list(inst);
        args.pop();
        args
    }

    /// A phi's values, each with the block that it comes from.
    pub fn incoming(&self, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> {
        let mut operands = self.operands(phi);
        std::iter::from_fn(move || Some((operands.next()?, operands.next()?.as_block()?)))
    }

    /// Which operand of a load, store or atomic operation is its address.
    #[inline]
    pub fn pointer_operand_index(&self, inst: InstId) -> Option<usize> {
        match self.insts[inst].op {
            Op::Load { .. } | Op::CmpXchg { .. } | Op::AtomicRmw { .. } => Some(0),
            Op::Store { .. } => Some(1),
            _ => None,
        }
    }
}
