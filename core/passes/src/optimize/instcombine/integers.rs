//! Rules for arithmetic on integers.

use dixel_ir::BinOp::{self, *};
use dixel_ir::analysis::known_bits::low_bits;
use dixel_ir::{CastOp, Flags, IntPredicate, Op, TypeId, Value};

use super::Rule;
use super::site::{CONSTANT_TO_THE_RIGHT, Site, when};
use crate::shared::patterns::Patterns;

pub(super) fn rules(op: BinOp) -> &'static [Rule] {
    match op {
        Add => ADDITIONS,
        Sub => SUBTRACTIONS,
        Mul => MULTIPLICATIONS,
        Shl | LShr | AShr => SHIFTS,
        And | Or | Xor => LOGIC,
        _ => DIVISIONS,
    }
}

const CONSTANTS_COMBINE: Rule = ("two constants combine", |s| {
    let op = s.binary_op().filter(|_| s.int(s.y).is_some())?;
    let (value, first) = s.as_binary(s.x, op).filter(|&(_, first)| s.int(first).is_some())?;
    let both = s.make(op, first, s.y);
    Some(s.make(op, value, both))
});

/// `x * c` or `x << c`, as `x` and the factor.
fn as_scaled(s: &Site, value: Value) -> Option<(Value, i64)> {
    let shifted = || s.as_binary_int(value, Shl).filter(|&(_, by)| (0..s.width_of(value).into()).contains(&by));
    s.as_binary_int(value, Mul).or_else(|| shifted().map(|(inner, by)| (inner, 1 << by)))
}

/// `x + c`, also if it is spelled with `or`.
fn as_offset(s: &Site, value: Value) -> Option<(Value, i64)> {
    let disjoint = || s.as_binary_int(value, Or).filter(|&(inner, bits)| s.possible(inner) & bits as u64 == 0);
    s.as_binary_int(value, Add).or_else(disjoint)
}

const LIKE_TERMS: Rule = ("multiples of one value combine", |s| {
    let [(a, first), (b, second)] = [s.x, s.y].map(|side| as_scaled(s, side).unwrap_or((side, 1)));
    when(a == b)?;
    Some(s.make_int(
        Mul,
        a,
        if s.op == Op::Binary(Add) { first.wrapping_add(second) } else { first.wrapping_sub(second) },
    ))
});

const COMMON_FACTOR: Rule = ("a common factor is taken out", |s| {
    let op = s.binary_op()?;
    let outer = if matches!(op, Add | Sub) { [Mul, Shl] } else { [And, Shl] };
    outer.into_iter().find_map(|outer| {
        let ((a, first), (b, second)) = (s.as_binary(s.x, outer)?, s.as_binary(s.y, outer)?);
        when(first == second && s.has_one_use(s.x) && s.has_one_use(s.y))?;
        let inner = s.make(op, a, b);
        Some(s.make(outer, inner, first))
    })
});

const SCALES_COMBINE: Rule = ("two constant factors combine", |s| {
    let (inner, second) = as_scaled(s, s.inst.into())?;
    let (value, first) = as_scaled(s, inner)?;
    Some(s.make_int(Mul, value, first.wrapping_mul(second)))
});

const OFFSET_IS_SCALED: Rule = ("a constant is added after scaling", |s| {
    let (inner, factor) = as_scaled(s, s.inst.into())?;
    let (value, offset) = s.as_binary_int(s.sole(inner)?, Add)?;
    let scaled = s.make_int(Mul, value, factor);
    Some(s.make_int(Add, scaled, offset.wrapping_mul(factor)))
});

static ADDITIONS: &[Rule] = &[
    CONSTANT_TO_THE_RIGHT,
    ("two constants combine", |s| {
        let (second, (value, first)) = (s.int(s.y)?, as_offset(s, s.x)?);
        Some(s.make_int(Add, value, first.wrapping_add(second)))
    }),
    ("two constants combine", |s| {
        let (first, value) = s.as_binary(s.x, Sub).filter(|&(first, _)| first.is_constant() && s.y.is_constant())?;
        let both = s.make(Add, first, s.y);
        Some(s.make(Sub, both, value))
    }),
    ("adding a negation subtracts", |s| {
        s.either_way(|s, a, b| {
            let negated = s.as_negation(b)?;
            Some(s.make(Sub, a, negated))
        })
    }),
    LIKE_TERMS,
    COMMON_FACTOR,
];

