//! Float arithmetic that gives the same bits on every platform, and bounds how far another correct
//! compilation could stray from them.

use super::sum::regrouped;
use super::{Float, LargestTerm, Origin, Relation, Scalar, Taint, mask, sign_extend};

/// The liberties that an instruction's fast-math flags and its function grant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leeway {
    pub no_nans: bool,
    pub no_infinities: bool,
    pub either_zero: bool,
    /// The operation may be fused, reordered or approximated, so its rounding may change.
    pub rounding: bool,
    /// The terms of a sum may be added in any order.
    pub regroups: bool,
    /// The function asks for single-precision denormals, which are otherwise flushed to zero.
    pub keeps_denormals: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Fma,
    Negate,
    Abs,
    CopySign,
    /// Ignores a NaN, as `Max` does.
    Min,
    Max,
    /// Returns a NaN, as `Maximum` does.
    Minimum,
    Maximum,
    Floor,
    Ceil,
    Trunc,
    Round,
    RoundEven,
    Fraction,
    /// The fraction that `modf` gives.
    SignedFraction,
    Sqrt,
    Rsqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Exp2,
    Exp10,
    Log,
    Log2,
    Log10,
    Pow,
    /// `Pow` with a whole exponent, given as a double. It is defined for every base.
    PowWhole,
    /// Multiplies by two to the power of the second operand, a whole double.
    Scale,
    /// The two halves of `frexp`.
    Significand,
    Exponent,
}

/// The units in the last place that a function is allowed, since DXIL builds it from other operations.
const EXPANSION_ULPS: f64 = 4.0;

/// A float operand.
#[derive(Clone, Copy)]
pub struct Real {
    pub value: f64,
    pub slack: f64,
    pub taint: Taint,
}

impl Real {
    pub fn new(float: Float, scalar: &Scalar) -> Self {
        let value = float.decode(scalar.bits as u64);
        match scalar.origin {
            Origin::Rounded { float: own, slack } if own == float => {
                Self { value, slack: slack.into(), taint: scalar.taint }
            }
            _ => Self { value, slack: 0.0, taint: scalar.bit_taint() },
        }
    }

    fn extremes(self) -> [f64; 2] {
        [self.value - self.slack, self.value + self.slack]
    }

    /// The result of a step function of this value, which is in doubt if the slack spans a step.
    pub fn decide(self, width: u8, input: &Scalar, step: impl Fn(f64) -> u128) -> Scalar {
        let bits = step(self.value);
        let wavers = self.slack > 0.0 && self.extremes().into_iter().any(|value| step(value) != bits);
        Scalar { taint: self.taint, ..Scalar::derived(bits, width, &[input]) }.tainted_if(wavers, Taint::Rounding)
    }
}

impl Leeway {
    fn may_flush(self, float: Float, value: f64) -> bool {
        float == Float::Single && !self.keeps_denormals && (value as f32).is_subnormal()
    }

    fn forbids(self, value: f64) -> bool {
        (self.no_nans && value.is_nan()) || (self.no_infinities && value.is_infinite())
    }
}

/// `value` rounded to `float`, with `slack` widened by the rounding of its far end.
pub fn rounded(float: Float, value: f64, slack: f64, either_zero: bool) -> Scalar {
    // The sign of a computed NaN differs between processors.
    let bits = float.encode(if value.is_nan() { f64::NAN.abs() } else { value });
    let slack = if slack == 0.0 { 0.0 } else { ((slack + float.ulp(value)) as f32).next_up() };
    let is_open = slack != 0.0 || value.is_nan() || (either_zero && value == 0.0);
    let slack = if slack.is_nan() { f32::INFINITY } else { slack };
    Scalar { origin: if is_open { Origin::Rounded { float, slack } } else { Origin::Plain }, ..Scalar::new(bits) }
}

/// The lesser or greater of two numbers, where -0 is less than +0.
fn extreme(x: f64, y: f64, greater: bool) -> f64 {
    if y.is_nan() || (!x.is_nan() && x.total_cmp(&y).is_gt() == greater) { x } else { y }
}

