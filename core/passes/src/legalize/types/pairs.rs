//! 128-bit arithmetic on pairs of `i64`. No step is poison unless the whole operation is.

use dixel_ir::BinOp::{self, *};
use dixel_ir::{Builder, CastOp, FloatPredicate, IntPredicate, TypeId, Value};

const TWO_TO_THE_64: f64 = (1u128 << 64) as f64;

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub low: Value,
    pub high: Value,
}

impl Pair {
    pub fn extending(builder: &mut Builder, value: Value, is_signed: bool) -> Self {
        let low = builder.resize(value, TypeId::I64, is_signed);
        Self { low, high: if is_signed { builder.binary_int(AShr, low, 63) } else { builder.const_zero(TypeId::I64) } }
    }

    fn constant(builder: &mut Builder, value: u128) -> Self {
        Self { low: builder.const_bits(TypeId::I64, value), high: builder.const_bits(TypeId::I64, value >> 64) }
    }

    fn select(builder: &mut Builder, condition: Value, if_true: Self, if_false: Self) -> Self {
        match builder.as_u64(condition) {
            Some(0) => if_false,
            Some(_) => if_true,
            None => Self {
                low: builder.select(condition, if_true.low, if_false.low),
                high: builder.select(condition, if_true.high, if_false.high),
            },
        }
    }

    fn is_negative(self, builder: &mut Builder) -> Value {
        compare_with(builder, IntPredicate::Slt, self.high, 0)
    }

    fn negate_if(self, builder: &mut Builder, condition: Value) -> Self {
        let zero = Self::constant(builder, 0);
        let negated = subtract(builder, zero, self);
        Self::select(builder, condition, negated, self)
    }

    fn shift_by(self, builder: &mut Builder, op: BinOp, amount: u32) -> Self {
        let amount = builder.const_int(TypeId::I64, amount.into());
        shift(builder, op, self, amount)
    }
}

fn compare_with(builder: &mut Builder, predicate: IntPredicate, value: Value, constant: i64) -> Value {
    let constant = builder.const_bits(TypeId::I64, constant as u128);
    builder.icmp(predicate, value, constant)
}

/// The operands of an unsigned division, or the magnitudes of those of a signed one, must fit `bits` bits.
pub(super) fn binary(builder: &mut Builder, op: BinOp, left: Pair, right: Pair, bits: u32) -> Pair {
    match op {
        Add => add(builder, left, right),
        Sub => subtract(builder, left, right),
        Mul => multiply(builder, left, right),
        Shl | LShr | AShr => shift(builder, op, left, right.low),
        UDiv => divide(builder, left, right, bits).0,
        URem => divide(builder, left, right, bits).1,
        SDiv | SRem => {
            let signs = [left, right].map(|operand| operand.is_negative(builder));
            let (left, right) = (left.negate_if(builder, signs[0]), right.negate_if(builder, signs[1]));
            let (quotient, remainder) = divide(builder, left, right, bits);
            let signs_differ = builder.binary(Xor, signs[0], signs[1]);
            if op == SDiv { quotient.negate_if(builder, signs_differ) } else { remainder.negate_if(builder, signs[0]) }
        }
        _ => Pair { low: builder.binary(op, left.low, right.low), high: builder.binary(op, left.high, right.high) },
    }
}

pub(super) fn compare(builder: &mut Builder, predicate: IntPredicate, left: Pair, right: Pair) -> Value {
    use IntPredicate::*;
    let unsigned = match predicate {
        Sgt => Ugt,
        Sge => Uge,
        Slt => Ult,
        Sle => Ule,
        other => other,
    };
    let low_decides = builder.icmp(Eq, left.high, right.high);
    let (low, high) = (builder.icmp(unsigned, left.low, right.low), builder.icmp(predicate, left.high, right.high));
    builder.select(low_decides, low, high)
}

