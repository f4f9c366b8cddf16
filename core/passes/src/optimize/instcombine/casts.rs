//! Rules for conversions.

use dixel_ir::CastOp::{self, *};
use dixel_ir::analysis::known_bits::low_bits;
use dixel_ir::{BinOp, Op, TypeId, Value};

use super::Rule;
use super::site::{Site, when};
use crate::shared::patterns::Patterns;

/// The cast before this one, this one, and the number that they convert.
fn pair(s: &Site) -> Option<(CastOp, CastOp, Value)> {
    let (Op::Cast(first), Op::Cast(second)) = (s[s.x.as_inst()?].op, s.op) else { return None };
    let source = Some(s.operand(s.x.as_inst()?, 0)).filter(|&source| (1..=64).contains(&s.width_of(source)))?;
    Some((first, second, source))
}

/// Every whole number below two to this power is a number of the type.
fn precision(ty: TypeId) -> u32 {
    [(TypeId::HALF, 11), (TypeId::FLOAT, 24), (TypeId::DOUBLE, 53)]
        .into_iter()
        .find(|pair| pair.0 == ty)
        .map_or(0, |pair| pair.1)
}

pub(super) static RULES: &[Rule] = &[
    ("two casts become one", |s| {
        let ((first, second, source), ty) = (pair(s)?, s.ty);
        let narrows = s.width_of(s.inst.into()) < s.width_of(source);
        let both = match (first, second) {
            (ZExt, ZExt | SExt) => ZExt,
            (SExt, SExt) | (Trunc, Trunc) | (FpExt, FpExt) | (BitCast, BitCast) => first,
            (ZExt | SExt, Trunc) if narrows => Trunc,
            (ZExt | SExt, Trunc) => first,
            (ZExt, UiToFp | SiToFp) if ty != TypeId::DOUBLE => UiToFp,
            (SExt, SiToFp) if ty != TypeId::DOUBLE && s.width_of(source) > 1 => SiToFp,
            _ => return None,
        };
        Some(s.builder().cast(both, source, ty))
    }),
    ("narrowing and widening again is a mask", |s| {
        let (Trunc, ZExt, source) = pair(s)? else { return None };
        when(s.type_of(source) == s.ty)?;
        Some(s.make_int(BinOp::And, source, low_bits(s.width_of(s.x)) as i64))
    }),
    ("a small whole number survives being a float", |s| {
        let ((UiToFp | SiToFp, FpToUi | FpToSi, source), ty) = (pair(s)?, s.ty) else { return None };
        let is_bool = s.as_cast(s.x, UiToFp).is_some() && s.width_of(source) == 1;
        when(is_bool || s.is_never_negative(source) && s.possible(source) <= low_bits(precision(s.type_of(s.x))))?;
        Some(s.builder().resize(source, ty, false))
    }),
    ("the mask clears only bits that are cut off", |s| {
        let (value, mask) = s.as_binary_int(s.x, BinOp::And).filter(|_| s.op == Op::Cast(Trunc))?;
        when(low_bits(s.width_of(s.inst.into())) & !(mask as u64) == 0)?;
        s.change(s.op, &[value])
    }),
];