impl RealOp {
    pub fn compute(self, float: Float, [x, y, z]: [f64; 3]) -> f64 {
        match self {
            Self::Add => x + y,
            Self::Sub => x - y,
            Self::Mul => x * y,
            Self::Div => x / y,
            Self::Rem => libm::fmod(x, y),
            Self::Fma if float == Float::Single => libm::fmaf(x as f32, y as f32, z as f32).into(),
            Self::Fma => libm::fma(x, y, z),
            Self::Negate => -x,
            Self::Abs => x.abs(),
            Self::CopySign => x.copysign(y),
            Self::Minimum | Self::Maximum if x.is_nan() || y.is_nan() => f64::NAN,
            Self::Min | Self::Minimum => extreme(x, y, false),
            Self::Max | Self::Maximum => extreme(x, y, true),
            Self::Floor => libm::floor(x),
            Self::Ceil => libm::ceil(x),
            Self::Trunc => libm::trunc(x),
            Self::Round => libm::round(x),
            Self::RoundEven => libm::rint(x),
            // A tiny negative number would round up to 1.
            Self::Fraction => match x - libm::floor(x) {
                fraction if fraction > 1.0 - float.epsilon() / 2.0 => 1.0 - float.epsilon() / 2.0,
                fraction => fraction,
            },
            Self::SignedFraction => libm::modf(x).0,
            Self::Sqrt => libm::sqrt(x),
            Self::Rsqrt => 1.0 / libm::sqrt(x),
            Self::Sin => libm::sin(x),
            Self::Cos => libm::cos(x),
            Self::Tan => libm::tan(x),
            Self::Asin => libm::asin(x),
            Self::Acos => libm::acos(x),
            Self::Atan => libm::atan(x),
            Self::Atan2 => libm::atan2(x, y),
            Self::Sinh => libm::sinh(x),
            Self::Cosh => libm::cosh(x),
            Self::Tanh => libm::tanh(x),
            Self::Exp => libm::exp(x),
            Self::Exp2 => libm::exp2(x),
            Self::Exp10 => libm::exp10(x),
            Self::Log => libm::log(x),
            Self::Log2 => libm::log2(x),
            Self::Log10 => libm::log10(x),
            Self::Pow | Self::PowWhole => libm::pow(x, y),
            Self::Scale => libm::scalbn(x, y as i32),
            Self::Significand => libm::frexp(x).0,
            Self::Exponent => libm::frexp(x).1.into(),
        }
    }

    /// Whether Direct3D takes a single-precision denormal for zero here, as an operand or as the result.
    fn flushes(self) -> bool {
        use RealOp::*;
        !matches!(self, Negate | Abs | CopySign | Min | Max | Minimum | Maximum | Significand | Exponent)
    }

    /// Whether it is a function of one float, with no rule beyond `compute` and flushing.
    pub fn is_plain_unary(self) -> bool {
        use RealOp::*;
        matches!(self, Ceil | Trunc | RoundEven | Fraction | Rsqrt | Sin | Cos | Tan | Asin | Acos | Atan)
            || matches!(self, Sinh | Cosh | Tanh | Exp | Exp2 | Log | Log2)
    }

    pub(super) fn cost(self) -> u64 {
        match self {
            Self::Add | Self::Sub | Self::Mul | Self::Div | Self::Negate | Self::Abs | Self::Min | Self::Max => 3,
            _ => 10,
        }
    }

    /// How far the result may be off even when the operands are exact.
    fn own_slack(self, float: Float, leeway: Leeway, [x, y, _]: [f64; 3], result: f64) -> f64 {
        let ulp = float.ulp(result);
        match self {
            _ if !result.is_finite() => 0.0,
            // These go through exp2, which magnifies the rounding of its argument.
            Self::Exp | Self::Exp10 | Self::Pow | Self::PowWhole => {
                EXPANSION_ULPS * ulp * (1.0 + libm::log2(result.abs().max(float.least_normal())).abs())
            }
            Self::Log | Self::Log10 | Self::Atan2 => EXPANSION_ULPS * ulp,
            // DXIL's remainder goes through the rounded quotient.
            Self::Rem if leeway.rounding => EXPANSION_ULPS * float.ulp(x),
            _ if !leeway.rounding => 0.0,
            Self::Fma => float.ulp(x * y).max(ulp),
            Self::Div if y.to_bits() << 12 != 0 => ulp,
            Self::Add | Self::Sub | Self::Mul | Self::Sqrt if float == Float::Double => ulp,
            _ if float.decode(float.encode(result)) == result => 0.0,
            _ => ulp,
        }
    }

