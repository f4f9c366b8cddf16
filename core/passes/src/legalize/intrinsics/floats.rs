//! Floating-point functions that follow exactly from a number's bits or from DXIL's own operations.

use std::f64::consts::{LOG2_10, PI};

use dixel_dxil::Version;
use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic::*;
use dixel_ir::{CastOp, Flags, TypeId};
use smallvec::smallvec;

use super::{Overload, integers};
use crate::shared::emit::{Fields, Rule, Site, Val};
use crate::shared::operations::{NEGATIVE_ZERO_CLASS, class_test};

const LEAST_NORMAL_HALF: f64 = 1.0 / 16384.0;

pub fn rule(overload: Overload) -> Option<Rule> {
    Some(Rule::Value(match overload.intrinsic {
        _ if overload.scalar == TypeId::BFLOAT => return None,
        Frexp => return Some(Rule::Fields(frexp)),
        Modf => return Some(Rule::Fields(modf)),
        Sincos => return Some(Rule::Fields(|site| sine_and_cosine(site.arg(0)))),
        Sincospi => return Some(Rule::Fields(|site| sine_and_cosine(site.arg(0) * PI))),
        Canonicalize => |site| site.arg(0) * 1.0,
        Copysign => |site| copy_sign(site.arg(0), site.arg(1)),
        IsFpclass => is_in_class,
        DxIsnan | DxIsinf if lacks_class_tests(overload) && overload.width == 16 => {
            |site| site.intrinsic(site.called, site.result_type(), &[at_least_float(site.arg(0))])
        }
        Ldexp => |site| scale_by_power_of_two(site.arg(0), site.arg(1)),
        Maximum | Minimum | Maximumnum | Minimumnum => extremum,
        Rint | Nearbyint => |site| site.arg(0).apply(Roundeven, &[]),
        Round => |site| round_half_away(site.arg(0)),
        Lrint | Llrint => |site| to_result_integer(site, site.arg(0).apply(Roundeven, &[]), CastOp::FpToSi),
        Lround | Llround => |site| to_result_integer(site, round_half_away(site.arg(0)), CastOp::FpToSi),
        FptosiSat | FptouiSat => saturating_conversion,
        ConvertToFp16 => |site| convert(site.arg(0), TypeId::HALF).bits(),
        ConvertFromFp16 => |site| convert(site.arg(0).cast(CastOp::BitCast, TypeId::HALF), site.result_type()),
        Exp10 => |site| (site.arg(0) * LOG2_10).apply(Exp2, &[]),
        Pow => |site| signed_power(site.arg(0), site.arg(1)),
        Powi => integer_power,
        Fma if overload.scalar != TypeId::DOUBLE => fused_multiply_add,
        _ => return None,
    }))
}

/// The layout of a half, a float or a double.
#[derive(Clone, Copy)]
struct Format {
    /// The bits below the exponent.
    fraction: u32,
    /// The greatest exponent, which is also the bias.
    bias: i32,
    sign: u128,
}

impl Format {
    fn of(x: Val) -> Self {
        let (fraction, bias) = match x.width() {
            16 => (10, 15),
            32 => (23, 127),
            _ => (52, 1023),
        };
        Self { fraction, bias, sign: 1 << (x.width() - 1) }
    }

    fn least_normal(self) -> u128 {
        1 << self.fraction
    }

    /// The bits of infinity, which are also the mask of the exponent.
    fn infinity(self) -> u128 {
        self.sign - self.least_normal()
    }
}

/// Rounds or extends to another floating-point type.
pub fn convert(x: Val, to: TypeId) -> Val {
    let narrows = x.pen.poison(to).width() < x.width();
    x.cast(if narrows { CastOp::FpTrunc } else { CastOp::FpExt }, to)
}

/// A half as a float. Its bits can be read only with native 16-bit types, and its range is small.
fn at_least_float(x: Val) -> Val {
    if x.width() < 32 { convert(x, TypeId::FLOAT) } else { x }
}

fn from_bits<'m>(bits: Val<'m>, like: Val<'m>) -> Val<'m> {
    bits.cast(CastOp::BitCast, like.scalar_type())
}

pub fn magnitude(x: Val) -> Val {
    x.apply(Fabs, &[])
}

pub fn is_infinite(x: Val) -> Val {
    magnitude(x).equals(f64::INFINITY)
}

pub fn copy_sign<'m>(x: Val<'m>, from: Val<'m>) -> Val<'m> {
    let wide = at_least_float(x);
    let sign = Format::of(wide).sign;
    convert(from_bits(wide.bits() & !sign | at_least_float(from).bits() & sign, wide), x.scalar_type())
}

/// Whether LLVM's passes have a lowering for this mask of `llvm.is.fpclass`.
pub fn is_class_lowered(overload: Overload, mask: Option<u32>) -> bool {
    mask == Some(NEGATIVE_ZERO_CLASS) || (!lacks_class_tests(overload) && mask.and_then(class_test).is_some())
}

