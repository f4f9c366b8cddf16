//! The formulas. Their order of operations and their names are the ones that LLVM prints.

use std::f32::consts::{LN_2, LN_10, LOG2_E};
use std::f64::consts::{FRAC_1_PI, FRAC_PI_2, PI};

use dixel_ir::{CastOp, Intrinsic};
use smallvec::SmallVec;

use crate::shared::emit::{Rule, Site, Val};

pub fn rule(intrinsic: Intrinsic) -> Option<Rule> {
    use Intrinsic::*;
    Some(Rule::Value(match intrinsic {
        Abs => |site| site.arg(0).apply(Smax, &[-site.arg(0)]).named("dx.max"),
        Atan2 => atan2,
        Exp => exp,
        IsFpclass => is_negative_zero,
        Log => |site| scaled_log2(site, LN_2),
        Log10 => |site| scaled_log2(site, LN_2 / LN_10),
        Pow => |site| power(site.arg(0), site.arg(1)),
        Powi => integer_power,
        UsubSat => saturating_difference,
        VectorReduceAdd => |site| site.arg(0).reduce(&|sum, lane| sum + lane),
        VectorReduceFadd => float_sum,
        DxAll => |site| site.arg(0).differs(0).reduce(&|all, lane| all & lane),
        DxAny => |site| site.arg(0).differs(0).reduce(&|any, lane| any | lane),
        DxCross => cross,
        DxDegrees => |site| site.arg(0) * (180.0 * FRAC_1_PI),
        DxRadians => |site| site.arg(0) * (PI / 180.0),
        DxFdot => |site| float_dot(site.arg(0), site.arg(1)),
        DxSdot => |site| integer_dot(site, DxImad),
        DxUdot => |site| integer_dot(site, DxUmad),
        DxNclamp => |site| clamp(site, Maxnum, Minnum),
        DxSclamp => |site| clamp(site, Smax, Smin),
        DxUclamp => |site| clamp(site, Umax, Umin),
        DxLerp => lerp,
        DxNormalize => normalize,
        DxSign => sign,
        DxStep => |site| site.arg(0).constant(1.0).or_if(site.arg(1).less(site.arg(0)), 0.0),
        _ => return None,
    }))
}

/// Where HLSL means something other than LLVM.
pub fn hlsl_rule(intrinsic: Intrinsic) -> Option<Rule> {
    (intrinsic == Intrinsic::Pow).then_some(Rule::Value(|site| {
        let [base, exponent] = site.args();
        if exponent.value == exponent.constant(2.0).value { base * base } else { power(base, exponent) }
    }))
}

fn float_sum<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [start, vector] = site.args();
    let starts_at_zero = site.builder().as_f64(start.value) == Some(0.0);
    let first = if starts_at_zero { vector.lane(0) } else { vector.lane(0) + start };
    (1..vector.lane_count().unwrap_or(1)).fold(first, |sum, lane| sum + vector.lane(lane))
}

fn saturating_difference<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    let borrows = a.below(b).named("usub.cmp");
    (a - b).named("usub.sub").or_if(borrows, 0).named("usub.sat")
}

fn clamp<'m>(site: &'m Site<'m>, max: Intrinsic, min: Intrinsic) -> Val<'m> {
    let [x, low, high] = site.args();
    x.apply(max, &[low]).named("dx.max").apply(min, &[high]).named("dx.min")
}

fn lerp<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [from, to, share] = site.args();
    (from + share * (to - from)).named("dx.lerp")
}

fn sign<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    let (positive, negative) = (x.constant(0).less(x), x.less(0));
    positive.unsigned(32) - negative.unsigned(32)
}

fn is_negative_zero<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    x.bits().equals(1u128 << (x.width() - 1)).named("is.fpclass.negzero")
}

fn exp<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    (x.constant(f64::from(LOG2_E)) * x).apply(Intrinsic::Exp2, &[]).named("dx.exp2").as_original_call()
}

fn scaled_log2<'m>(site: &'m Site<'m>, scale: f32) -> Val<'m> {
    let x = site.arg(0);
    x.constant(f64::from(scale)) * x.apply(Intrinsic::Log2, &[]).named("elt.log2").as_original_call()
}

fn power<'m>(base: Val<'m>, exponent: Val<'m>) -> Val<'m> {
    let scaled = base.apply(Intrinsic::Log2, &[]).named("elt.log2") * exponent;
    scaled.apply(Intrinsic::Exp2, &[]).named("elt.exp2").as_original_call()
}

fn integer_power<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [base, exponent] = site.args();
    let exponent = exponent.cast(CastOp::SiToFp, base.scalar_type());
    power(base, if exponent.ty() == base.ty() { exponent } else { exponent.splat_like(base) })
}

/// The arc tangent of the slope, turned into the quadrant of `(x, y)`.
fn atan2<'m>(site: &'m Site<'m>) -> Val<'m> {
    site.keep_fast_math();
    let [y, x] = site.args();
    let angle = (y / x).apply(Intrinsic::Atan, &[]).named("Elt.Atan").as_original_call();
    let (turned_forward, turned_back) = (angle + PI, angle - PI);
    let (left, on_axis, up, down) = (x.less(0), x.equals(0), y.at_least(0), y.less(0));
    angle
        .or_if(left & up, turned_forward)
        .or_if(left & down, turned_back)
        .or_if(on_axis & down, -FRAC_PI_2)
        .or_if(on_axis & up, FRAC_PI_2)
}

fn cross<'m>(site: &'m Site<'m>) -> Val<'m> {
    let named_lanes = |vector: Val<'m>, names: [&str; 3]| [0, 1, 2].map(|i| vector.lane(i).named(names[i as usize]));
    let a = named_lanes(site.arg(0), ["x0", "x1", "x2"]);
    let b = named_lanes(site.arg(1), ["y0", "y1", "y2"]);
    let name = site.builder().name(site.call).to_owned();
    let lanes = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (a[i] * b[j] - a[j] * b[i]).named(&name));
    site.vector(site.result_type(), lanes)
}

fn float_dot<'m>(a: Val<'m>, b: Val<'m>) -> Val<'m> {
    let lanes = a.lane_count().unwrap_or(1);
    let dot = match lanes {
        2 => Intrinsic::DxDot2,
        3 => Intrinsic::DxDot3,
        _ => Intrinsic::DxDot4,
    };
    let args: SmallVec<[Val; 8]> =
        [a, b].into_iter().flat_map(|vector| (0..lanes).map(move |lane| vector.element(lane))).collect();
    a.pen.intrinsic(dot, a.scalar_type(), &args).named("dot")
}

fn integer_dot<'m>(site: &'m Site<'m>, multiply_add: Intrinsic) -> Val<'m> {
    let [a, b] = site.args();
    (1..a.lane_count().unwrap_or(1))
        .fold(a.lane(0) * b.lane(0), |sum, lane| a.lane(lane).apply(multiply_add, &[b.lane(lane), sum]).named("dx.mad"))
}

fn normalize<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    match x.lane_count() {
        Some(_) => x * float_dot(x, x).apply(Intrinsic::DxRsqrt, &[]).named("dx.rsqrt").splat_like(x),
        // This loses the sign, so in the whole pipeline `dixel-expand-intrinsics` takes scalars first.
        None => x / site.arg(0),
    }
}
