//! The formats of a buffer's values, and their spelling as text.

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::Double;

use super::Packed;
use crate::scalar::{Float, half_toward_zero, sign_extend};

/// How a buffer's bytes divide into values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Hex(u8),
    UInt(u8),
    Int(u8),
    Float(Float),
    /// An integer that stands for a float from 0 to 1.
    UNorm(u8),
    /// An integer that stands for a float from -1 to 1.
    SNorm(u8),
    /// As `UNorm(8)`, with sRGB's curve on the first three channels.
    Srgb,
    /// Four bytes, as in HLSL.
    Bool,
    /// One value holds all the channels of an element.
    Packed(Packed),
}

const NAMES: [(&str, Format); 32] = [
    ("Hex8", Format::Hex(8)),
    ("Hex16", Format::Hex(16)),
    ("Hex32", Format::Hex(32)),
    ("Hex64", Format::Hex(64)),
    ("UInt8", Format::UInt(8)),
    ("UInt16", Format::UInt(16)),
    ("UInt32", Format::UInt(32)),
    ("UInt64", Format::UInt(64)),
    ("Int8", Format::Int(8)),
    ("Int16", Format::Int(16)),
    ("Int32", Format::Int(32)),
    ("Int64", Format::Int(64)),
    ("Float16", Format::Float(Float::Half)),
    ("Float32", Format::Float(Float::Single)),
    ("Float64", Format::Float(Float::Double)),
    ("UNorm8", Format::UNorm(8)),
    ("UNorm16", Format::UNorm(16)),
    ("SNorm8", Format::SNorm(8)),
    ("SNorm16", Format::SNorm(16)),
    ("SRGB8", Format::Srgb),
    ("Bool", Format::Bool),
    ("Depth32", Format::Float(Float::Single)),
    ("R11G11B10_FLOAT", Format::Packed(Packed::R11G11B10_FLOAT)),
    ("R10G10B10A2_UNORM", Format::Packed(Packed::R10G10B10A2_UNORM)),
    ("R10G10B10A2_UINT", Format::Packed(Packed::R10G10B10A2_UINT)),
    ("R9G9B9E5_SHAREDEXP", Format::Packed(Packed::R9G9B9E5_SHAREDEXP)),
    ("B8G8R8A8_UNORM", Format::Packed(Packed::B8G8R8A8_UNORM)),
    ("B8G8R8A8_UNORM_SRGB", Format::Packed(Packed::B8G8R8A8_UNORM_SRGB)),
    ("B5G6R5_UNORM", Format::Packed(Packed::B5G6R5_UNORM)),
    ("B5G5R5A1_UNORM", Format::Packed(Packed::B5G5R5A1_UNORM)),
    ("B4G4R4A4_UNORM", Format::Packed(Packed::B4G4R4A4_UNORM)),
    ("D24_UNORM_S8_UINT", Format::Packed(Packed::D24_UNORM_S8_UINT)),
];