/// DXIL never tests the class of a double, and that of a half only from shader model 6.9.
fn lacks_class_tests(overload: Overload) -> bool {
    overload.width == 64 || (overload.width == 16 && overload.target.shader_model < Version::new(6, 9))
}

/// Read as unsigned integers, the numbers of each class and sign are a range, and neighbouring ranges are joined.
fn is_in_class<'m>(site: &'m Site<'m>) -> Val<'m> {
    /// The mask's bit for zero, subnormal, normal, infinite, signalling and quiet: positive, and then negative.
    const MASK_BITS: [u32; 12] = [6, 7, 8, 9, 0, 1, 5, 4, 3, 2, 0, 1];
    let (x, mask) = (site.arg(0), site.immediate(1));
    if let Some(test) = class_test(mask).filter(|_| x.width() == 16) {
        // A half of minimum precision has no bits to read. As a float it keeps its class, but for subnormals.
        let wide = at_least_float(x);
        let is_in_class = site.intrinsic(IsFpclass, site.result_type(), &[wide, site.arg(1)]);
        return if test == DxilOp::IsNormal {
            is_in_class & magnitude(wide).at_least(LEAST_NORMAL_HALF)
        } else {
            is_in_class
        };
    }
    let format = Format::of(x);
    let (normal, infinity) = (format.least_normal(), format.infinity());
    let starts = [0, 1, normal, infinity, infinity + 1, infinity + normal / 2];
    let start = |class: usize| (class / 6) as u128 * format.sign + starts[class % 6];
    let is_wanted = |class: usize| MASK_BITS.get(class).is_some_and(|bit| mask >> bit & 1 == 1);
    let bits = x.bits();
    let firsts = (0..12).filter(|&class| is_wanted(class) && (class == 0 || !is_wanted(class - 1)));
    let tests = firsts.map(|first| {
        let end = (first..12).find(|&class| !is_wanted(class)).unwrap_or(12);
        match (first, end) {
            (0, 12) => bits.equals(bits),
            _ => (bits - start(first)).below(start(end) - start(first)),
        }
    });
    tests.reduce(|any, test| any | test).unwrap_or_else(|| site.poison(site.result_type()).constant(0))
}

/// Unlike DXIL's, these put -0 below +0, and `maximum` and `minimum` pass NaN on. A sum does both.
fn extremum<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    let is_max = site.is_call_of(&[Maximum, Maximumnum]);
    let plain = a.apply(if is_max { Maxnum } else { Minnum }, &[b]);
    if site.call_flags().contains(Flags::NNAN | Flags::NSZ) {
        return plain;
    }
    let zeros = a.equals(0) & b.equals(0);
    let special = if site.is_call_of(&[Maximum, Minimum]) { zeros | a.is_nan() | b.is_nan() } else { zeros };
    plain.or_if(special, if is_max { a + b } else { -(-a - b) })
}

fn round_half_away(x: Val) -> Val {
    let whole = x.apply(Trunc, &[]);
    whole.or_if(magnitude(x - whole).at_least(0.5), whole + x.constant(1.0).or_if(x.less(0), -1.0))
}

fn to_result_integer<'m>(site: &'m Site<'m>, x: Val<'m>, cast: CastOp) -> Val<'m> {
    x.cast(cast, site.poison(site.result_type()).scalar_type())
}

fn saturating_conversion<'m>(site: &'m Site<'m>) -> Val<'m> {
    let (x, signed) = (at_least_float(site.arg(0)), site.called == FptosiSat);
    let integer = to_result_integer(site, x, if signed { CastOp::FpToSi } else { CastOp::FpToUi });
    let (least, greatest) = integers::range(integer.width(), signed);
    let end = power_of_two(integer.width() - u32::from(signed));
    let start = if signed { -end } else { 0.0 };
    integer.or_if(x.at_least(end), greatest).or_if(x.less(start), least).or_if(x.is_nan(), 0)
}

fn power_of_two(exponent: u32) -> f64 {
    f64::from_bits(u64::from(1023 + exponent) << 52)
}

fn modf<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let x = site.arg(0);
    let whole = x.apply(Trunc, &[]);
    smallvec![copy_sign((x - whole).or_if(is_infinite(x), 0), x), whole]
}

fn sine_and_cosine(x: Val) -> Fields {
    smallvec![x.apply(Sin, &[]), x.apply(Cos, &[])]
}

fn frexp<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let x = site.arg(0);
    let (fraction, exponent) = split_exponent(at_least_float(x));
    smallvec![convert(fraction, x.scalar_type()), exponent.resize(site.poison(site.field_type(1)).width(), true)]
}

