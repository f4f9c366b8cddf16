//! Abbreviations: lists of encodings, the first for a record's code and the rest for its operands.

use std::fmt;

/// How one operand of an abbreviated record is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Always this value, which takes no bits.
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    /// A count, then that many operands in the encoding that follows, which is the last.
    Array,
    /// One of `[a-zA-Z0-9._]` in six bits.
    Char6,
    /// A count, then that many bytes, padded to words on both sides.
    Blob,
}

pub(super) const FIXED: u64 = 1;
pub(super) const VARIABLE: u64 = 2;
pub(super) const ARRAY: u64 = 3;
pub(super) const CHAR6: u64 = 4;
pub(super) const BLOB: u64 = 5;

pub(super) const CHAR6_ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Each byte's place in the alphabet, or a number past it.
pub(super) const CHAR6_CODES: [u8; 256] = {
    let (mut codes, mut code) = ([u8::MAX; 256], 0);
    while code < CHAR6_ALPHABET.len() {
        codes[CHAR6_ALPHABET[code] as usize] = code as u8;
        code += 1;
    }
    codes
};

impl Encoding {
    #[inline]
    fn holds(self, value: u64) -> bool {
        match self {
            Self::Literal(only) => value == only,
            Self::Fixed(width) => value >> width == 0,
            Self::Variable(_) => true,
            Self::Char6 => value < 256 && CHAR6_CODES[value as usize] != u8::MAX,
            Self::Array | Self::Blob => false,
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(value) => write!(f, "literal {value}"),
            Self::Fixed(width) => write!(f, "fixed({width})"),
            Self::Variable(width) => write!(f, "vbr({width})"),
            Self::Array => f.write_str("array"),
            Self::Char6 => f.write_str("char6"),
            Self::Blob => f.write_str("blob"),
        }
    }
}

/// Splits encodings into those of single operands, and that of a closing array's elements.
#[inline]
pub(super) fn split_array(encodings: &[Encoding]) -> (&[Encoding], Option<Encoding>) {
    match encodings {
        [singles @ .., Encoding::Array, element] => (singles, Some(*element)),
        singles => (singles, None),
    }
}

/// Whether an abbreviation can store a record.
#[inline]
pub(super) fn fits(abbreviation: &[Encoding], code: u32, operands: &[u64]) -> bool {
    let [first, encodings @ ..] = abbreviation else { return false };
    if *first != Encoding::Literal(code.into()) {
        return false;
    }
    let (singles, element) = split_array(encodings);
    let Some((head, tail)) = operands.split_at_checked(singles.len()) else { return false };
    singles.iter().zip(head).all(|(encoding, &value)| encoding.holds(value))
        && match element {
            None => tail.is_empty(),
            Some(Encoding::Variable(_)) => true,
            Some(Encoding::Char6) => tail.iter().all(|&value| Encoding::Char6.holds(value)),
            Some(element) => tail.iter().all(|&value| element.holds(value)),
        }
}

/// Whether records can be read with an abbreviation. An array's elements must take bits, or its count could ask for
/// any amount of memory.
pub(super) fn is_well_formed(abbreviation: &[Encoding]) -> bool {
    let (singles, element) = split_array(abbreviation);
    let singles = if element.is_none() { singles.strip_suffix(&[Encoding::Blob]).unwrap_or(singles) } else { singles };
    !singles.is_empty()
        && singles.iter().all(|encoding| !matches!(encoding, Encoding::Array | Encoding::Blob))
        && !matches!(element, Some(Encoding::Literal(_) | Encoding::Array | Encoding::Blob))
}
