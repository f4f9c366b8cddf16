//! Floating-point literals, in the spellings of LLVM 21 and of later versions.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{BFloat, Double, Half, Single};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Half,
    BFloat,
    Single,
    Double,
}

impl Format {
    fn width(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    fn fraction_width(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::BFloat => 7,
            Self::Single => 23,
            Self::Double => 52,
        }
    }

    fn sign(self) -> u64 {
        1 << (self.width() - 1)
    }

    fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction_width())
    }

    fn quiet(self) -> u64 {
        1 << (self.fraction_width() - 1)
    }

    /// The bits of a literal without brackets, or `None` if it is no value of this format.
    pub fn bits_of(self, text: &str) -> Option<u64> {
        if let Some(digits) = text.strip_prefix("f0x") {
            return hexadecimal(digits).filter(|_| digits.len() == self.width() as usize / 4);
        }
        if let Some(digits) = text.strip_prefix(if self == Self::Half { "0xH" } else { "0xR" }) {
            return hexadecimal(digits).filter(|&bits| self.width() == 16 && bits <= 0xffff);
        }
        if let Some(bits) = text.strip_prefix("0x").and_then(hexadecimal) {
            return self.narrow(bits);
        }
        let (sign, magnitude) = self.split_sign(text);
        let bits = match magnitude {
            "inf" => self.infinity(),
            "qnan" => self.infinity() | self.quiet(),
            _ if magnitude.starts_with(|c: char| c.is_ascii_digit()) && magnitude.contains('.') => {
                self.round(magnitude)?
            }
            _ => return None,
        };
        Some(sign | bits)
    }

    /// The bits of `+nan(0x1)` or `-snan(0x1)`, given the parts before and inside the brackets.
    pub fn bits_of_nan(self, head: &str, payload: &str) -> Option<u64> {
        let payload = hexadecimal(payload.strip_prefix("0x")?).filter(|&payload| payload < self.quiet())?;
        match self.split_sign(head) {
            (sign, "nan") => Some(sign | self.infinity() | self.quiet() | payload),
            (sign, "snan") if payload != 0 => Some(sign | self.infinity() | payload),
            _ => None,
        }
    }

    fn split_sign(self, text: &str) -> (u64, &str) {
        match text.strip_prefix('-') {
            Some(magnitude) => (self.sign(), magnitude),
            None => (0, text.strip_prefix('+').unwrap_or(text)),
        }
    }

    /// The value nearest to a decimal or hexadecimal fraction.
    fn round(self, text: &str) -> Option<u64> {
        fn exactly<F: Float>(text: &str) -> Option<u64> {
            // The time that this takes grows with the square of the length.
            let value: F = Some(text).filter(|text| text.len() < 128)?.parse().ok()?;
            Some(value.to_bits() as u64)
        }
        match self {
            Self::Half => exactly::<Half>(text),
            Self::BFloat => exactly::<BFloat>(text),
            Self::Single => text.parse::<f32>().ok().map(|v| v.to_bits().into()).or_else(|| exactly::<Single>(text)),
            Self::Double => text.parse::<f64>().ok().map(f64::to_bits).or_else(|| exactly::<Double>(text)),
        }
    }

    /// The bits of the value that equals a `double`, keeping the payload of a NaN.
    fn narrow(self, double: u64) -> Option<u64> {
        if self == Self::Double {
            return Some(double);
        }
        let sign = (double >> 63) * self.sign();
        let exponent = (double >> 52 & 0x7ff) as i32;
        let fraction = double & ((1 << 52) - 1);
        let dropped = 52 - self.fraction_width();
        let bias = (1 << (self.width() - self.fraction_width() - 2)) - 1;
        let (head, tail, shift) = match exponent - 1023 + bias {
            _ if double << 1 == 0 => (0, 0, 0),
            _ if exponent == 0x7ff => (self.infinity(), fraction, dropped),
            biased if biased > 2 * bias => return None,
            biased @ 1.. => ((biased as u64) << self.fraction_width(), fraction, dropped),
            biased => (0, fraction | 1 << 52, dropped + 1 + biased.unsigned_abs()),
        };
        (tail.trailing_zeros() >= shift).then(|| sign | head | tail >> shift)
    }
}

fn hexadecimal(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}

#[cfg(test)]
mod tests {
    use super::Format::*;

    #[test]
    fn doubles_narrow_only_when_exact() {
        for value in [0.0f32, -0.0, 0.1, -1e-45, f32::MAX, f32::MIN_POSITIVE, f32::NEG_INFINITY] {
            let text = format!("0x{:016X}", f64::from(value).to_bits());
            assert_eq!(Single.bits_of(&text), Some(value.to_bits().into()), "{text}");
        }
        assert_eq!(Single.bits_of("0x7FF4000000000000"), Some(0x7fa0_0000));
        assert_eq!(Half.bits_of("0x3E70000000000000"), Some(1));
        for inexact in ["0x3FB999999999999A", "0x47F0000000000000", "0x3690000000000000", "0x0000000000000001"] {
            assert_eq!(Single.bits_of(inexact), None, "{inexact}");
        }
    }

    #[test]
    fn newer_spellings_are_read() {
        assert_eq!(Half.bits_of("1.000980e+00"), Some(0x3c01));
        assert_eq!(Half.bits_of("-inf"), Some(0xfc00));
        assert_eq!(Single.bits_of("f0x3F666666"), Some(0x3f66_6666));
        assert_eq!(Single.bits_of("0x1.8p+1"), Some(3f32.to_bits().into()));
        assert_eq!(Single.bits_of_nan("-nan", "0x3FFFFF"), Some(0xffff_ffff));
        assert_eq!(Double.bits_of("f0x3F666666"), None);
        assert_eq!(Double.bits_of("1"), None);
    }
}
