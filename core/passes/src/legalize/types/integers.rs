//! Holds an integer of an odd width in an `i32`, an `i64` or two, always with zeros above its own bits.

use dixel_ir::{BinOp, Builder, CastOp, Diagnostic, InstId, IntPredicate, Module, Op, Type, TypeId, Value};

use super::pairs::{self, Pair};
use super::split::{Parts, Scheme};
use crate::shared::bytes::{Upper, upper_bits};

pub(super) fn is_odd(module: &Module, ty: TypeId) -> bool {
    matches!(module.types[ty], Type::Int(bits) if !matches!(bits, 1 | 16 | 32 | 64))
}

/// Whether an instruction works on an odd integer, other than in a way that `dxil-legalize` gets right.
pub(super) fn is_illegal(module: &Module, inst: InstId) -> bool {
    let has_odd_operand = || module.operands(inst).any(|operand| is_odd(module, module.type_of(operand)));
    let is_odd = match module[inst].op {
        Op::Cast(_) | Op::ICmp(_) | Op::Switch | Op::Gep { .. } | Op::Alloca { .. } if has_odd_operand() => true,
        _ => is_odd(module, module[inst].ty),
    };
    is_odd && !keeps_sign_extension(module, inst)
}

/// Whether the instruction is part of a chain of `i8` operations that starts and ends at `i32`, and that
/// `dxil-legalize` widens as LLVM does: without cleaning any upper bits.
fn keeps_sign_extension(module: &Module, inst: InstId) -> bool {
    let is_plain = |ty| matches!(ty, TypeId::I1 | TypeId::I8 | TypeId::I32);
    let is_computed = |operand: Value| operand.as_inst().is_some();
    let numbers = || module.operands(inst).skip(usize::from(module[inst].op == Op::Select));
    let is_chained = |operand: Value| match module.type_of(operand) {
        TypeId::I8 => is_computed(operand) || module.as_bits(operand).is_some(),
        ty => ty == TypeId::I32,
    };
    upper_bits(module, inst, Upper::Sign) == Some(Upper::Sign)
        && is_plain(module[inst].ty)
        && numbers().all(is_chained)
        && !numbers().all(Value::is_constant)
}

/// An integer of any width, as the legal values that hold it.
#[derive(Clone, Copy)]
enum Held {
    One(Value),
    Two(Pair),
}

impl Held {
    fn of(parts: &[Value]) -> Self {
        match *parts {
            [low, high] => Self::Two(Pair { low, high }),
            _ => Self::One(parts[0]),
        }
    }

    fn parts(self) -> Vec<Value> {
        match self {
            Self::One(value) => vec![value],
            Self::Two(Pair { low, high }) => vec![low, high],
        }
    }

    fn low(self) -> Value {
        let (Self::One(low) | Self::Two(Pair { low, .. })) = self;
        low
    }

    /// Clears the bits from `bits` up.
    fn wrap(self, builder: &mut Builder, bits: u32) -> Self {
        self.map_top(builder, bits, |builder, top, spare| {
            let kept = width(builder, builder.type_of(top)) - spare;
            builder.binary_int(BinOp::And, top, ((1u64 << kept) - 1) as i64)
        })
    }

    /// Copies the bit below `bits` into all above it.
    fn spread_sign(self, builder: &mut Builder, bits: u32) -> Self {
        self.map_top(builder, bits, |builder, top, spare| {
            let raised = builder.binary_int(BinOp::Shl, top, spare.into());
            builder.binary_int(BinOp::AShr, raised, spare.into())
        })
    }

    fn extend(self, builder: &mut Builder, bits: u32, is_signed: bool) -> Self {
        if is_signed { self.spread_sign(builder, bits) } else { self }
    }

