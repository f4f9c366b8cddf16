//! Rules for intrinsics.

use dixel_ir::Intrinsic::{self, *};
use dixel_ir::{BinOp, Flags, Value};
use smallvec::SmallVec;

use super::Rule;
use super::site::{Site, when};
use crate::shared::patterns::Patterns;

fn called(s: &Site) -> Option<Intrinsic> {
    s.called_intrinsic(s.inst)
}

fn is_fast(s: &Site) -> Option<()> {
    when(s.flags.contains(Flags::FAST))
}

pub(super) static RULES: &[Rule] = &[
    ("the constant goes to the right", |s| {
        let is_symmetric =
            matches!(called(s)?, Minnum | Maxnum | Smin | Smax | Umin | Umax | Fmuladd | DxImad | DxUmad);
        when(is_symmetric && s.x.is_constant() && !s.y.is_constant())?;
        s.change(s.op, &[s.y, s.x])
    }),
    ("the sign does not matter", |s| {
        let value = s.as_negation(s.x).filter(|_| matches!(called(s), Some(Fabs | Cos)))?;
        s.change(s.op, &[value])
    }),
    ("a clamp between 0 and 1 saturates", |s| {
        let (inner, bounds) = match called(s)? {
            Minnum => (Maxnum, [0.0, 1.0]),
            Maxnum => is_fast(s).map(|()| (Minnum, [1.0, 0.0]))?,
            _ => return None,
        };
        let inner = s.as_call(s.x, inner)?;
        when([s.float(s.operand(inner, 1))?, s.float(s.y)?] == bounds)?;
        Some(s.call(DxSaturate, &[s.operand(inner, 0)]))
    }),
    ("saturating clamps already", |s| {
        when(called(s)? == DxSaturate)?;
        let inner =
            s.as_call(s.x, Maxnum).filter(|&inner| s.float(s.operand(inner, 1)).is_some_and(|low| low <= 0.0))?;
        s.change(s.op, &[s.operand(inner, 0)])
    }),
    ("a saturated value is within the bound", |s| {
        let bound = s.as_call(s.x, DxSaturate).and(s.float(s.y))?;
        (called(s)? == Maxnum && bound <= 0.0 || called(s)? == Minnum && bound >= 1.0).then_some(s.x)
    }),
    ("two constants combine", |s| {
        let intrinsic = called(s).filter(|called| matches!(called, Minnum | Maxnum | Smin | Smax | Umin | Umax))?;
        let (inner, ty) = (s.as_call(s.x, intrinsic)?, s.ty);
        let bounds = [s.operand(inner, 1), s.y];
        let both = s.fold_call(intrinsic, ty, &bounds)?;
        s.change(s.op, &[s.operand(inner, 0), both])
    }),
    ("a multiply-add with a constant needs only one of its halves", |s| {
        let (multiply, add) = match called(s)? {
            Fmuladd => is_fast(s).map(|()| (BinOp::FMul, BinOp::FAdd))?,
            DxImad | DxUmad => (BinOp::Mul, BinOp::Add),
            _ => return None,
        };
        let addend = s.operand(s.inst, 2);
        let is_one = s.float(s.y) == Some(1.0) || s.int(s.y) == Some(1);
        when(is_one || s.is_zero(addend) || s.x.is_constant() && s.y.is_constant())?;
        let product = s.make(multiply, s.x, s.y);
        Some(s.make(add, product, addend))
    }),
    ("a dot product drops the lanes that are zero", |s| {
        when(matches!(called(s)?, DxDot2 | DxDot3 | DxDot4)).and(is_fast(s))?;
        let args = s.call_args(s.inst);
        let (left, right) = args.split_at(args.len() / 2);
        let counts = |&(&a, &b): &(&Value, &Value)| s.float(a) != Some(0.0) && s.float(b) != Some(0.0);
        let (a, b): (SmallVec<[Value; 8]>, SmallVec<[Value; 4]>) =
            left.iter().zip(right).filter(counts).map(|(&a, &b)| (a, b)).unzip();
        let ty = s.ty;
        Some(match a.len() {
            count if count == left.len() => return None,
            0 => s.const_zero(ty),
            1 => s.make(BinOp::FMul, a[0], b[0]),
            count => s.call([DxDot2, DxDot3][count - 2], &[&a[..], &b].concat()),
        })
    }),
];
