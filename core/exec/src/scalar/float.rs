//! The three float formats, with `f64` as the common currency.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Float {
    Half,
    Single,
    Double,
}

impl Float {
    pub fn of_width(bits: u8) -> Option<Self> {
        [Self::Half, Self::Single, Self::Double].into_iter().find(|float| float.bits() == bits)
    }

    pub fn bits(self) -> u8 {
        match self {
            Self::Half => 16,
            Self::Single => 32,
            Self::Double => 64,
        }
    }

    pub fn sign_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The gap between 1 and the next float.
    pub fn epsilon(self) -> f64 {
        match self {
            Self::Half => 1.0 / 1024.0,
            Self::Single => f32::EPSILON.into(),
            Self::Double => f64::EPSILON,
        }
    }

    pub fn least_normal(self) -> f64 {
        match self {
            Self::Half => 1.0 / 16384.0,
            Self::Single => f32::MIN_POSITIVE.into(),
            Self::Double => f64::MIN_POSITIVE,
        }
    }

    /// At least one unit in the last place of `value`, and less than two.
    pub fn ulp(self, value: f64) -> f64 {
        value.abs().max(self.least_normal()) * self.epsilon()
    }

    /// The bit that is set in a quiet NaN and clear in a signalling one.
    pub fn quiet_bit(self) -> u64 {
        (0.5 / self.epsilon()) as u64
    }

    pub fn decode(self, bits: u64) -> f64 {
        match self {
            Self::Half => decode_half(bits as u16),
            Self::Single => f32::from_bits(bits as u32).into(),
            Self::Double => f64::from_bits(bits),
        }
    }

    /// Rounds to nearest, ties to even. A NaN keeps only its sign.
    pub fn encode(self, value: f64) -> u64 {
        let sign = if value.is_sign_negative() { self.sign_bit() } else { 0 };
        match self {
            _ if value.is_nan() => sign | self.encode(f64::INFINITY) | self.quiet_bit(),
            Self::Half => sign | encode_half(value.abs()),
            Self::Single => (value as f32).to_bits().into(),
            Self::Double => value.to_bits(),
        }
    }
}

fn decode_half(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff);
    let magnitude = match i32::from(bits >> 10 & 0x1f) {
        0 => libm::scalbn(fraction, -24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        exponent => libm::scalbn(fraction + 1024.0, exponent - 25),
    };
    magnitude.copysign(if bits >> 15 == 1 { -1.0 } else { 1.0 })
}

fn encode_half(magnitude: f64) -> u64 {
    if magnitude >= 65520.0 {
        return 0x7c00;
    }
    let exponent = libm::ilogb(magnitude.max(Float::Half.least_normal()));
    // The significand's leading one, or a carry out of it, adds itself to the exponent field.
    (((exponent + 14) as u64) << 10) + libm::rint(libm::scalbn(magnitude, 10 - exponent)) as u64
}

pub fn half_toward_zero(value: f64) -> u64 {
    let nearest = Float::Half.encode(value);
    nearest - u64::from(Float::Half.decode(nearest).abs() > value.abs())
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::{Double, Half};
    use rustc_apfloat::{Float as _, FloatConvert};

    use super::Float;

    #[test]
    fn halves_round_as_apfloat_rounds_them() {
        for bits in 0..0x7c00 {
            let (low, high) = (Float::Half.decode(bits), Float::Half.decode(bits + 1).min(65536.0));
            let middle = (low + high) / 2.0;
            for value in [low, middle.next_down(), middle, -middle.next_up()] {
                let expected: Half = Double::from_bits(value.to_bits().into()).convert(&mut false).value;
                assert_eq!(u128::from(Float::Half.encode(value)), expected.to_bits(), "{value}");
            }
        }
    }
}
