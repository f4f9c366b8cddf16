//! The rules by which a pipeline's `Results` compare a buffer with the expected one.

use super::{Buffer, Format};
use crate::scalar::Float;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub name: String,
    /// Indices into `Pipeline::buffers`.
    pub actual: usize,
    pub expected: usize,
    pub comparison: Comparison,
    /// Whether zero passes for an expected denormal of the same sign.
    pub may_flush: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Exact,
    /// Within `ulps` units in the last place; or, next to zero, within `near_zero`.
    Ulps {
        ulps: u64,
        near_zero: f64,
    },
    Epsilon(f64),
}

impl Rule {
    /// Says where the rule fails on `buffers`, if it does.
    pub fn failure(&self, buffers: &[Buffer]) -> Option<String> {
        let (actual, expected) = (buffers.get(self.actual)?, buffers.get(self.expected)?);
        let (size, wanted_size) = (actual.size(), expected.size());
        if size != wanted_size {
            return Some(format!("{} has {size} bytes, but {} has {wanted_size}", actual.name, expected.name));
        }
        let (got, wanted) = (actual.contents.concat(), expected.contents.concat());
        let format = expected.format;
        let pairs = format.values(&got).zip(format.values(&wanted)).enumerate();
        let mut wrong = pairs.filter(|&(_, (got, wanted))| !self.accepts(format, got, wanted));
        let (index, (got, wanted)) = wrong.next()?;
        let others = match wrong.count() {
            0 => String::new(),
            count => format!(" (and {count} more)"),
        };
        let (got, wanted) = format.show_both(got, wanted);
        Some(format!("{} is {got}, not {wanted}{others}", actual.value_name(index * format.bytes())))
    }

    fn accepts(&self, format: Format, got: u64, wanted: u64) -> bool {
        let Format::Float(float) = format else { return got == wanted };
        let (a, b) = (float.decode(got), float.decode(wanted));
        let is_denormal = float != Float::Half && b.abs() < float.least_normal();
        let flushed = self.may_flush && a == 0.0 && is_denormal && a.is_sign_negative() == b.is_sign_negative();
        match self.comparison {
            Comparison::Exact => got == wanted,
            _ if a.is_nan() || b.is_nan() => a.is_nan() && b.is_nan(),
            _ if a == b || flushed => true,
            Comparison::Epsilon(epsilon) => (a - b).abs() < epsilon,
            Comparison::Ulps { near_zero, .. } if near_zero > 0.0 && a.abs().min(b.abs()) <= near_zero => {
                (a - b).abs() <= near_zero
            }
            Comparison::Ulps { ulps, .. } => ordinal(float, got).abs_diff(ordinal(float, wanted)) <= ulps,
        }
    }
}

/// Numbers the floats in order, with both zeros at 0.
fn ordinal(float: Float, bits: u64) -> i64 {
    let magnitude = (bits & (float.sign_bit() - 1)) as i64;
    if bits & float.sign_bit() == 0 { magnitude } else { -magnitude }
}