fn add(builder: &mut Builder, left: Pair, right: Pair) -> Pair {
    let low = builder.binary(Add, left.low, right.low);
    let carry = builder.icmp(IntPredicate::Ult, low, left.low);
    Pair { low, high: with_carry(builder, Add, left.high, right.high, carry) }
}

fn subtract(builder: &mut Builder, left: Pair, right: Pair) -> Pair {
    let low = builder.binary(Sub, left.low, right.low);
    let borrow = builder.icmp(IntPredicate::Ult, left.low, right.low);
    Pair { low, high: with_carry(builder, Sub, left.high, right.high, borrow) }
}

fn with_carry(builder: &mut Builder, op: BinOp, left: Value, right: Value, carry: Value) -> Value {
    let (plain, carry) = (builder.binary(op, left, right), builder.resize(carry, TypeId::I64, false));
    builder.binary(op, plain, carry)
}

fn multiply(builder: &mut Builder, left: Pair, right: Pair) -> Pair {
    let halves = |builder: &mut Builder, value| {
        [builder.binary_int(And, value, 0xffff_ffff), builder.binary_int(LShr, value, 32)]
    };
    // A product of 32-bit halves, plus a half, still fits 64 bits.
    let product_plus = |builder: &mut Builder, a, b, addend| {
        let product = builder.binary(Mul, a, b);
        builder.binary(Add, product, addend)
    };
    let ([a0, a1], [b0, b1]) = (halves(builder, left.low), halves(builder, right.low));
    let lowest = builder.binary(Mul, a0, b0);
    let carry = builder.binary_int(LShr, lowest, 32);
    let first_middle = product_plus(builder, a1, b0, carry);
    let [kept, first_carry] = halves(builder, first_middle);
    let second_middle = product_plus(builder, a0, b1, kept);
    let second_carry = builder.binary_int(LShr, second_middle, 32);
    let carries = builder.binary(Add, first_carry, second_carry);
    let factors = [(a1, b1), (left.low, right.high), (left.high, right.low)];
    let high = factors.into_iter().fold(carries, |sum, (a, b)| product_plus(builder, a, b, sum));
    Pair { low: builder.binary(Mul, left.low, right.low), high }
}

fn shift(builder: &mut Builder, op: BinOp, value: Pair, amount: Value) -> Pair {
    // Bits leave the `source` half for the `target` half.
    let (source, target, along, against) =
        if op == Shl { (value.low, value.high, Shl, LShr) } else { (value.high, value.low, LShr, Shl) };
    let distance = builder.binary_int(And, amount, 63);
    let (moved_source, moved_target) = (builder.binary(op, source, distance), builder.binary(along, target, distance));
    // In two steps, as a shift by 64 is poison.
    let (first_step, rest) = (builder.binary_int(against, source, 1), builder.binary_int(Xor, distance, 63));
    let crossing = builder.binary(against, first_step, rest);
    let joined = builder.binary(Or, moved_target, crossing);
    let fill = if op == AShr { builder.binary_int(AShr, source, 63) } else { builder.const_zero(TypeId::I64) };
    let pair = |source, target| {
        if op == Shl { Pair { low: source, high: target } } else { Pair { low: target, high: source } }
    };
    let is_near = compare_with(builder, IntPredicate::Ult, amount, 64);
    Pair::select(builder, is_near, pair(moved_source, joined), pair(fill, moved_source))
}

