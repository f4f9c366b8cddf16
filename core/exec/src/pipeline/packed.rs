//! The formats whose channels share one word.

use super::Format;
use crate::scalar::{Float, half_toward_zero};

/// How the bits of a channel stand for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Coding {
    UNorm,
    UInt,
    Srgb,
    /// A half without its sign and its lowest bits.
    SmallFloat,
    /// A significand for the exponent in the word's top five bits.
    SharedExponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packed {
    coding: Coding,
    /// The first bit and the width of red, green, blue and alpha. A channel that is absent has no bits.
    fields: [(u8, u8); 4],
}

const ABSENT: (u8, u8) = (0, 0);
const TEN_BITS: [(u8, u8); 4] = [(0, 10), (10, 10), (20, 10), (30, 2)];
const BLUE_FIRST: [(u8, u8); 4] = [(16, 8), (8, 8), (0, 8), (24, 8)];

/// A shared exponent's place, and what is taken from it to scale a significand.
const EXPONENT_SHIFT: u32 = 27;
const EXPONENT_BIAS: i32 = 15 + 9;
const GREATEST_SHARED: f64 = 511.0 * 128.0;

impl Packed {
    pub const R11G11B10_FLOAT: Self = Self::new(Coding::SmallFloat, [(0, 11), (11, 11), (22, 10), ABSENT]);
    pub const R10G10B10A2_UNORM: Self = Self::new(Coding::UNorm, TEN_BITS);
    pub const R10G10B10A2_UINT: Self = Self::new(Coding::UInt, TEN_BITS);
    pub const R9G9B9E5_SHAREDEXP: Self = Self::new(Coding::SharedExponent, [(0, 9), (9, 9), (18, 9), ABSENT]);
    pub const B8G8R8A8_UNORM: Self = Self::new(Coding::UNorm, BLUE_FIRST);
    pub const B8G8R8A8_UNORM_SRGB: Self = Self::new(Coding::Srgb, BLUE_FIRST);
    pub const B5G6R5_UNORM: Self = Self::new(Coding::UNorm, [(11, 5), (5, 6), (0, 5), ABSENT]);
    pub const B5G5R5A1_UNORM: Self = Self::new(Coding::UNorm, [(10, 5), (5, 5), (0, 5), (15, 1)]);
    pub const B4G4R4A4_UNORM: Self = Self::new(Coding::UNorm, [(8, 4), (4, 4), (0, 4), (12, 4)]);
    /// As a shader sees it, without the stencil.
    pub const D24_UNORM_S8_UINT: Self = Self::new(Coding::UNorm, [(0, 24), ABSENT, ABSENT, ABSENT]);

    const fn new(coding: Coding, fields: [(u8, u8); 4]) -> Self {
        Self { coding, fields }
    }

    pub fn bits(self) -> u8 {
        if self.fields.iter().all(|(first, width)| first + width <= 16) { 16 } else { 32 }
    }

    pub fn channels(self) -> usize {
        self.fields.iter().filter(|&&field| field != ABSENT).count()
    }

    pub fn holds_floats(self) -> bool {
        self.coding != Coding::UInt
    }

    pub fn is_unorm(self) -> bool {
        self.coding == Coding::UNorm
    }

    /// The format of a channel that has one of its own.
    fn plain(self, channel: usize) -> Format {
        match self.coding {
            Coding::Srgb => Format::Srgb.in_channel(channel),
            Coding::UNorm => Format::UNorm(self.fields[channel].1),
            _ => Format::UInt(self.fields[channel].1),
        }
    }

    /// The channels that the format lacks are 0, 0, 0, 1.
    pub fn unpack(self, word: u64) -> [f64; 4] {
        [0, 1, 2, 3].map(|channel| {
            let (first, width) = self.fields[channel];
            let bits = word >> first & ((1 << width) - 1);
            match self.coding {
                _ if width == 0 => u8::from(channel == 3).into(),
                Coding::SmallFloat => Float::Half.decode(bits << (15 - width)),
                Coding::SharedExponent => {
                    libm::scalbn(bits as f64, (word >> EXPONENT_SHIFT & 31) as i32 - EXPONENT_BIAS)
                }
                _ => self.plain(channel).number(bits),
            }
        })
    }

    /// Each number is clamped to what its channel can hold.
    pub fn pack(self, numbers: [f64; 4]) -> u64 {
        let exponent = if self.coding == Coding::SharedExponent { shared_exponent(numbers) } else { 0 };
        let channel = |channel: usize| {
            let ((first, width), number) = (self.fields[channel], numbers[channel]);
            let bits = match self.coding {
                _ if width == 0 => 0,
                Coding::SmallFloat if number <= 0.0 => 0,
                Coding::SmallFloat => half_toward_zero(number.abs()) >> (15 - width),
                Coding::SharedExponent => significand(number, exponent),
                _ => self.plain(channel).stored(number),
            };
            bits << first
        };
        (0..4).map(channel).sum::<u64>() | (exponent as u64) << EXPONENT_SHIFT
    }
}

/// A NaN gives 0.
fn significand(number: f64, exponent: i32) -> u64 {
    (libm::scalbn(number.clamp(0.0, GREATEST_SHARED), EXPONENT_BIAS - exponent) + 0.5) as u64
}

/// The least exponent with which every significand fits its nine bits.
fn shared_exponent([red, green, blue, _]: [f64; 4]) -> i32 {
    (0..31).find(|&exponent| significand(red.max(green).max(blue), exponent) < 512).unwrap_or(31)
}