    /// The largest term of the sum that the result is, and how far regrouping that sum can move it.
    fn as_sum(self, float: Float, [x, y, _]: [f64; 3], [a, b, _]: [&Scalar; 3], result: f64) -> (LargestTerm, f64) {
        match self {
            _ if !result.is_finite() => (LargestTerm::NONE, 0.0),
            Self::Add | Self::Sub => regrouped(float, [(x, a.largest_term), (y, b.largest_term)], result),
            // An optimizer drops these, and so joins the sums on both sides.
            Self::Negate => (a.largest_term, 0.0),
            Self::Mul | Self::Div if y.abs() == 1.0 => (a.largest_term, 0.0),
            Self::Mul if x.abs() == 1.0 => (b.largest_term, 0.0),
            _ => (LargestTerm::NONE, 0.0),
        }
    }

    /// Whether HLSL leaves the result open although C defines it.
    fn is_open(self, [x, y, _]: [f64; 3]) -> bool {
        match self {
            Self::Pow => x < 0.0 || (x == 0.0 && y <= 0.0) || !x.is_finite() || !y.is_finite(),
            Self::Atan2 => y == 0.0 || (x == 0.0 && y < 0.0) || (x.is_infinite() && y.is_infinite()),
            _ => false,
        }
    }

    /// How far the result moves when the operands move within their slack.
    fn inherited_slack(self, float: Float, operands: [Real; 3], result: f64) -> f64 {
        let values = operands.map(|operand| operand.value);
        let mut total = 0.0;
        for (index, operand) in operands.into_iter().enumerate().filter(|(_, operand)| operand.slack > 0.0) {
            let [low, high] = operand.extremes().map(|extreme| {
                let mut moved = values;
                moved[index] = extreme;
                let moved = self.compute(float, moved);
                if moved.to_bits() == result.to_bits() { 0.0 } else { (moved - result).abs() }
            });
            // Outside a sum, trying both ends bounds the change only while the slack is small.
            let is_small = operand.slack < 0.5 || operand.slack < operand.value.abs() / 16.0;
            let is_bounded = is_small || matches!(self, Self::Add | Self::Sub | Self::Negate);
            total += if is_bounded && !(low + high).is_nan() { low.max(high) } else { f64::INFINITY };
        }
        total
    }

    pub(super) fn apply(self, float: Float, leeway: Leeway, inputs: [&Scalar; 3]) -> Scalar {
        let mut operands = inputs.map(|input| Real::new(float, input));
        if matches!(self, Self::Scale | Self::PowWhole) {
            operands[1] = Real::new(Float::Double, inputs[1]);
        }
        // Where Direct3D does not demand flushing, it allows it.
        let mut has_flushed = false;
        let mut flush = |value: f64| {
            let is_denormal = leeway.may_flush(float, value);
            has_flushed |= is_denormal;
            if is_denormal && self.flushes() { 0f64.copysign(value) } else { value }
        };
        let values = operands.map(|operand| flush(operand.value));
        let value = flush(self.compute(float, values));
        let (largest_term, regrouping) =
            if leeway.regroups { self.as_sum(float, values, inputs, value) } else { (LargestTerm::NONE, 0.0) };
        let own_slack = self.own_slack(float, leeway, values, value).max(regrouping);
        let slack = own_slack + self.inherited_slack(float, operands, value);
        let picks_zero = matches!(self, Self::Min | Self::Max) && values[0] == values[1];
        let inherits_zero = inputs.iter().any(|input| input.origin != Origin::Plain);
        let mut result = rounded(float, value, slack, leeway.either_zero || picks_zero || inherits_zero);
        result.largest_term = largest_term;
        if let Some(bits) = self.on_sign_bit(float, inputs) {
            result.bits = bits;
            if !inherits_zero && value.is_nan() {
                result.origin = Origin::Plain;
            }
        }
        let final_value = float.decode(result.bits as u64);
        let is_poison = leeway.forbids(final_value) || values.into_iter().any(|value| leeway.forbids(value));
        let takes_open_sign = self == Self::CopySign && inputs[1].origin != Origin::Plain && values[1] == 0.0;
        result.undef = Scalar::derived(0, float.bits(), &inputs).undef;
        result.taint = operands[0].taint.max(operands[1].taint).max(operands[2].taint);
        let is_open = self.is_open(values) || takes_open_sign || has_flushed || !slack.is_finite();
        result.tainted_if(is_poison, Taint::Poison).tainted_if(is_open, Taint::Rounding)
    }

