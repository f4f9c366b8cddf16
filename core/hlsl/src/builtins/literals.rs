//! Calls whose arguments are literals, which have no type of their own.

use crate::tree::Constant::{self, Float, Integer};
use crate::types::Scalar;

/// The type that holds the literal integers. It is unsigned if it can be, unless it goes on into a result.
pub fn integer_type(constants: &[Option<Constant>], is_result: bool) -> Scalar {
    let integers = || {
        constants.iter().filter_map(|&constant| if let Some(Integer(value)) = constant { Some(value) } else { None })
    };
    let is_int = integers().all(|value| i32::try_from(value).is_ok());
    let is_uint = integers().all(|value| u32::try_from(value).is_ok());
    match (is_int, is_uint) {
        (true, _) if is_result || !is_uint => Scalar::Int,
        (_, true) => Scalar::Uint,
        _ if is_result || integers().any(i64::is_negative) => Scalar::Int64,
        _ => Scalar::Uint64,
    }
}

/// `sqrt(2.0)` is still a literal, so that it takes the precision of whatever it meets.
pub fn fold(name: &str, constants: &[Option<Constant>]) -> Option<Constant> {
    let float = |constant| match constant {
        Integer(value) => value as f64,
        Float(value) => value,
    };
    Some(match (name, constants) {
        ("max", &[Some(Integer(a)), Some(Integer(b))]) => Integer(a.max(b)),
        ("min", &[Some(Integer(a)), Some(Integer(b))]) => Integer(a.min(b)),
        ("clamp", &[Some(Integer(x)), Some(Integer(low)), Some(Integer(high))]) => Integer(x.max(low).min(high)),
        ("abs", &[Some(Integer(x))]) => Integer(x.wrapping_abs()),
        ("clamp", &[Some(x), Some(low), Some(high)]) => Float(float(x).max(float(low)).min(float(high))),
        (_, &[Some(x)]) => Float(unary(name)?(float(x))),
        (_, &[Some(a), Some(b)]) => Float(binary(name)?(float(a), float(b))),
        _ => return None,
    })
}

fn unary(name: &str) -> Option<fn(f64) -> f64> {
    Some(match name {
        "abs" => f64::abs,
        "sin" => libm::sin,
        "cos" => libm::cos,
        "tan" => libm::tan,
        "sinh" => libm::sinh,
        "cosh" => libm::cosh,
        "tanh" => libm::tanh,
        "asin" => libm::asin,
        "acos" => libm::acos,
        "atan" => libm::atan,
        "sqrt" => f64::sqrt,
        "rsqrt" => |x| x.sqrt().recip(),
        "rcp" => f64::recip,
        "exp" => libm::exp,
        "exp2" => libm::exp2,
        "log" => libm::log,
        "log2" => libm::log2,
        "log10" => libm::log10,
        "ceil" => f64::ceil,
        "floor" => f64::floor,
        "round" => f64::round_ties_even,
        "trunc" => f64::trunc,
        "frac" => |x| x - x.floor(),
        _ => return None,
    })
}

fn binary(name: &str) -> Option<fn(f64, f64) -> f64> {
    Some(match name {
        "max" => f64::max,
        "min" => f64::min,
        "pow" => libm::pow,
        "atan2" => libm::atan2,
        _ => return None,
    })
}