static SUBTRACTIONS: &[Rule] = &[
    ("subtracting a constant adds its negation", |s| {
        let constant = s.int(s.y)?;
        Some(s.make_int(Add, s.x, constant.wrapping_neg()))
    }),
    ("subtracting a negation adds", |s| {
        let negated = s.as_negation(s.y)?;
        Some(s.make(Add, s.x, negated))
    }),
    ("two constants combine", |s| {
        let (value, offset) = s.as_binary(s.y, Add).filter(|&(_, offset)| offset.is_constant() && s.x.is_constant())?;
        let both = s.make(Sub, s.x, offset);
        Some(s.make(Sub, both, value))
    }),
    ("a negated difference swaps its operands", |s| {
        let (a, b) = s.as_binary(s.sole(s.y)?, Sub).filter(|_| s.is_zero(s.x))?;
        Some(s.make(Sub, b, a))
    }),
    ("a negated bool is sign-extended", |s| {
        let truth = s.as_cast(s.y, CastOp::ZExt).filter(|&truth| s.type_of(truth) == TypeId::I1 && s.is_zero(s.x))?;
        let ty = s.ty;
        Some(s.builder().cast(CastOp::SExt, truth, ty))
    }),
    LIKE_TERMS,
    COMMON_FACTOR,
];

fn exponent(s: &Site) -> Option<i64> {
    s.as_u64(s.y).filter(|number| number.is_power_of_two()).map(|number| number.trailing_zeros().into())
}

static MULTIPLICATIONS: &[Rule] = &[
    CONSTANT_TO_THE_RIGHT,
    SCALES_COMBINE,
    ("multiply by a power of two becomes a shift", |s| {
        let by = exponent(s)?;
        Some(s.make_int(Shl, s.x, by))
    }),
    ("multiply by -1 negates", |s| {
        when(s.int(s.y) == Some(-1))?;
        let ty = s.ty;
        let zero = s.const_zero(ty);
        Some(s.make(Sub, zero, s.x))
    }),
    OFFSET_IS_SCALED,
];

static DIVISIONS: &[Rule] = &[
    ("divide by a power of two becomes a shift", |s| {
        let by = exponent(s).filter(|_| s.op == Op::Binary(UDiv))?;
        Some(s.make_int(LShr, s.x, by))
    }),
    ("the remainder by a power of two becomes a mask", |s| {
        let by = exponent(s).filter(|_| s.op == Op::Binary(URem))?;
        Some(s.make_int(And, s.x, low_bits(by as u32) as i64))
    }),
    ("values that are never negative divide as unsigned", |s| {
        let unsigned = [(SDiv, UDiv), (SRem, URem)].into_iter().find(|&(signed, _)| s.op == Op::Binary(signed))?.1;
        when(s.is_never_negative(s.y) && s.is_never_negative(s.x))?;
        Some(s.make(unsigned, s.x, s.y))
    }),
];

fn shift_count(s: &Site, count: i64) -> Option<u32> {
    u32::try_from(count).ok().filter(|&count| count < s.width_of(s.x))
}

