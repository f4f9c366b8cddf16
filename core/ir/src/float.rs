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
    // Platforms differ only in their NaNs.
    match (from, to, f32::from_bits(bits as u32), f64::from_bits(bits)) {
        _ if from == to => bits,
        (TypeId::FLOAT, TypeId::DOUBLE, single, _) if !single.is_nan() => f64::from(single).to_bits(),
        (TypeId::DOUBLE, TypeId::FLOAT, _, double) if !double.is_nan() => (double as f32).to_bits().into(),
        _ => narrow(widen(bits, from), to),
    }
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
    // A double holds all of these numbers exactly. `rustc_apfloat`'s own conversion overflows a shift on tiny ones.
    let whole = f64::from_bits(convert(bits, ty, TypeId::DOUBLE)).trunc();
    let end = f64::from_bits(u64::from(1023 + width - u32::from(signed)) << 52);
    let start = if signed { -end } else { 0.0 };
    (start..end).contains(&whole).then_some(if signed { whole as i128 as u128 } else { whole as u128 })
}

pub(crate) fn from_int(magnitude: u128, negative: bool, ty: TypeId) -> u64 {
    let number = Quad::from_u128(magnitude).value;
    narrow(if negative { -number } else { number }, ty)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversion_to_an_integer_truncates_or_does_not_fit() {
        let int = |number: f64, width, signed| {
            to_int(number.to_bits(), TypeId::DOUBLE, width, signed).map(|bits| bits as i128)
        };
        for tiny in [1e-6, -1e-30, 5e-324, -0.9] {
            assert_eq!((int(tiny, 32, true), int(tiny, 32, false)), (Some(0), Some(0)), "{tiny}");
        }
        assert_eq!(
            [-129.0, -128.9, 127.9, 128.0].map(|number| int(number, 8, true)),
            [None, Some(-128), Some(127), None]
        );
        assert_eq!([-1.0, 255.9, 256.0, f64::NAN].map(|number| int(number, 8, false)), [None, Some(255), None, None]);
        assert_eq!(int(-(2f64.powi(127)), 128, true), Some(i128::MIN));
    }
}
