//! Prints floating-point constants.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Double;

use crate::{TypeId, float};

/// The release of LLVM whose text is wanted.
#[derive(Clone, Copy)]
pub enum Dialect {
    /// Rounds to seven digits, as C's `%e` does.
    Llvm37,
    /// Cuts to six digits, and pads them with a zero.
    Llvm21,
}

/// Six decimals if they read back as the same number, or else the bits of the number as a double.
pub fn float_text(bits: u64, ty: TypeId, dialect: Dialect) -> String {
    const SINGLE_EXPONENT: u64 = 0xff << 23;
    let wide = match ty {
        TypeId::HALF => return format!("0xH{bits:04X}"),
        TypeId::BFLOAT => return format!("0xR{bits:04X}"),
        // Converting would quieten a signalling NaN.
        TypeId::FLOAT if bits & SINGLE_EXPONENT == SINGLE_EXPONENT => {
            bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29
        }
        _ => float::convert(bits, ty, TypeId::DOUBLE),
    };
    let number = f64::from_bits(wide);
    let decimal = match dialect {
        _ if !number.is_finite() => None,
        Dialect::Llvm21 => Some(format!("{:#no_padding$.6}", Double::from_bits(wide.into()), no_padding = 0)),
        Dialect::Llvm37 => format!("{number:.6e}")
            .split_once('e')
            .map(|(digits, exponent)| format!("{digits}e{:+03}", exponent.parse().unwrap_or(0))),
    };
    decimal.filter(|decimal| decimal.parse() == Ok(number)).unwrap_or_else(|| format!("0x{wide:X}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_decimal_only_if_exact() {
        for dialect in [Dialect::Llvm37, Dialect::Llvm21] {
            let single = |number: f32| float_text(number.to_bits().into(), TypeId::FLOAT, dialect);
            assert_eq!(single(1.5), "1.500000e+00");
            assert_eq!(single(-0.0), "-0.000000e+00");
            assert_eq!(single(1e10), "1.000000e+10");
            assert_eq!(single(0.1), "0x3FB99999A0000000");
            assert_eq!(single(f32::NEG_INFINITY), "0xFFF0000000000000");
            assert_eq!(float_text(0x7f80_0001, TypeId::FLOAT, dialect), "0x7FF0000020000000");
            assert_eq!(float_text(0.1f64.to_bits(), TypeId::DOUBLE, dialect), "1.000000e-01");
            assert_eq!(float_text(0x3c00, TypeId::HALF, dialect), "0xH3C00");
        }
    }

    #[test]
    fn only_the_old_dialect_has_a_seventh_digit() {
        let text = |dialect| float_text(1_234_567f64.to_bits(), TypeId::DOUBLE, dialect);
        assert_eq!([Dialect::Llvm37, Dialect::Llvm21].map(text), ["1.234567e+06", "0x4132D68700000000"]);
    }
}
