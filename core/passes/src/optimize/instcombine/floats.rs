//! Rules for arithmetic on floats.

use dixel_ir::BinOp::{self, *};
use dixel_ir::{CastOp, Flags, Intrinsic, Op, TypeId, Value};

use super::Rule;
use super::site::{CONSTANT_TO_THE_RIGHT, Site, when};
use crate::shared::patterns::{Patterns, is_ordinary};

pub(super) fn rules(op: BinOp) -> &'static [Rule] {
    match op {
        FAdd => ADDITIONS,
        FSub => SUBTRACTIONS,
        FMul => MULTIPLICATIONS,
        FDiv => DIVISIONS,
        _ => &[],
    }
}

/// The result of an operation on two constants, unless it overflows or all but vanishes.
fn constant(s: &mut Site, op: BinOp, left: Value, right: Value) -> Option<Value> {
    s.float(left).and(s.float(right))?;
    let result = s.make(op, left, right);
    is_ordinary(s, op, result).then_some(result)
}

/// `x * c` as `x` and `c`.
fn as_scaled(s: &Site, value: Value) -> Option<(Value, Value)> {
    s.loose(value, FMul).filter(|&(_, factor)| factor.is_constant())
}

const NAN_SPREADS: Rule = ("arithmetic on a NaN gives a NaN", |s| {
    [s.x, s.y].into_iter().find(|&side| s.float(side).is_some_and(f64::is_nan))
});

const LIKE_TERMS: Rule = ("multiples of one value combine", |s| {
    let (op, ty) = (s.binary_op()?, s.ty);
    let [(a, first), (b, second)] =
        [s.x, s.y].map(|side| as_scaled(s, side).map_or((side, None), |(value, by)| (value, Some(by))));
    when(a == b && s.flags.contains(Flags::FAST))?;
    let one = s.const_float(ty, 1.0);
    let both = constant(s, op, first.unwrap_or(one), second.unwrap_or(one))?;
    Some(s.make(FMul, a, both))
});

const COMMON_FACTOR: Rule = ("a common factor is taken out", |s| {
    let (op, x, y) = (s.binary_op()?, s.sole(s.x)?, s.sole(s.y)?);
    if let (Some((a, first)), Some((b, second))) = (s.loose(x, FDiv), s.loose(y, FDiv)) {
        when(first == second)?;
        let sum = s.make(op, a, b);
        return Some(s.make(FDiv, sum, first));
    }
    let ((a, b), (c, d)) = (s.loose(x, FMul)?, s.loose(y, FMul)?);
    let (first, factor, second, _) =
        [(a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)].into_iter().find(|way| way.1 == way.3)?;
    let sum = s.make(op, first, second);
    Some(s.make(FMul, sum, factor))
});

static ADDITIONS: &[Rule] = &[
    NAN_SPREADS,
    CONSTANT_TO_THE_RIGHT,
    ("adding a negation subtracts", |s| {
        s.either_way(|s, a, b| {
            let negated = s.as_negation(b)?;
            Some(s.make(FSub, a, negated))
        })
    }),
    ("two constants combine", |s| {
        let (value, first) = s.loose(s.x, FAdd)?;
        let both = constant(s, FAdd, first, s.y)?;
        Some(s.make(FAdd, value, both))
    }),
    ("two constants combine", |s| {
        let (first, value) = s.loose(s.x, FSub)?;
        let both = constant(s, FAdd, first, s.y)?;
        Some(s.make(FSub, both, value))
    }),
    LIKE_TERMS,
    COMMON_FACTOR,
];

static SUBTRACTIONS: &[Rule] = &[
    NAN_SPREADS,
    ("subtracting from zero negates", |s| {
        let negated = s.as_negation(s.inst.into())?;
        Some(s.negate(negated))
    }),
    ("subtracting a constant adds its negation", |s| {
        s.float(s.y).filter(|number| !number.is_nan())?;
        let negated = s.negate(s.y);
        Some(s.make(FAdd, s.x, negated))
    }),
    ("subtracting a negation adds", |s| {
        let negated = s.as_negation(s.y)?;
        Some(s.make(FAdd, s.x, negated))
    }),
    ("two constants combine", |s| {
        let (value, offset) = s.loose(s.y, FAdd)?;
        let both = constant(s, FSub, s.x, offset)?;
        Some(s.make(FSub, both, value))
    }),
    ("two constants combine", |s| {
        let (offset, value) = s.loose(s.y, FSub)?;
        let both = constant(s, FSub, s.x, offset)?;
        Some(s.make(FAdd, value, both))
    }),
    LIKE_TERMS,
    COMMON_FACTOR,
];

pub(super) static NEGATIONS: &[Rule] = &[
    ("a negated difference swaps its operands", |s| {
        let (a, b) = s.loose(s.sole(s.x)?, FSub)?;
        Some(s.make(FSub, b, a))
    }),
    ("the constant takes the negation", |s| {
        let (op, (a, b)) = [FMul, FDiv, FAdd].into_iter().find_map(|op| Some((op, s.loose(s.sole(s.x)?, op)?)))?;
        let known = [b, a].into_iter().find(|&side| s.float(side).is_some())?;
        let negated = s.negate(known);
        Some(match op {
            FAdd => s.make(FSub, negated, if known == b { a } else { b }),
            _ if known == b => s.make(op, a, negated),
            _ => s.make(op, negated, b),
        })
    }),
];