    /// Changes the highest part, given how many of its bits are not the integer's own, unless none are.
    fn map_top(self, builder: &mut Builder, bits: u32, change: fn(&mut Builder, Value, u32) -> Value) -> Self {
        match self {
            Self::One(value) if bits < width(builder, builder.type_of(value)) => {
                Self::One(change(builder, value, width(builder, builder.type_of(value)) - bits))
            }
            Self::Two(Pair { low, high }) if bits < 128 => {
                Self::Two(Pair { low, high: change(builder, high, 128 - bits) })
            }
            _ => self,
        }
    }

    /// Truncates or extends all its parts' bits into those that hold an integer of `bits` bits.
    fn resize(self, builder: &mut Builder, bits: u32, is_signed: bool) -> Self {
        match (self, holder(bits)) {
            (_, Some(ty)) => Self::One(builder.resize(self.low(), ty, is_signed)),
            (Self::One(value), None) => Self::Two(Pair::extending(builder, value, is_signed)),
            (Self::Two(_), None) => self,
        }
    }
}

/// The one type that holds an integer, if one is enough.
fn holder(bits: u32) -> Option<TypeId> {
    match bits {
        1 => Some(TypeId::I1),
        16 => Some(TypeId::I16),
        0..=32 => Some(TypeId::I32),
        33..=64 => Some(TypeId::I64),
        _ => None,
    }
}

fn width(module: &Module, ty: TypeId) -> u32 {
    module.types.scalar_bits(ty).unwrap_or(0)
}

pub(super) struct Integers;

impl Scheme for Integers {
    fn splits(&self, module: &Module, ty: TypeId) -> bool {
        is_odd(module, ty)
    }

    fn take_apart(&mut self, builder: &mut Builder, value: Value) -> Result<Vec<Value>, Diagnostic> {
        let ty = builder.type_of(value);
        // An undefined value's upper bits must be zeros too.
        let value = if builder.is_undefined(value) { builder.const_zero(ty) } else { value };
        Ok(match holder(width(builder, ty)) {
            Some(holder) => vec![builder.resize(value, holder, false)],
            None => [value, builder.binary_int(BinOp::LShr, value, 64)]
                .map(|it| builder.resize(it, TypeId::I64, false))
                .into(),
        })
    }

    fn assemble(&mut self, builder: &mut Builder, ty: TypeId, parts: &[Value]) -> Value {
        let low = builder.resize(parts[0], ty, false);
        parts.get(1).map_or(low, |&high| {
            let high = builder.resize(high, ty, false);
            let high = builder.binary_int(BinOp::Shl, high, 64);
            builder.binary(BinOp::Or, low, high)
        })
    }

    fn rewrites(&self, op: Op) -> bool {
        use Op::*;
        matches!(op, Binary(_) | Cast(_) | ICmp(_) | Freeze | Switch | Gep { .. } | Alloca { .. })
    }

    fn rewrite(
        &mut self,
        builder: &mut Builder,
        inst: InstId,
        operands: Vec<Parts>,
    ) -> Result<Option<Vec<Value>>, Diagnostic> {
        let operands: Vec<_> = operands.iter().map(|parts| Held::of(parts)).collect();
        let bits = width(builder, builder.type_of(builder.operand(inst, 0)));
        let result = match builder[inst].op {
            Op::Binary(op) => binary(builder, op, [operands[0], operands[1]], bits),
            Op::ICmp(predicate) => Held::One(compare(builder, predicate, [operands[0], operands[1]], bits)),
            Op::Cast(op) => cast(builder, op, operands[0], bits, builder[inst].ty),
            Op::Freeze => {
                let frozen = operands[0]
                    .parts()
                    .into_iter()
                    .map(|part| builder.build(Op::Freeze, builder.type_of(part), &[part]));
                Held::of(&frozen.collect::<Vec<_>>()).wrap(builder, bits)
            }
            op => {
                let values =
                    if op == Op::Switch { switch(builder, &operands) } else { indices(builder, inst, &operands) };
                builder.set_operands(inst, &values);
                return Ok(None);
            }
        };
        Ok(Some(result.parts()))
    }
}

