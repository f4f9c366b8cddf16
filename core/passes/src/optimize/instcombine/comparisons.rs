//! Rules for comparisons.

use dixel_ir::IntPredicate::{Eq, Ne};
use dixel_ir::{BinOp, CastOp, Flags, Op, TypeId, Value};

use super::Rule;
use super::site::{CONSTANT_TO_THE_RIGHT, Site, when};
use crate::shared::patterns::Patterns;

fn is_equality(s: &Site) -> Option<()> {
    when(matches!(s.op, Op::ICmp(Eq | Ne)))
}

/// A converted bool has two values, so comparing it with a constant gives the bool, its opposite or a constant.
const BOOL_IS_TESTED: Rule = ("a converted bool is tested directly", |s| {
    let conversion = s.x.as_inst().filter(|&inst| matches!(s[inst].op, Op::Cast(_)) && s.as_bits(s.y).is_some())?;
    let truth = Some(s.operand(conversion, 0)).filter(|&truth| s.type_of(truth) == TypeId::I1)?;
    let (cast, ty, op, y) = (s[conversion].op, s[conversion].ty, s.op, s.y);
    let mut outcome = |truth| {
        let truth = s.const_bool(truth);
        let converted = s.fold(cast, Flags::empty(), ty, &[truth])?;
        s.fold(op, Flags::empty(), TypeId::I1, &[converted, y])
    };
    let (if_true, if_false): (Value, Value) = (outcome(true)?, outcome(false)?);
    Some(s.builder().select(truth, if_true, if_false))
});

pub(super) static INTEGERS: &[Rule] = &[
    CONSTANT_TO_THE_RIGHT,
    BOOL_IS_TESTED,
    ("a bool that equals false is negated", |s| {
        is_equality(s)
            .filter(|()| s.type_of(s.x) == TypeId::I1 && s.int(s.y) == Some(-i64::from(s.op == Op::ICmp(Ne))))?;
        Some(s.make_int(BinOp::Xor, s.x, -1))
    }),
    ("the constant moves to the other side", |s| {
        is_equality(s).and(s.int(s.y))?;
        let undoing = [(BinOp::Add, BinOp::Sub), (BinOp::Xor, BinOp::Xor)];
        let (undo, (value, constant)) =
            undoing.into_iter().find_map(|(op, undo)| Some((undo, s.as_binary(s.sole(s.x)?, op)?)))?;
        s.int(constant)?;
        let moved = s.make(undo, s.y, constant);
        s.change(s.op, &[value, moved])
    }),
    ("a difference is zero if its operands are equal", |s| {
        is_equality(s).filter(|()| s.is_zero(s.y))?;
        let (a, b) = s.as_binary(s.x, BinOp::Sub).or(s.as_binary(s.x, BinOp::Xor))?;
        s.change(s.op, &[a, b])
    }),
    ("widened values are compared as they were", |s| {
        let Op::ICmp(predicate) = s.op else { return None };
        let cast = if predicate.is_signed() { CastOp::SExt } else { CastOp::ZExt };
        let (a, b) = (s.as_cast(s.x, cast)?, s.as_cast(s.y, cast)?);
        when(s.type_of(a) == s.type_of(b) && (s.width_of(a) > 1 || is_equality(s).is_some()))?;
        s.change(s.op, &[a, b])
    }),
    ("a masked bit is tested where it stands", |s| {
        is_equality(s).filter(|()| s.is_zero(s.y))?;
        let (shifted, mask) = s.as_binary_int(s.sole(s.x)?, BinOp::And)?;
        let (value, by) = s
            .as_binary_int(s.sole(shifted)?, BinOp::LShr)
            .filter(|&(_, by)| (0..s.width_of(s.x).into()).contains(&by))?;
        let masked = s.make_int(BinOp::And, value, mask << by);
        s.change(s.op, &[masked])
    }),
];

pub(super) static FLOATS: &[Rule] = &[
    CONSTANT_TO_THE_RIGHT,
    BOOL_IS_TESTED,
    ("negated values compare the other way round", |s| {
        let (Op::FCmp(predicate), a, y) = (s.op, s.as_negation(s.x)?, s.y) else { return None };
        let b = s.as_negation(y).or_else(|| s.float(y).is_some().then(|| s.builder().fneg(y)))?;
        s.change(Op::FCmp(predicate.swapped()), &[a, b])
    }),
    ("a difference has the sign of its comparison", |s| {
        let (a, b) = s.loose(s.sole(s.x)?, BinOp::FSub).filter(|_| s.float(s.y) == Some(0.0))?;
        s.change(s.op, &[a, b])
    }),
];