static SHIFTS: &[Rule] = &[
    SCALES_COMBINE,
    ("two shifts combine", |s| {
        let op = s.binary_op()?;
        let (value, first) = s.as_binary_int(s.x, op)?;
        let both = shift_count(s, (shift_count(s, first)? + shift_count(s, s.int(s.y)?)?).into())?;
        Some(s.make_int(op, value, both.into()))
    }),
    ("a shift there and back is a mask", |s| {
        let (by, all) = (shift_count(s, s.int(s.y)?)?, low_bits(s.width_of(s.x)));
        let (there, mask) = match s.binary_op()? {
            Shl => (s.as_binary(s.x, LShr).or(s.as_binary(s.x, AShr)), all << by),
            LShr => (s.as_binary(s.x, Shl), all >> by),
            _ => return None,
        };
        let (value, _) = there.filter(|&(_, count)| count == s.y)?;
        Some(s.make_int(And, value, mask as i64))
    }),
    ("a shift cancels a factor that cannot overflow", |s| {
        let (by, (value, factor)) = (shift_count(s, s.int(s.y)?)?, as_scaled(s, s.x)?);
        let fits = s.possible(value).checked_mul(factor as u64).is_some_and(|most| most <= low_bits(s.width_of(s.x)));
        when(s.op == Op::Binary(LShr) && factor > 0 && factor.trailing_zeros() >= by)?;
        when(fits || s.flags_of(s.x).contains(Flags::NUW))?;
        Some(s.make_int(Mul, value, factor >> by))
    }),
    ("the mask clears only bits that are shifted out", |s| {
        let (by, all, (value, mask)) =
            (shift_count(s, s.int(s.y)?)?, low_bits(s.width_of(s.x)), s.as_binary_int(s.x, And)?);
        let surviving = if s.op == Op::Binary(Shl) { all >> by } else { all << by & all };
        when(surviving & !(mask as u64) == 0)?;
        s.change(s.op, &[value])
    }),
    ("a value that is never negative shifts as unsigned", |s| {
        when(s.op == Op::Binary(AShr) && s.is_never_negative(s.x))?;
        Some(s.make(LShr, s.x, s.y))
    }),
    OFFSET_IS_SCALED,
];

static LOGIC: &[Rule] = &[
    CONSTANT_TO_THE_RIGHT,
    CONSTANTS_COMBINE,
    ("a negated comparison is the opposite one", |s| {
        when(s.ty == TypeId::I1 && s.as_not(s.inst.into()).is_some())?;
        s.inverted(s.x)
    }),
    ("the mask drops all that an operand adds", |s| {
        let (mask, inner) = (s.as_u64(s.y).filter(|_| s.op == Op::Binary(And))?, s.x.as_inst()?);
        let seen = match s[inner].op {
            Op::Binary(Or | Xor) => mask,
            Op::Binary(Add) => low_bits(64 - mask.leading_zeros()),
            _ => return None,
        };
        let dropped = (0..2).find(|&side| s.possible(s.operand(inner, side)) & seen == 0)?;
        s.change(s.op, &[s.operand(inner, 1 - dropped)])
    }),
    ("logic is done before widening", |s| {
        let (op, ty, a) = (s.binary_op()?, s.ty, s.as_cast(s.x, CastOp::ZExt)?);
        let narrow = s.type_of(a);
        let b = match s.as_u64(s.y) {
            Some(bits) if narrow == TypeId::I1 && bits == 1 && s.has_one_use(s.x) => s.const_bool(true),
            _ => s
                .as_cast(s.y, CastOp::ZExt)
                .filter(|&b| s.type_of(b) == narrow && s.sole(s.x).or(s.sole(s.y)).is_some())?,
        };
        let inner = s.make(op, a, b);
        Some(s.builder().cast(CastOp::ZExt, inner, ty))
    }),
    ("two tests for zero become one", |s| {
        let test = Op::ICmp(if s.op == Op::Binary(Or) { IntPredicate::Ne } else { IntPredicate::Eq });
        let tested = |side: Value| {
            let inst = s.sole(side)?.as_inst().filter(|&inst| s[inst].op == test)?;
            Some((s.operand(inst, 0), s.operand(inst, 1))).filter(|&(_, zero)| s.int(zero) == Some(0))
        };
        let ((a, zero), (b, other)) = (tested(s.x)?, tested(s.y)?);
        when(s.op != Op::Binary(Xor) && zero == other)?;
        let both = s.make(Or, a, b);
        Some(s.builder().build(test, TypeId::I1, &[both, zero]))
    }),
    ("De Morgan's law", |s| {
        let dual = [(And, Or), (Or, And)].into_iter().find(|&(op, _)| s.op == Op::Binary(op))?.1;
        let (a, b) = (s.as_not(s.sole(s.x)?)?, s.as_not(s.sole(s.y)?)?);
        let inner = s.make(dual, a, b);
        Some(s.make_int(Xor, inner, -1))
    }),
    COMMON_FACTOR,
];