    /// The result of the operations that keep a NaN's payload.
    fn on_sign_bit(self, float: Float, [a, b, _]: [&Scalar; 3]) -> Option<u128> {
        let sign = u128::from(float.sign_bit());
        match self {
            Self::Negate => Some(a.bits ^ sign),
            Self::Abs => Some(a.bits & !sign),
            Self::CopySign => Some(a.bits & !sign | b.bits & sign),
            _ => None,
        }
    }
}

pub(super) fn compare(relation: Relation, float: Float, leeway: Leeway, a: &Scalar, b: &Scalar) -> Scalar {
    let (x, y) = (Real::new(float, a), Real::new(float, b));
    let [left, right] = [x.value, y.value].map(|value| if leeway.may_flush(float, value) { 0.0 } else { value });
    let holds = relation.holds(left.partial_cmp(&right));
    let slack = x.slack + y.slack;
    let is_clear = slack == 0.0 || (x.value - y.value).abs() > slack;
    Scalar { taint: x.taint.max(y.taint), ..Scalar::derived(holds.into(), 1, &[a, b]) }
        .tainted_if(!is_clear, Taint::Rounding)
        .tainted_if(leeway.forbids(x.value) || leeway.forbids(y.value), Taint::Poison)
}

pub(super) fn classify(float: Float, classes: u16, a: &Scalar) -> Scalar {
    Real::new(float, a).decide(1, a, |value| {
        let size = [float.least_normal() * float.epsilon(), float.least_normal(), f64::INFINITY];
        let rank = size.into_iter().filter(|&bound| value.abs() >= bound).count();
        let class = match value.is_sign_negative() {
            _ if value.is_nan() => usize::from(a.bits as u64 & float.quiet_bit() != 0),
            true => 5 - rank,
            false => 6 + rank,
        };
        (classes >> class & 1).into()
    })
}

pub(super) fn resize(from: Float, to: Float, a: &Scalar) -> Scalar {
    let x = Real::new(from, a);
    let result = rounded(to, x.value, x.slack, a.origin != Origin::Plain);
    Scalar { undef: if a.undef == 0 { 0 } else { mask(to.bits()) }, taint: x.taint, ..result }
}

pub(super) fn from_integer(from: u8, signed: bool, to: Float, a: &Scalar) -> Scalar {
    // A single must be rounded once, not by way of a double.
    let value = match (signed, to) {
        (true, Float::Single) => (sign_extend(a.bits, from) as f32).into(),
        (false, Float::Single) => (a.bits as f32).into(),
        (true, _) => sign_extend(a.bits, from) as f64,
        (false, _) => a.bits as f64,
    };
    Scalar::derived(to.encode(value).into(), to.bits(), &[a])
}

pub(super) fn to_integer(from: Float, to: u8, signed: bool, saturate: bool, a: &Scalar) -> Scalar {
    let x = Real::new(from, a);
    let greatest = mask(to - u8::from(signed));
    let result = x.decide(to, a, |value| match signed {
        true => (value as i128).clamp(!(greatest as i128), greatest as i128) as u128,
        false => (value as u128).min(greatest),
    });
    let end = libm::scalbn(1.0, i32::from(to - u8::from(signed)));
    let fits = (if signed { -end } else { 0.0 }..end).contains(&libm::trunc(x.value));
    result.tainted_if(!fits && !saturate, Taint::Poison)
}
