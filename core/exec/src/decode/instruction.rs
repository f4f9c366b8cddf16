//! The instructions that compute a value, which constant expressions share.

use dixel_ir::{BinOp, CastOp, Flags, IntPredicate, Op, POISON_LANE, TypeId, Value};
use smallvec::smallvec;

use super::{Decoder, Slots, malformed};
use crate::code::{LaneAction, Slot};
use crate::error::{Error, Result};
use crate::scalar::{IntOp, Kind, Leeway, Promises, Pure, RealOp, Relation, Scalar};

fn promises(flags: Flags) -> Promises {
    Promises {
        no_unsigned_wrap: flags.contains(Flags::NUW),
        no_signed_wrap: flags.contains(Flags::NSW),
        exact: flags.intersects(Flags::EXACT | Flags::DISJOINT | Flags::NNEG),
    }
}

fn binary(op: BinOp, kind: Kind, flags: Flags, leeway: Leeway) -> Result<Pure> {
    let int = |op| Ok(Pure::Int(op, kind.bits(), promises(flags)));
    let real = |op| Ok(Pure::Real(op, kind.float().ok_or_else(malformed)?, leeway));
    match op {
        BinOp::Add => int(IntOp::Add),
        BinOp::Sub => int(IntOp::Sub),
        BinOp::Mul => int(IntOp::Mul),
        BinOp::UDiv | BinOp::SDiv => int(IntOp::Div(op == BinOp::SDiv)),
        BinOp::URem | BinOp::SRem => int(IntOp::Rem(op == BinOp::SRem)),
        BinOp::Shl => int(IntOp::ShiftLeft),
        BinOp::LShr | BinOp::AShr => int(IntOp::ShiftRight(op == BinOp::AShr)),
        BinOp::And => int(IntOp::And),
        BinOp::Or => int(IntOp::Or),
        BinOp::Xor => int(IntOp::Xor),
        BinOp::FAdd => real(RealOp::Add),
        BinOp::FSub => real(RealOp::Sub),
        BinOp::FMul => real(RealOp::Mul),
        BinOp::FDiv => real(RealOp::Div),
        BinOp::FRem => real(RealOp::Rem),
    }
}

fn relation(predicate: IntPredicate) -> Relation {
    use IntPredicate::*;
    match predicate {
        Eq => Relation::EQUAL,
        Ne => Relation::UNEQUAL,
        Ugt | Sgt => Relation::GREATER,
        Uge | Sge => Relation::GREATER.or_equal(),
        Ult | Slt => Relation::LESS,
        Ule | Sle => Relation::LESS.or_equal(),
    }
}

