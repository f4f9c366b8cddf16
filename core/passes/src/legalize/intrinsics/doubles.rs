//! Functions that DXIL has for floats but not for doubles.

use dixel_ir::Intrinsic::*;
use dixel_ir::TypeId;

use super::Overload;
use super::floats::{convert, copy_sign, is_infinite, magnitude, scale_by_power_of_two, split_exponent};
use crate::shared::emit::{Fields, Rule, Site, Val};

pub fn rule(overload: Overload) -> Option<Rule> {
    Some(Rule::Value(match overload.intrinsic {
        _ if overload.scalar != TypeId::DOUBLE => return None,
        _ if loses_precision(overload) => through_floats,
        Roundeven => |site| round_to_even(site.arg(0)),
        Floor => |site| floor(site.arg(0)),
        Ceil => |site| -floor(-site.arg(0)),
        Trunc => |site| copy_sign(floor(magnitude(site.arg(0))), site.arg(0)),
        DxFrac => |site| site.arg(0) - floor(site.arg(0)),
        Sqrt => |site| square_root(site.arg(0)),
        DxRsqrt => |site| site.arg(0).constant(1.0) / square_root(site.arg(0)),
        DxIsnan => |site| site.arg(0).is_nan(),
        DxIsinf => |site| is_infinite(site.arg(0)),
        _ => return None,
    }))
}

pub fn loses_precision(overload: Overload) -> bool {
    let is_transcendental = matches!(
        overload.intrinsic,
        Sin | Cos
            | Tan
            | Asin
            | Acos
            | Atan
            | Atan2
            | Sinh
            | Cosh
            | Tanh
            | Exp
            | Exp2
            | Exp10
            | Log
            | Log2
            | Log10
            | Pow
    );
    is_transcendental && overload.scalar == TypeId::DOUBLE
}

fn through_floats<'m>(site: &'m Site<'m>) -> Val<'m> {
    site.keep_fast_math();
    let count = if site.is_call_of(&[Atan2, Pow]) { 2 } else { 1 };
    let args: Fields = (0..count).map(|index| convert(site.arg(index), TypeId::FLOAT)).collect();
    convert(args[0].apply(site.called, &args[1..]), TypeId::DOUBLE)
}

/// From 2^52 up every double is whole, so adding that much rounds the fraction away.
fn round_to_even(x: Val) -> Val {
    const WHOLE: f64 = (1u64 << 52) as f64;
    let size = magnitude(x);
    x.or_if(size.less(WHOLE), copy_sign(size + WHOLE - WHOLE, x))
}

fn floor(x: Val) -> Val {
    let nearest = round_to_even(x);
    nearest.or_if(nearest.greater(x), nearest - 1.0)
}

/// Refines a float's estimate for the number's fraction. Each step doubles the good bits of the root and of half
/// its reciprocal, and the last correction, from the exact remainder, rounds correctly.
fn square_root<'m>(x: Val<'m>) -> Val<'m> {
    let fma = |a: Val<'m>, b, c| a.apply(Fma, &[b, c]);
    let (fraction, exponent) = split_exponent(x);
    let square = fraction.or_if((exponent & 1).differs(0), fraction * 2.0);
    let estimate = convert(convert(square, TypeId::FLOAT).apply(DxRsqrt, &[]), TypeId::DOUBLE);
    let (mut root, mut half_reciprocal) = (square * estimate, estimate * 0.5);
    for _ in 0..3 {
        let error = fma(-root, half_reciprocal, x.constant(0.5));
        (root, half_reciprocal) = (fma(root, error, root), fma(half_reciprocal, error, half_reciprocal));
    }
    let root = fma(fma(-root, root, square), half_reciprocal, root);
    scale_by_power_of_two(root, exponent.ashr(1)).or_if(x.equals(0) | x.equals(f64::INFINITY), x)
}