impl Format {
    pub fn named() -> &'static [(&'static str, Format)] {
        &NAMES
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(_, format)| *format == self).map_or("Hex8", |(name, _)| name)
    }

    pub fn bits(self) -> u8 {
        match self {
            Self::Hex(bits) | Self::UInt(bits) | Self::Int(bits) | Self::UNorm(bits) | Self::SNorm(bits) => bits,
            Self::Srgb => 8,
            Self::Float(float) => float.bits(),
            Self::Bool => 32,
            Self::Packed(packed) => packed.bits(),
        }
    }

    pub fn bytes(self) -> usize {
        usize::from(self.bits() / 8)
    }

    pub fn is_normalized(self) -> bool {
        matches!(self, Self::UNorm(_) | Self::SNorm(_) | Self::Srgb)
    }

    /// Whether a shader sees floats in it.
    pub fn holds_floats(self) -> bool {
        self.is_normalized()
            || matches!(self, Self::Float(_))
            || matches!(self, Self::Packed(packed) if packed.holds_floats())
    }

    pub fn in_channel(self, channel: usize) -> Self {
        if self == Self::Srgb && channel == 3 { Self::UNorm(8) } else { self }
    }

    /// The number that a value stands for.
    pub fn number(self, bits: u64) -> f64 {
        match self {
            Self::Float(float) => float.decode(bits),
            Self::Int(width) => sign_extend(bits.into(), width) as f64,
            Self::UNorm(width) => bits as f64 / f64::from((1u32 << width) - 1),
            Self::SNorm(width) => (Self::Int(width).number(bits) / f64::from((1u32 << (width - 1)) - 1)).max(-1.0),
            Self::Srgb => match bits as f64 / 255.0 {
                dark if dark <= 0.04045 => dark / 12.92,
                bright => libm::pow((bright + 0.055) / 1.055, 2.4),
            },
            Self::Hex(_) | Self::UInt(_) | Self::Bool | Self::Packed(_) => bits as f64,
        }
    }

    /// The value that comes nearest to a number. In a normalized format, a NaN becomes 0.
    pub fn quantize(self, number: f64) -> u64 {
        let whole = match self {
            Self::Float(float) => return float.encode(number),
            Self::UNorm(width) => number.clamp(0.0, 1.0) * f64::from((1u32 << width) - 1),
            Self::SNorm(width) => number.clamp(-1.0, 1.0) * f64::from((1u32 << (width - 1)) - 1),
            Self::Srgb if number <= 0.0031308 => return Self::UNorm(8).quantize(number * 12.92),
            Self::Srgb => return Self::UNorm(8).quantize(1.055 * libm::pow(number, 1.0 / 2.4) - 0.055),
            _ => number,
        };
        (whole + 0.5f64.copysign(whole)) as i64 as u64 & (u64::MAX >> (64 - self.bits()))
    }

    /// The value that a store leaves for a number: clamped, and for a half rounded toward zero.
    pub fn stored(self, number: f64) -> u64 {
        let end = |bits: u8| libm::scalbn(1.0, bits.into());
        match self {
            Self::Float(Float::Half) => half_toward_zero(number),
            Self::Int(width) => self.quantize(number.clamp(-end(width - 1), end(width - 1) - 1.0)),
            Self::UInt(width) => self.quantize(number.clamp(0.0, end(width) - 1.0)),
            _ => self.quantize(number),
        }
    }

    /// The channels of an element. Those that it lacks are 0, 0, 0, 1.
    pub fn read_element(self, bytes: &[u8]) -> [f64; 4] {
        let mut numbers = [0.0, 0.0, 0.0, 1.0];
        for (channel, bits) in self.values(bytes).take(4).enumerate() {
            if let Self::Packed(packed) = self {
                return packed.unpack(bits);
            }
            numbers[channel] = self.in_channel(channel).number(bits);
        }
        numbers
    }

    /// Stores as many of the channels as the element has.
    pub fn write_element(self, bytes: &mut [u8], numbers: [f64; 4]) {
        for (channel, (value, number)) in bytes.chunks_mut(self.bytes()).zip(numbers).enumerate() {
            let bits = if let Self::Packed(packed) = self {
                packed.pack(numbers)
            } else {
                self.in_channel(channel).stored(number)
            };
            value.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
        }
    }

    /// The bits of a value as a pipeline spells it. An integer given for a `Float16` or a normalized format is its bit pattern.
    pub fn parse(self, text: &str) -> Option<u64> {
        match (self, text) {
            (Self::Bool, "true" | "True") => Some(1),
            (Self::Bool, "false" | "False") => Some(0),
            (Self::Float(Float::Half), _) => {
                let pattern = parse_integer(text).and_then(|bits| u16::try_from(bits).ok()).filter(|_| text != "-0");
                pattern.map(u64::from).or_else(|| parse_float(text).map(|value| Float::Half.encode(value)))
            }
            _ if self.is_normalized() && text.contains('.') => parse_float(text).map(|value| self.quantize(value)),
            (Self::Float(float), _) => parse_float(text).map(|value| float.encode(value)),
            _ => {
                let range = -(1i128 << (self.bits() - 1))..1 << self.bits();
                let value = parse_integer(text).filter(|value| range.contains(value))?;
                Some(value as u64 & (u64::MAX >> (64 - self.bits())))
            }
        }
    }

    /// Spells a value so that `parse` gives it back, apart from the payload of a NaN.
    pub fn show(self, bits: u64) -> String {
        match self {
            Self::Hex(width) => format!("0x{bits:0digits$X}", digits = usize::from(width / 4)),
            Self::Packed(packed) => Self::Hex(packed.bits()).show(bits),
            Self::UInt(_) | Self::UNorm(_) | Self::Srgb | Self::Bool => bits.to_string(),
            Self::Int(width) | Self::SNorm(width) => sign_extend(bits.into(), width).to_string(),
            Self::Float(float) => show_float(float, bits),
        }
    }

    /// Spells two different values so that they read differently.
    pub fn show_both(self, a: u64, b: u64) -> (String, String) {
        let format = if self.show(a) == self.show(b) { Self::Hex(self.bits()) } else { self };
        (format.show(a), format.show(b))
    }

    /// The values in `bytes`. A last value that is cut short is padded with zeros.
    pub fn values(self, bytes: &[u8]) -> impl Iterator<Item = u64> {
        bytes.chunks(self.bytes()).map(|chunk| chunk.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    pub fn append(self, bits: u64, bytes: &mut Vec<u8>) {
        bytes.extend(bits.to_le_bytes().into_iter().take(self.bytes()));
    }
}

fn show_float(float: Float, bits: u64) -> String {
    match float {
        _ if float.decode(bits).is_nan() => "NaN".to_owned(),
        Float::Double => format!("{:?}", f64::from_bits(bits)),
        Float::Single => format!("{:?}", f32::from_bits(bits as u32)),
        Float::Half => {
            let value = float.decode(bits);
            let rounded = (0..5).filter_map(|digits| format!("{value:.digits$e}").parse().ok());
            format!("{:?}", rounded.into_iter().find(|&short| float.encode(short) == bits).unwrap_or(value))
        }
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    text.strip_prefix('-').map_or((false, text.strip_prefix('+').unwrap_or(text)), |rest| (true, rest))
}

/// Reads an integer as C spells it.
pub fn parse_integer(text: &str) -> Option<i128> {
    let (negative, digits) = split_sign(text);
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', b'o', ..] => (8, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
    Some(if negative { -value } else { value })
}

/// Reads a number as C's `strtod` does, and YAML's `.inf` and `.nan`.
pub fn parse_float(text: &str) -> Option<f64> {
    let (negative, digits) = split_sign(text);
    let magnitude = match digits.as_bytes() {
        [b'-' | b'+', ..] => return None,
        [b'0', b'x' | b'X', ..] => {
            let exponent = if digits.contains(['p', 'P']) { "" } else { "p0" };
            f64::from_bits(format!("{digits}{exponent}").parse::<Double>().ok()?.to_bits() as u64)
        }
        [b'.', b'i' | b'I' | b'n' | b'N', ..] => digits[1..].parse().ok()?,
        _ => digits.parse().ok()?,
    };
    Some(if negative { -magnitude } else { magnitude })
}
