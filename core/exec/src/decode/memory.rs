//! Addresses, loads, stores and atomics.

use dixel_ir::{Align, Intrinsic, Op, RmwOp, Type, TypeId, Value};
use smallvec::smallvec;

use super::{Decoder, Slots, malformed};
use crate::code::{Action, Home, LaneAction, Slot};
use crate::error::{Error, Result};
use crate::scalar::{IntOp, Kind, Pure, RealOp, Relation};

const BYTE: Kind = Kind::Int(8);
/// How many GEPs may lie between an access and the element of a resource that bounds it.
const LONGEST_CHAIN: usize = 16;

impl Decoder<'_> {
    pub fn memory_operation(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> Result<Slots> {
        match (op, operands) {
            (Op::Alloca { allocated, .. }, &[count]) => self.alloca(allocated, count),
            (Op::Gep { source }, &[base, ref indices @ ..]) => self.address(source, base, indices),
            (Op::Load { align, .. }, &[pointer]) => {
                let pointer = self.accessed(pointer, ty, align)?;
                self.load(pointer, ty)
            }
            (Op::Store { align, .. }, &[value, pointer]) => {
                let pointer = self.accessed(pointer, self.module.type_of(value), align)?;
                self.store(pointer, value)
            }
            (Op::AtomicRmw { op, align, .. }, &[pointer, value]) => {
                let (pointer, operand) = (self.accessed(pointer, ty, align)?, self.scalar(value)?);
                Ok(smallvec![self.update(pointer, op, self.kind(ty)?, operand)])
            }
            (Op::CmpXchg { align, .. }, &[pointer, expected, new]) => {
                let (kind, pointer) = (self.kind_of(new)?, self.accessed(pointer, self.module.type_of(new), align)?);
                let (expected, new) = (self.scalar(expected)?, self.scalar(new)?);
                let old = self.compare_exchange(pointer, kind, expected, new);
                Ok(smallvec![old, self.compare(Relation::EQUAL, kind, false, &[old, expected])])
            }
            _ => Err(Error::unsupported(&format!("`{}`", op.name()))),
        }
    }

    /// The pointer of an access. One that is computed may break the access's promises, and passes rely on those.
    fn accessed(&mut self, pointer: Value, ty: TypeId, align: Align) -> Result<Slot> {
        let (module, slot) = (self.module, self.scalar(pointer)?);
        let base =
            |&gep: &Value| module.operand_of(gep, 0).filter(|_| matches!(module.op_of(gep), Some(Op::Gep { .. })));
        let root = std::iter::successors(Some(pointer), base).take(LONGEST_CHAIN).last().unwrap_or(pointer);
        let grain = align.bytes().min(module.types.store_size(module.types.scalar(ty)).next_power_of_two()).min(8);
        if module.called_intrinsic(root) == Some(Intrinsic::DxResourceGetpointer) {
            let handle = module.operand_of(root, 0).and_then(|handle| module.types.as_target(module.type_of(handle)));
            let typed =
                handle.filter(|it| root != pointer && (it.name.contains("Typed") || it.name.contains("Texture")));
            if let Some(&element) = typed.and_then(|handle| handle.types.first()) {
                let end = (module.types.store_size(element) + 1).saturating_sub(module.types.store_size(ty));
                let (end, rest) = (self.number(end), self.int_with(IntOp::And, 32, slot, grain as u32 - 1));
                let (is_inside, is_aligned) =
                    (self.compare(Relation::LESS, Kind::WORD, false, &[slot, end]), self.equals(32, rest, 0));
                let is_lane = self.int(IntOp::And, 1, &[is_inside, is_aligned]);
                self.act(LaneAction::NoteLaneIndex, &[is_lane]);
            }
        } else if grain > 1 && self.known(slot).is_none() && !self.is_whole_element(pointer, ty) {
            let grain = self.number(grain);
            self.act(LaneAction::NoteAlignment, &[slot, grain]);
        }
        Ok(slot)
    }

    /// Whether it indexes a variable that is an array of `ty`, as each access in DXIL does.
    fn is_whole_element(&self, pointer: Value, ty: TypeId) -> bool {
        let module = self.module;
        let is_variable =
            |base: Value| base.as_global().is_some() || matches!(module.op_of(base), Some(Op::Alloca { .. }));
        matches!(module.op_of(pointer), Some(Op::Gep { source }) if matches!(module.types[source], Type::Array { element, .. } if element == ty))
            && module.operand_of(pointer, 0).is_some_and(is_variable)
    }

    fn alloca(&mut self, allocated: TypeId, count: Value) -> Result<Slots> {
        let count = self.module.as_u32(count).ok_or_else(|| Error::unsupported("an alloca of variable size"))?;
        let name = match self.source.map_or("", |inst| self.module.name(inst)) {
            "" => "an alloca".to_owned(),
            name => format!("%{name}"),
        };
        let size = self.size(allocated)?.saturating_mul(count);
        let pointer = self.allocate(name, self.source.map(Value::from), Home::Private, size)?;
        self.act(LaneAction::Forget, &[pointer]);
        Ok(smallvec![pointer])
    }

    /// Walks the indices one at a time, as the language reference defines `getelementptr`.
    fn address(&mut self, source: TypeId, base: Value, indices: &[Value]) -> Result<Slots> {
        let (mut pointers, mut ty) = (self.value(base)?, None);
        for &index in indices {
            let (mut steps, mut width) = (self.value(index)?, self.kind_of(index)?.bits());
            let (element, scale) = match ty.map(|ty| (ty, &self.module.types[ty])) {
                None => (source, self.extent(source).size),
                Some((_, &Type::Array { element, .. } | &Type::Vector { element, .. })) => {
                    (element, self.extent(element).size)
                }
                Some((record, _)) => {
                    let field = steps.first().and_then(|&slot| self.known(slot)).ok_or_else(malformed)?;
                    let (element, offset) = self.element(record, field.word().into())?;
                    (steps, width) = (smallvec![self.number(offset); steps.len()], 32);
                    (element, 1)
                }
            };
            let variable_step = steps.first().copied().filter(|&step| self.known(step).is_none());
            if *steps != [Slot::ZERO] {
                pointers = self.map(Pure::Offset { width, scale: scale as u32 }, &[pointers, steps])?;
            }
            if let (Some(array), Some(step), [pointer]) = (ty, variable_step, &mut pointers[..])
                && let Some(length) = self.checked_length(array)
            {
                let length = self.number(length);
                let is_inside = self.compare(Relation::LESS, Kind::Int(width), false, &[step, length]);
                *pointer = self.lane(LaneAction::CheckIndex, &[*pointer, is_inside]);
            }
            ty = Some(element);
        }
        Ok(pointers)
    }

    fn checked_length(&self, ty: TypeId) -> Option<u64> {
        let types = &self.module.types;
        let length = types.lanes(ty).map(u64::from).or_else(|| types.element_count(ty));
        length.filter(|&length| self.bounds_each_array && length > 0)
    }

    pub fn load_scalar(&mut self, pointer: Slot, offset: u32, kind: Kind) -> Slot {
        self.lane(LaneAction::Load { kind, offset }, &[pointer])
    }

    pub fn store_scalar(&mut self, pointer: Slot, offset: u32, kind: Kind, value: Slot) {
        self.effect(Action::Lane(LaneAction::Store { kind, offset }), &[pointer, value]);
    }

    pub fn load(&mut self, pointer: Slot, ty: TypeId) -> Result<Slots> {
        let mut slots = Slots::new();
        for piece in self.pieces(ty)?.iter() {
            self.spend(1)?;
            if piece.lanes == 1 {
                slots.push(self.load_scalar(pointer, piece.offset, piece.kind));
            } else {
                let bytes = 0..(piece.lanes * u32::from(piece.kind.bits())).div_ceil(8);
                let bytes: Slots = bytes.map(|byte| self.load_scalar(pointer, piece.offset + byte, BYTE)).collect();
                slots.extend(self.repack(&bytes, 8, piece.kind.bits(), piece.lanes as usize));
            }
        }
        Ok(slots)
    }

    /// What storing a value writes at each byte offset.
    pub fn stored_scalars(&mut self, ty: TypeId, mut slots: &[Slot]) -> Result<Vec<(u32, Kind, Slot)>> {
        let mut stored = Vec::new();
        for piece in self.pieces(ty)?.iter() {
            self.spend(1)?;
            match slots.split_off(..piece.lanes as usize).ok_or_else(malformed)? {
                &[slot] => stored.push((piece.offset, piece.kind, slot)),
                lanes => {
                    let width = piece.kind.bits();
                    let bytes = self.repack(lanes, width, 8, (lanes.len() * usize::from(width)).div_ceil(8));
                    stored.extend((piece.offset..).zip(bytes).map(|(offset, byte)| (offset, BYTE, byte)));
                }
            }
        }
        Ok(stored)
    }

    pub fn store(&mut self, pointer: Slot, value: Value) -> Result<Slots> {
        let slots = self.value(value)?;
        for (offset, kind, slot) in self.stored_scalars(self.module.type_of(value), &slots)? {
            self.store_scalar(pointer, offset, kind, slot);
        }
        Ok(Slots::new())
    }

    /// Replaces a value in memory by a function of it, and gives the old value.
    fn atomically(&mut self, pointer: Slot, kind: Kind, change: &dyn Fn(&mut Self, Slot) -> Slot) -> Slot {
        let start = self.code.steps.len();
        self.effect(Action::Serial(0), &[]);
        let old = self.load_scalar(pointer, 0, kind);
        let new = change(self, old);
        self.store_scalar(pointer, 0, kind, new);
        self.code.steps[start].action = Action::Serial((self.code.steps.len() - start - 1) as u32);
        old
    }

    pub fn compare_exchange(&mut self, pointer: Slot, kind: Kind, expected: Slot, new: Slot) -> Slot {
        self.atomically(pointer, kind, &|decoder, old| {
            let is_expected = decoder.compare(Relation::EQUAL, kind, false, &[old, expected]);
            decoder.select(is_expected, new, old)
        })
    }

    pub fn update(&mut self, pointer: Slot, op: RmwOp, kind: Kind, operand: Slot) -> Slot {
        self.atomically(pointer, kind, &|decoder, old| decoder.updated(op, kind, old, operand))
    }

    fn updated(&mut self, op: RmwOp, kind: Kind, old: Slot, operand: Slot) -> Slot {
        let (width, both) = (kind.bits(), [old, operand]);
        let pure = match op {
            RmwOp::Xchg => return operand,
            RmwOp::Add | RmwOp::FAdd => self.either(kind, IntOp::Add, RealOp::Add),
            RmwOp::Sub | RmwOp::FSub => self.either(kind, IntOp::Sub, RealOp::Sub),
            RmwOp::Max | RmwOp::UMax | RmwOp::FMax => self.either(kind, IntOp::Max(op == RmwOp::Max), RealOp::Max),
            RmwOp::Min | RmwOp::UMin | RmwOp::FMin => self.either(kind, IntOp::Min(op == RmwOp::Min), RealOp::Min),
            RmwOp::FMaximum => self.either(kind, IntOp::Max(true), RealOp::Maximum),
            RmwOp::FMinimum => self.either(kind, IntOp::Min(true), RealOp::Minimum),
            RmwOp::And => Pure::int(IntOp::And, width),
            RmwOp::Or => Pure::int(IntOp::Or, width),
            RmwOp::Xor => Pure::int(IntOp::Xor, width),
            RmwOp::USubSat => Pure::int(IntOp::SubSaturating(false), width),
            RmwOp::Nand => {
                let and = self.int(IntOp::And, width, &both);
                return self.not(width, and);
            }
            RmwOp::UIncWrap | RmwOp::USubCond => {
                let is_less = self.compare(Relation::LESS, kind, false, &both);
                let (below, above) = match op {
                    RmwOp::UIncWrap => (self.int_with(IntOp::Add, width, old, 1), Slot::ZERO),
                    _ => (old, self.int(IntOp::Sub, width, &both)),
                };
                return self.select(is_less, below, above);
            }
            RmwOp::UDecWrap => {
                let less_one = self.int_with(IntOp::Sub, width, old, 1);
                return self.int(IntOp::Min(false), width, &[less_one, operand]);
            }
        };
        self.pure(pure, &both)
    }
}
