//! The error of a sum whose terms may be regrouped.
//!
//! A sum that is exact in one order may be inexact in another, and terms that cancel in one order round away the
//! digits of a smaller term in another. So its bound follows its largest term, and not its result.

use super::Float;

/// The bits that terms must leave unused for their sum to be exact in every order. Three are room for eight terms.
const SPARE_BITS: i32 = 3;

/// The exponent field of the largest term that went into a sum, as a single. It is 0 for a value that is no sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LargestTerm(u8);

impl LargestTerm {
    pub const NONE: Self = Self(0);

    fn of(value: f64) -> Self {
        Self(((value as f32).to_bits() >> 23).to_le_bytes()[0].min(254))
    }

    fn power_of_two(self) -> f64 {
        f32::from_bits(u32::from(self.0) << 23).into()
    }
}

/// The largest term of `result`, which is the sum of two values, and how far a regrouping can move it.
pub fn regrouped(float: Float, terms: [(f64, LargestTerm); 2], result: f64) -> (LargestTerm, f64) {
    let [(x, within_x), (y, within_y)] = terms;
    if let Some(zero) = terms.iter().position(|&term| term == (0.0, LargestTerm::NONE)) {
        return (terms[1 - zero].1, 0.0);
    }
    let largest = LargestTerm::of(x.abs().max(y.abs()).max(result.abs())).max(within_x).max(within_y);
    let step = float.ulp(largest.power_of_two()) * f64::from(1 << SPARE_BITS);
    let is_exact = [x, y].into_iter().all(|term| libm::trunc(term / step) * step == term);
    (largest, if is_exact { 0.0 } else { float.ulp(largest.power_of_two().max(result.abs())) })
}
