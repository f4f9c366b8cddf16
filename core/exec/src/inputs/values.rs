//! The values that made-up inputs are drawn from.

use crate::scalar::Kind;

/// The values that a round draws. A shader uses some inputs as indices and counts, which must be small, and others
/// as data, where only different values show a mix-up; nothing says which is which.
#[derive(Clone, Copy)]
pub enum Range {
    /// Small and larger values, at random.
    Mixed,
    /// Small values in the first elements and larger ones after them.
    SmallFirst,
    Below(u64),
    /// Any integer, and floats with all their digits.
    Wide,
    /// Integers that could be sizes, and floats in whose rows of four lie matrices near the identity.
    Sizes,
    /// Integers near those that the shader compares with, and floats from -1 to 1.
    Compared,
    /// Integers from 1 to 4, and floats from 0 to 2.
    Positive,
    /// Integers of any number of digits up to six, and floats from 1/256 to 256.
    Large,
}

pub const ROUNDS: [Range; 6] =
    [Range::Mixed, Range::Wide, Range::SmallFirst, Range::Below(4), Range::Below(16), Range::Below(2)];

pub const THOROUGH_ROUNDS: [Range; 13] = {
    use Range::*;
    [
        Positive,
        Mixed,
        Sizes,
        Compared,
        Below(2),
        Below(1),
        Below(4),
        Large,
        Wide,
        SmallFirst,
        Compared,
        Sizes,
        Below(16),
    ]
};

/// SplitMix64.
pub struct Random<'a> {
    state: u64,
    pub range: Range,
    compared: &'a [u64],
}

impl<'a> Random<'a> {
    pub fn new(seed: u32, round: u32, range: Range, compared: &'a [u64]) -> Self {
        Self { state: u64::from(seed) << 32 | u64::from(round), range, compared }
    }

    pub fn below(&mut self, end: u32) -> u32 {
        (self.next() % u64::from(end)) as u32
    }

    /// A multiple of 1/64 from -1 to 1.
    pub fn signed_unit(&mut self) -> f64 {
        f64::from(self.below(129)) / 64.0 - 1.0
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A value for the `position`th scalar of a buffer.
    pub fn value(&mut self, kind: Kind, position: usize) -> u64 {
        let (choice, bits) = (self.next() % 8, self.next());
        match (kind, self.range) {
            (Kind::Float(float), Range::Positive) => float.encode((1 + bits % 127) as f64 / 64.0),
            (Kind::Float(float), Range::Large) => {
                float.encode(libm::scalbn((16 + bits % 16) as f64, (bits >> 60) as i32 - 12))
            }
            (Kind::Float(float), Range::Compared) => float.encode(self.signed_unit()),
            (Kind::Float(float), Range::Sizes) => {
                let is_diagonal = position % 4 == position / 4 % 4;
                float.encode((1 + bits % 31) as f64 / 256.0 + if is_diagonal { 0.875 } else { 0.0 })
            }
            (Kind::Float(float), Range::Wide) => float.encode(f64::from(bits as i32) / f64::from(1 << 28)),
            (Kind::Float(float), Range::Below(_)) => float.encode((1 + bits % 15) as f64 / 16.0),
            (Kind::Float(float), _) => float.encode(((bits % 160) as f64 - 63.0) / 8.0),
            (_, Range::Positive) => 1 + bits % 4,
            (_, Range::Large) => bits % (32 << (bits >> 60)),
            (_, Range::Sizes) => 4 << (bits % 4),
            (_, Range::Compared) if choice < 2 || self.compared.is_empty() => bits % 3,
            (_, Range::Compared) => {
                let constant = self.compared[(bits % self.compared.len() as u64) as usize];
                constant.wrapping_add_signed([1, -1].get(choice as usize - 2).copied().unwrap_or(0))
            }
            (_, Range::Below(end)) => bits % end,
            (_, Range::Mixed) if choice < 4 => bits % 4,
            (_, Range::SmallFirst) if position < 2 => bits % 3,
            (Kind::Int(width), Range::Wide) if choice == 0 => {
                let sign = 1 << (width.min(64) - 1);
                [0, u64::MAX, sign, sign - 1][bits as usize % 4]
            }
            (_, Range::Wide) => bits,
            _ => 4 + bits % 252,
        }
    }
}