fn binary(builder: &mut Builder, op: BinOp, [left, right]: [Held; 2], bits: u32) -> Held {
    use BinOp::*;
    let left = left.extend(builder, bits, matches!(op, SDiv | SRem | AShr));
    let right = right.extend(builder, bits, matches!(op, SDiv | SRem));
    let result = match (left, right) {
        (Held::Two(left), Held::Two(right)) => Held::Two(pairs::binary(builder, op, left, right, bits)),
        _ => Held::One(builder.binary(op, left.low(), right.low())),
    };
    if matches!(op, UDiv | URem | LShr | And | Or | Xor) { result } else { result.wrap(builder, bits) }
}

fn compare(builder: &mut Builder, predicate: IntPredicate, operands: [Held; 2], bits: u32) -> Value {
    match operands.map(|operand| operand.extend(builder, bits, predicate.is_signed())) {
        [Held::Two(left), Held::Two(right)] => pairs::compare(builder, predicate, left, right),
        [left, right] => builder.icmp(predicate, left.low(), right.low()),
    }
}

fn cast(builder: &mut Builder, op: CastOp, source: Held, source_bits: u32, to: TypeId) -> Held {
    let bits = width(builder, to);
    match op {
        CastOp::ZExt => source.resize(builder, bits, false),
        CastOp::Trunc => source.resize(builder, bits, false).wrap(builder, bits),
        CastOp::SExt => source.spread_sign(builder, source_bits).resize(builder, bits, true).wrap(builder, bits),
        CastOp::UiToFp | CastOp::SiToFp => Held::One(match source.extend(builder, source_bits, op == CastOp::SiToFp) {
            Held::One(value) => builder.cast(op, value, to),
            Held::Two(pair) => pairs::to_float(builder, pair, to, op == CastOp::SiToFp),
        }),
        CastOp::FpToUi | CastOp::FpToSi => match holder(bits) {
            Some(holder) => Held::One(builder.cast(op, source.low(), holder)),
            None => Held::Two(pairs::from_float(builder, source.low(), op == CastOp::FpToSi)),
        }
        .wrap(builder, bits),
        CastOp::PtrToInt => {
            let address = builder.cast(op, source.low(), TypeId::I64);
            Held::One(address).resize(builder, bits, false).wrap(builder, bits)
        }
        CastOp::IntToPtr => Held::One(builder.cast(op, source.low(), to)),
        // A bitcast, which is to the same type now that vectors are split.
        _ => source,
    }
}

/// A switch on two parts becomes one on the number of the case that matches.
fn switch(builder: &mut Builder, operands: &[Held]) -> Vec<Value> {
    let mut values: Vec<_> = operands.iter().map(|operand| operand.low()).collect();
    let Held::Two(condition) = operands[0] else { return values };
    values[0] = builder.const_i32(0);
    for (index, &operand) in operands.iter().enumerate().skip(1) {
        if let Held::Two(case) = operand {
            values[index] = builder.const_i32(index as u32 / 2);
            let matches = pairs::compare(builder, IntPredicate::Eq, condition, case);
            values[0] = builder.select(matches, values[index], values[0]);
        }
    }
    values
}

/// The operands of a GEP or alloca, with `i32` in place of odd integers.
fn indices(builder: &mut Builder, inst: InstId, operands: &[Held]) -> Vec<Value> {
    let is_signed = matches!(builder[inst].op, Op::Gep { .. });
    let old_operands = builder.operand_list(inst);
    let legalize = |(old, held): (Value, &Held)| match builder.type_of(old) {
        ty if is_odd(builder, ty) => {
            held.extend(builder, width(builder, ty), is_signed).resize(builder, 32, is_signed).low()
        }
        _ => old,
    };
    old_operands.into_iter().zip(operands).map(legalize).collect()
}
