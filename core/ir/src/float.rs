//! Floating-point arithmetic on bit patterns, the same on every platform.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert};

use crate::{BinOp, TypeId};

/// Evaluates `$body` with `$format` standing for the format of `$ty`.
macro_rules! in_format {
    ($ty:expr, $format:ident => $body:expr) => {
        match $ty {
            TypeId::HALF => {
                type $format = Half;
                $body
            }
            TypeId::BFLOAT => {
                type $format = BFloat;
                $body
            }
            TypeId::FLOAT => {
                type $format = Single;
                $body
            }
            _ => {
                type $format = Double;
                $body
            }
        }
    };
}

/// Quad precision holds every narrower number exactly, and has so many more bits that rounding the
/// result of one basic operation twice gives the same as rounding it once.
fn widen(bits: u64, ty: TypeId) -> Quad {
    in_format!(ty, Format => Format::from_bits(bits.into()).convert(&mut false).value)
}

fn narrow(number: Quad, ty: TypeId) -> u64 {
    in_format!(ty, Format => FloatConvert::<Format>::convert(number, &mut false).value.to_bits() as u64)
}

/// Rounds to the nearest number of type `to`. A signalling NaN turns quiet.
pub fn convert(bits: u64, from: TypeId, to: TypeId) -> u64 {
    if from == to { bits } else { narrow(widen(bits, from), to) }
}

pub(crate) fn binary(op: BinOp, ty: TypeId, left: u64, right: u64) -> Option<u64> {
    let (left, right) = (widen(left, ty), widen(right, ty));
    let result = match op {
        BinOp::FAdd => left + right,
        BinOp::FSub => left - right,
        BinOp::FMul => left * right,
        BinOp::FDiv => left / right,
        BinOp::FRem => left % right,
        _ => return None,
    };
    Some(narrow(result.value, ty))
}

pub(crate) fn compare(ty: TypeId, left: u64, right: u64) -> Option<Ordering> {
    widen(left, ty).partial_cmp(&widen(right, ty))
}

/// Rounds towards zero; `None` if the result does not fit.
pub(crate) fn to_int(bits: u64, ty: TypeId, width: u32, signed: bool) -> Option<u128> {
    let (number, width) = (widen(bits, ty), width as usize);
    let result = if signed { number.to_i128(width).map(|int| int as u128) } else { number.to_u128(width) };
    (!result.status.contains(rustc_apfloat::Status::INVALID_OP)).then_some(result.value)
}

pub(crate) fn from_int(magnitude: u128, negative: bool, ty: TypeId) -> u64 {
    let number = Quad::from_u128(magnitude).value;
    narrow(if negative { -number } else { number }, ty)
}
