//! Instructions that allocate, address and access memory.

use super::instruction::Draft;
use super::{Parse, Parser};
use crate::{Align, Atomic, AtomicOrdering, Op, RmwOp, SyncScope, TypeId};

impl Parser<'_> {
    pub(super) fn alloca(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let allocated = self.data_type()?;
        let (mut count, mut align, mut space) = (None, None, 0);
        while self.eat_operand_comma() {
            if self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if self.token.is_word("addrspace") {
                space = self.address_space()?;
            } else if count.is_none() {
                count = Some(self.typed_value()?);
            } else {
                return self.expected("'align' or 'addrspace'");
            }
        }
        draft.operands.push(count.unwrap_or_else(|| self.module.const_i32(1)));
        let align = align.unwrap_or_else(|| Align::of(self.module.types.preferred_align(allocated)));
        Ok((Op::Alloca { allocated, align }, self.module.types.pointer(space)))
    }

    pub(super) fn gep(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let source = self.type_and_comma()?;
        self.operand(draft)?;
        while self.eat_operand_comma() {
            self.operand(draft)?;
        }
        let pointer = self.module.type_of(draft.operands[0]);
        // The verifier refuses anything else, which has no vector form.
        let is_pointer = self.module.types.is_pointer(self.module.types.scalar(pointer));
        Ok((Op::Gep { source }, if is_pointer { self.module.gep_type(&draft.operands) } else { pointer }))
    }

    pub(super) fn load(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let is_atomic = self.access_word("atomic", draft);
        let ty = self.type_and_comma()?;
        self.operand(draft)?;
        let atomic = if is_atomic { Some(self.atomic()?) } else { None };
        Ok((Op::Load { align: self.access_alignment(self.module.types.abi_align(ty))?, atomic }, ty))
    }

    pub(super) fn store(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let is_atomic = self.access_word("atomic", draft);
        let ty = self.operand(draft)?;
        self.next_operand(draft)?;
        let atomic = if is_atomic { Some(self.atomic()?) } else { None };
        Ok((Op::Store { align: self.access_alignment(self.module.types.abi_align(ty))?, atomic }, TypeId::VOID))
    }

    pub(super) fn fence(&mut self, _: &str, _: &mut Draft) -> Parse<(Op, TypeId)> {
        Ok((Op::Fence(self.atomic()?), TypeId::VOID))
    }

    pub(super) fn cmpxchg(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let weak = self.access_word("weak", draft);
        self.operand(draft)?;
        let ty = self.next_operand(draft)?;
        self.next_operand(draft)?;
        let (success, failure) = (self.atomic()?, self.ordering()?);
        let align = self.access_alignment(self.module.types.store_size(ty))?;
        Ok((Op::CmpXchg { align, success, failure, weak }, self.module.types.literal_struct(&[ty, TypeId::I1], false)))
    }

    pub(super) fn atomic_rmw(&mut self, _: &str, draft: &mut Draft) -> Parse<(Op, TypeId)> {
        let op = self.keyword("an atomic operation, such as 'add'", RmwOp::from_name)?;
        self.operand(draft)?;
        let ty = self.next_operand(draft)?;
        let atomic = self.atomic()?;
        Ok((Op::AtomicRmw { op, align: self.access_alignment(self.module.types.store_size(ty))?, atomic }, ty))
    }

    /// Takes a word that stands before `volatile`.
    fn access_word(&mut self, word: &str, draft: &mut Draft) -> bool {
        let found = self.eat_word(word);
        if found {
            draft.flags |= self.flags();
        }
        found
    }

    fn access_alignment(&mut self, default: u64) -> Parse<Align> {
        if !self.eat_operand_comma() {
            return Ok(Align::of(default));
        }
        self.expect_word("align")?;
        self.alignment()
    }

    fn atomic(&mut self) -> Parse<Atomic> {
        let word = self.token;
        let scope = if self.eat_word("syncscope") {
            let name = self.bracketed(Self::string)?;
            self.module.sync_scope(&name).map_or_else(|| self.refuse("too many kinds of", word), Ok)?
        } else {
            SyncScope::SYSTEM
        };
        Ok(Atomic { ordering: self.ordering()?, scope })
    }

    fn ordering(&mut self) -> Parse<AtomicOrdering> {
        self.keyword("an atomic ordering, such as 'monotonic'", AtomicOrdering::from_name)
    }
}