/// The quotient and remainder, by long division.
fn divide(builder: &mut Builder, dividend: Pair, divisor: Pair, bits: u32) -> (Pair, Pair) {
    let halves = builder.as_bits(divisor.low).zip(builder.as_bits(divisor.high));
    if let Some(power) = halves.map(|(low, high)| high << 64 | low).filter(|divisor| divisor.is_power_of_two()) {
        let mask = Pair::constant(builder, power - 1);
        return (dividend.shift_by(builder, LShr, power.ilog2()), binary(builder, And, dividend, mask, bits));
    }
    let (mut quotient, mut remainder) = (Pair::constant(builder, 0), Pair::constant(builder, 0));
    for bit in (0..bits).rev() {
        let (source, target) =
            if bit < 64 { (dividend.low, &mut quotient.low) } else { (dividend.high, &mut quotient.high) };
        let lowered = builder.binary_int(LShr, source, (bit % 64).into());
        let next_bit = builder.binary_int(And, lowered, 1);
        remainder = add(builder, remainder, remainder);
        remainder.low = builder.binary(Or, remainder.low, next_bit);
        let (fits, reduced) =
            (compare(builder, IntPredicate::Uge, remainder, divisor), subtract(builder, remainder, divisor));
        remainder = Pair::select(builder, fits, reduced, remainder);
        let with_bit = builder.binary_int(Or, *target, 1 << (bit % 64));
        *target = builder.select(fits, with_bit, *target);
    }
    (quotient, remainder)
}

pub(super) fn to_float(builder: &mut Builder, value: Pair, ty: TypeId, is_signed: bool) -> Value {
    if is_signed {
        let is_negative = value.is_negative(builder);
        let magnitude = value.negate_if(builder, is_negative);
        let magnitude = to_float(builder, magnitude, ty, false);
        return negate_float_if(builder, magnitude, is_negative);
    }
    // Shifts the value into its low half. The lowest bit remembers any that were lost, so that it rounds as before.
    let (mut value, mut scale) = (value, builder.const_float(ty, 1.0));
    for step in [32, 16, 8, 4, 2, 1, 1] {
        let is_needed = compare_with(builder, IntPredicate::Uge, value.high, 1 << (step - 1));
        let lost = builder.binary_int(And, value.low, (1 << step) - 1);
        let is_inexact = compare_with(builder, IntPredicate::Ne, lost, 0);
        let (mut shifted, sticky) =
            (value.shift_by(builder, LShr, step), builder.resize(is_inexact, TypeId::I64, false));
        shifted.low = builder.binary(Or, shifted.low, sticky);
        value = Pair::select(builder, is_needed, shifted, value);
        let scaled = times(builder, scale, (1u64 << step) as f64);
        scale = builder.select(is_needed, scaled, scale);
    }
    let rounded = builder.cast(CastOp::UiToFp, value.low, ty);
    builder.binary(FMul, rounded, scale)
}

pub(super) fn from_float(builder: &mut Builder, value: Value, is_signed: bool) -> Pair {
    let value =
        if builder.type_of(value) == TypeId::HALF { builder.cast(CastOp::FpExt, value, TypeId::FLOAT) } else { value };
    let ty = builder.type_of(value);
    if is_signed {
        let zero = builder.const_zero(ty);
        let is_negative = builder.fcmp(FloatPredicate::Olt, value, zero);
        let magnitude = negate_float_if(builder, value, is_negative);
        return from_float(builder, magnitude, false).negate_if(builder, is_negative);
    }
    // Every step is exact: scaling is by a power of two, and the rest has fewer digits than the value.
    let scaled = times(builder, value, 1.0 / TWO_TO_THE_64);
    let high = builder.cast(CastOp::FpToUi, scaled, TypeId::I64);
    let whole = builder.cast(CastOp::UiToFp, high, ty);
    let taken = times(builder, whole, TWO_TO_THE_64);
    let rest = builder.binary(FSub, value, taken);
    Pair { low: builder.cast(CastOp::FpToUi, rest, TypeId::I64), high }
}

fn times(builder: &mut Builder, value: Value, factor: f64) -> Value {
    let ty = builder.type_of(value);
    let factor = builder.const_float(ty, factor);
    builder.binary(FMul, value, factor)
}

fn negate_float_if(builder: &mut Builder, value: Value, condition: Value) -> Value {
    let negated = builder.fneg(value);
    builder.select(condition, negated, value)
}