/// A fraction of magnitude from 1/2 to below 1, and an `i32` exponent. Zeros, infinities and NaN come with 0.
pub fn split_exponent(x: Val) -> (Val, Val) {
    let format = Format::of(x);
    let is_subnormal = magnitude(x).less(x.constant(format.least_normal()));
    let bits = x.or_if(is_subnormal, x * power_of_two(format.fraction)).bits();
    let biased = ((bits & format.infinity()) >> format.fraction).unsigned(32);
    let exponent =
        biased - biased.constant(format.bias - 1).or_if(is_subnormal, format.bias - 1 + format.fraction as i32);
    let fraction = from_bits(bits & !format.infinity() | x.constant(0.5).bits(), x);
    let is_special = biased.equals(0) | biased.equals(2 * format.bias + 1);
    (fraction.or_if(is_special, x), exponent.or_if(is_special, 0))
}

/// `x * 2^exponent`, rounded once. Two early steps bring a far exponent into the range of one factor; going down
/// they stop short of the subnormals, where a step would round.
pub fn scale_by_power_of_two<'m>(x: Val<'m>, exponent: Val<'m>) -> Val<'m> {
    let mut scaled = at_least_float(x);
    let format = Format::of(scaled);
    let (least, greatest) = (1 - format.bias, format.bias);
    let clamp = |n: Val<'m>, low: i32, high: i32| n.or_if(n.less(low), low).or_if(n.greater(high), high);
    let times = |x: Val<'m>, n: Val<'m>| x * from_bits((n + format.bias).unsigned(x.width()) << format.fraction, x);
    let exponent = if exponent.lane_count().is_some() { exponent } else { exponent.splat_like(x) };
    let exponent = if exponent.width() > 32 { clamp(exponent, i32::MIN, i32::MAX) } else { exponent };
    let mut rest = exponent.resize(32, true);
    for _ in 0..2 {
        let step_down = least + format.fraction as i32 + 1;
        let step = rest.constant(0).or_if(rest.greater(greatest), greatest).or_if(rest.less(least), step_down);
        (scaled, rest) = (times(scaled, step), rest - step);
    }
    convert(times(scaled, clamp(rest, least, greatest)), x.scalar_type())
}

/// C's `pow`, which allows a negative base with a whole exponent.
fn signed_power<'m>(base: Val<'m>, exponent: Val<'m>) -> Val<'m> {
    let is_fractional = |x: Val<'m>| x.apply(Trunc, &[]).differs(x);
    let (size, is_root) = (magnitude(base), is_fractional(exponent));
    let power = (size.apply(Log2, &[]) * exponent).apply(Exp2, &[]).or_if(size.equals(1.0), 1.0);
    let is_odd = is_fractional(exponent * 0.5).or_if(is_root, 0);
    let is_undefined = is_root & base.less(0) & base.greater(f64::NEG_INFINITY);
    power.or_if(is_odd, copy_sign(power, base)).or_if(is_undefined, f64::NAN).or_if(exponent.equals(0), 1.0)
}

/// Squares and multiplies for a constant exponent.
fn integer_power<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [base, exponent] = site.args();
    let Some(known) = site.builder().as_i64(exponent.value) else {
        let wide = at_least_float(base);
        let spread = |x: Val<'m>| if x.lane_count().is_some() { x } else { x.splat_like(base) };
        let power = magnitude(wide).apply(Pow, &[spread(exponent.cast(CastOp::SiToFp, wide.scalar_type()))]);
        return convert(power.or_if((exponent & 1).differs(0), copy_sign(power, wide)), base.scalar_type());
    };
    site.keep_fast_math();
    let count = known.unsigned_abs();
    let Some(top_bit) = count.checked_ilog2() else { return base.constant(1.0) };
    let step = |power: Val<'m>, bit| if count >> bit & 1 == 1 { power * power * base } else { power * power };
    let power = (0..top_bit).rev().fold(base, step);
    if known < 0 { base.constant(1.0) / power } else { power }
}

/// DXIL fuses only doubles. In the next wider type the product is exact, and a sum that is rounded to odd there
/// rounds to the narrow type as the exact sum would.
fn fused_multiply_add<'m>(site: &'m Site<'m>) -> Val<'m> {
    let narrow = site.args::<3>();
    if site.call_flags().contains(Flags::REASSOC) {
        return narrow[0].apply(Fmuladd, &narrow[1..]);
    }
    let [a, b, c] = narrow.map(|x| convert(x, if x.width() == 16 { TypeId::FLOAT } else { TypeId::DOUBLE }));
    let product = a * b;
    let sum = product + c;
    let share_of_c = sum - product;
    let error = (product - (sum - share_of_c)) + (c - share_of_c);
    let overshoots = error.less(0) ^ sum.less(0);
    let odd = (sum.bits() - overshoots.unsigned(sum.width())) | 1;
    convert(sum.or_if(magnitude(error).greater(0), from_bits(odd, sum)), narrow[0].scalar_type())
}