impl Decoder<'_> {
    pub fn heed_flags(&mut self, flags: Flags) {
        self.leeway = Leeway {
            no_nans: flags.contains(Flags::NNAN),
            no_infinities: flags.contains(Flags::NINF),
            either_zero: flags.contains(Flags::NSZ),
            rounding: flags.intersects(Flags::REASSOC | Flags::ARCP | Flags::CONTRACT | Flags::AFN),
            regroups: flags.contains(Flags::REASSOC),
            ..self.leeway
        };
    }

    pub fn operation(&mut self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Result<Slots> {
        let module = self.module;
        let pure = match (op, operands) {
            (Op::FNeg, _) => Pure::Real(RealOp::Negate, self.kind(ty)?.float().ok_or_else(malformed)?, self.leeway),
            (Op::Binary(op), _) => binary(op, self.kind(ty)?, flags, self.leeway)?,
            (Op::ICmp(predicate), &[left, _]) => {
                let width = self.kind_of(left)?.bits();
                Pure::IntCompare { relation: relation(predicate), width, signed: predicate.is_signed() }
            }
            (Op::FCmp(predicate), &[left, _]) => {
                let float = self.kind_of(left)?.float().ok_or_else(malformed)?;
                Pure::RealCompare(Relation(predicate as u8), float, self.leeway)
            }
            (Op::Select, _) => Pure::Select,
            (Op::Freeze, _) => Pure::Freeze,
            (Op::Cast(op), &[value]) => return self.cast(op, flags, value, ty),
            (Op::ExtractElement, &[vector, index]) => return self.extract_element(vector, index),
            (Op::InsertElement, &[vector, element, index]) => return self.insert_element(vector, element, index),
            (Op::ShuffleVector(mask), &[first, second]) => return self.shuffle(first, second, &module[mask]),
            (Op::ExtractValue(path), &[aggregate]) => {
                let (slots, start) = (self.value(aggregate)?, self.first_scalar(aggregate, &module[path])?);
                let count = self.kinds(ty)?.len();
                return slots.get(start..start + count).map(Slots::from_slice).ok_or_else(malformed);
            }
            (Op::InsertValue(path), &[aggregate, element]) => {
                let (mut slots, start) = (self.value(aggregate)?, self.first_scalar(aggregate, &module[path])?);
                let part = self.value(element)?;
                slots.get_mut(start..start + part.len()).ok_or_else(malformed)?.copy_from_slice(&part);
                return Ok(slots);
            }
            (Op::Fence(_) | Op::DebugRecord(_), _) => return Ok(Slots::new()),
            _ => return self.memory_operation(op, ty, operands),
        };
        let operands = operands.iter().map(|&operand| self.value(operand)).collect::<Result<Vec<_>>>()?;
        self.map(pure, &operands)
    }

    fn cast(&mut self, op: CastOp, flags: Flags, value: Value, ty: TypeId) -> Result<Slots> {
        let (slots, from, to) = (self.value(value)?, self.kind_of(value)?, self.kind(ty)?);
        let signed = matches!(op, CastOp::SExt | CastOp::FpToSi | CastOp::SiToFp);
        let pure = match (op, from, to) {
            (CastOp::PtrToInt | CastOp::IntToPtr, ..) => return Err(Error::unsupported(&format!("`{}`", op.name()))),
            (CastOp::BitCast | CastOp::AddrSpaceCast, ..) => {
                let lanes = self.module.types.lanes(ty).unwrap_or(1);
                return Ok(self.repack(&slots, from.bits(), to.bits(), lanes as usize));
            }
            (_, Kind::Int(from), Kind::Int(to)) => Pure::Resize { from, to, signed, promises: promises(flags) },
            (_, Kind::Int(from), Kind::Float(to)) => Pure::ToReal { from, signed, to },
            (_, Kind::Float(from), Kind::Int(to)) => Pure::ToInt { from, to, signed, saturate: false },
            (_, Kind::Float(from), Kind::Float(to)) => Pure::RealResize { from, to },
        };
        self.map(pure, &[slots])
    }

    /// For each lane, whether `index` names it; and whether it names any.
    fn lane_tests(&mut self, index: Value, lanes: usize) -> Result<(Slots, Slot)> {
        let (slot, width) = (self.scalar(index)?, self.kind_of(index)?.bits());
        let count = self.number(lanes as u64);
        let is_inside = self.compare(Relation::LESS, Kind::Int(width), false, &[slot, count]);
        if self.known(is_inside).is_none() {
            self.act(LaneAction::NoteLaneIndex, &[is_inside]);
        }
        Ok(((0..lanes as u32).map(|lane| self.equals(width, slot, lane)).collect(), is_inside))
    }

    fn fixed_lane(&self, index: Value, lanes: &[Slot]) -> Option<usize> {
        self.module.as_u32(index).map(|lane| lane as usize).filter(|&lane| lane < lanes.len())
    }

    fn extract_element(&mut self, vector: Value, index: Value) -> Result<Slots> {
        let lanes = self.value(vector)?;
        if let Some(lane) = self.fixed_lane(index, &lanes) {
            return Ok(smallvec![lanes[lane]]);
        }
        let outside = self.constant(Scalar::poison(self.kind_of(vector)?.bits()));
        let (tests, _) = self.lane_tests(index, lanes.len())?;
        Ok(smallvec![tests.into_iter().zip(lanes).fold(outside, |rest, (test, lane)| self.select(test, lane, rest))])
    }

    fn insert_element(&mut self, vector: Value, element: Value, index: Value) -> Result<Slots> {
        let (mut lanes, element) = (self.value(vector)?, self.scalar(element)?);
        if let Some(lane) = self.fixed_lane(index, &lanes) {
            lanes[lane] = element;
            return Ok(lanes);
        }
        let (tests, is_inside) = self.lane_tests(index, lanes.len())?;
        let outside = self.constant(Scalar::poison(self.kind_of(vector)?.bits()));
        self.each(&[tests, lanes], &|decoder, [test, old, _]| {
            let new = decoder.select(test, element, old);
            decoder.select(is_inside, new, outside)
        })
    }

    fn shuffle(&mut self, first: Value, second: Value, mask: &[u32]) -> Result<Slots> {
        let mut lanes = self.value(first)?;
        lanes.extend(self.value(second)?);
        self.spend(mask.len() as u64)?;
        let width = self.kind_of(first)?.bits();
        let pick = |&lane: &u32| match lane {
            POISON_LANE => Ok(self.constant(Scalar::poison(width))),
            _ => lanes.get(lane as usize).copied().ok_or_else(malformed),
        };
        mask.iter().map(pick).collect()
    }

    /// How many of an aggregate's scalars come before the element at `path`.
    fn first_scalar(&mut self, aggregate: Value, path: &[u32]) -> Result<usize> {
        let (mut ty, mut start) = (self.module.type_of(aggregate), 0);
        for &index in path {
            self.spend(index.into())?;
            for earlier in 0..index {
                let element = self.element(ty, earlier.into())?.0;
                start += self.kinds(element)?.len();
            }
            ty = self.element(ty, index.into())?.0;
        }
        Ok(start)
    }
}