const NEGATIONS_CANCEL: Rule = ("negations cancel", |s| {
    let op = s.binary_op()?;
    s.as_negation(s.x).or(s.as_negation(s.y))?;
    let (x, y) = (s.x, s.y);
    let mut negated = |side| s.as_negation(side).or_else(|| s.float(side).is_some().then(|| s.builder().fneg(side)));
    let (a, b) = (negated(x)?, negated(y)?);
    Some(s.make(op, a, b))
});

static MULTIPLICATIONS: &[Rule] = &[
    NAN_SPREADS,
    CONSTANT_TO_THE_RIGHT,
    NEGATIONS_CANCEL,
    ("multiply by -1 negates", |s| (s.float(s.y) == Some(-1.0)).then(|| s.negate(s.x))),
    ("two constants combine", |s| {
        let (value, first) = as_scaled(s, s.x)?;
        let both = constant(s, FMul, first, s.y)?;
        Some(s.make(FMul, value, both))
    }),
    ("two constants combine", |s| {
        let (first, value) = s.loose(s.sole(s.x)?, FDiv)?;
        let both = constant(s, FMul, first, s.y)?;
        Some(s.make(FDiv, both, value))
    }),
    ("a constant factor is spread over a scaled sum", |s| {
        let (scaled, offset) = s.loose(s.sole(s.x)?, FAdd)?;
        let (value, factor) = as_scaled(s, s.sole(scaled)?)?;
        let (factor, offset) = (constant(s, FMul, factor, s.y)?, constant(s, FMul, offset, s.y)?);
        let scaled = s.make(FMul, value, factor);
        Some(s.make(FAdd, scaled, offset))
    }),
    ("multiply by a reciprocal divides", |s| {
        s.either_way(|s, a, b| {
            let (_, divisor) = s.loose(s.sole(b)?, FDiv).filter(|&(one, _)| s.float(one) == Some(1.0))?;
            Some(s.make(FDiv, a, divisor))
        })
    }),
    ("a negation moves out of a product", |s| {
        s.either_way(|s, negated, factor| {
            let value = s.as_negation(s.sole(negated)?)?;
            let product = s.make(FMul, value, factor);
            Some(s.negate(product))
        })
    }),
    ("a square undoes a square root", |s| {
        let root = s.as_call(s.x, Intrinsic::Sqrt).filter(|_| s.x == s.y && s.flags.contains(Flags::FAST))?;
        Some(s.operand(root, 0))
    }),
    ("a square needs no absolute value", |s| {
        let value = s.operand(s.as_call(s.x, Intrinsic::Fabs).filter(|_| s.x == s.y)?, 0);
        s.change(s.op, &[value, value])
    }),
    ("multiply by 0 or 1 is a choice", |s| {
        when(s.flags.contains(Flags::FAST))?;
        s.either_way(|s, value, step| {
            let (step, ty) = (s.sole(step)?, s.ty);
            let converted = s.as_cast(step, CastOp::UiToFp).filter(|&truth| s.type_of(truth) == TypeId::I1);
            let (truth, factors) = match (converted, s.as_select(step)) {
                (Some(truth), _) => (truth, [1.0, 0.0]),
                (_, Some([truth, a, b])) => (truth, [s.float(a)?, s.float(b)?]),
                _ => return None,
            };
            when(factors == [1.0, 0.0] || factors == [0.0, 1.0])?;
            let zero = s.const_zero(ty);
            let [a, b] = factors.map(|factor| if factor == 0.0 { zero } else { value });
            Some(s.builder().select(truth, a, b))
        })
    }),
];

static DIVISIONS: &[Rule] = &[
    NAN_SPREADS,
    NEGATIONS_CANCEL,
    ("divide by a constant becomes a multiplication", |s| {
        let is_power_of_two = s.float(s.y)?.to_bits() << 12 == 0;
        when(is_power_of_two || s.flags.contains(Flags::ARCP))?;
        let ty = s.ty;
        let one = s.const_float(ty, 1.0);
        let reciprocal = constant(s, FDiv, one, s.y)?;
        Some(s.make(FMul, s.x, reciprocal))
    }),
    ("two constants combine", |s| {
        let (value, factor) = as_scaled(s, s.y)?;
        let both = constant(s, FDiv, s.x, factor)?;
        Some(s.make(FDiv, both, value))
    }),
    ("one over a square root is one operation", |s| {
        when(s.float(s.x) == Some(1.0) && s.flags.contains(Flags::FAST) && s.ty != TypeId::DOUBLE)?;
        let value = s.operand(s.as_call(s.sole(s.y)?, Intrinsic::Sqrt)?, 0);
        Some(s.call(Intrinsic::DxRsqrt, &[value]))
    }),
    ("divide by a reciprocal multiplies", |s| {
        let (_, factor) = s.loose(s.y, FDiv).filter(|&(one, _)| s.float(one) == Some(1.0))?;
        s.change(Op::Binary(FMul), &[s.x, factor])
    }),
];
