//! Bytes of memory that remember what was known about the values stored in them.

use crate::scalar::{LargestTerm, Origin, Scalar, Taint, mask};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Byte {
    pub bits: u8,
    pub undef: u8,
    pub taint: Taint,
    pub origin: Origin,
    pub largest_term: LargestTerm,
}

impl Byte {
    pub const UNDEF: Self =
        Self { bits: 0, undef: u8::MAX, taint: Taint::None, origin: Origin::Plain, largest_term: LargestTerm::NONE };

    pub fn new(bits: u8) -> Self {
        Self { bits, ..Self::default() }
    }

    /// Spreads a value over `bytes`, lowest first.
    pub fn split(value: &Scalar, bytes: &mut [Self]) {
        for ((byte, bits), undef) in bytes.iter_mut().zip(value.bits.to_le_bytes()).zip(value.undef.to_le_bytes()) {
            *byte = Self { bits, undef, taint: value.taint, origin: value.origin, largest_term: value.largest_term };
        }
    }

    /// The value of `width` bits that `bytes` hold. It keeps its origin only if it is read whole.
    pub fn join(bytes: &[Self], width: u8) -> Scalar {
        let origin = bytes.first().map_or(Origin::Plain, |first| first.origin);
        let whole_width = if let Origin::Rounded { float, .. } = origin { float.bits() } else { 32 };
        let is_whole = width == whole_width && bytes.iter().all(|byte| byte.origin == origin);
        let mut value = Scalar { origin: if is_whole { origin } else { Origin::Plain }, ..Scalar::default() };
        for byte in bytes.iter().rev() {
            value.bits = value.bits << 8 | u128::from(byte.bits);
            value.undef = value.undef << 8 | u128::from(byte.undef);
            value.largest_term = byte.largest_term;
            value.taint = value.taint.max(byte.taint);
            value = value.tainted_if(!is_whole && matches!(byte.origin, Origin::Rounded { .. }), Taint::Rounding);
        }
        Scalar { bits: value.bits & mask(width), undef: value.undef & mask(width), ..value }
    }
}
