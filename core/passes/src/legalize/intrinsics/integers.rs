//! Integer arithmetic that checks for overflow, saturates or compares, at any width.

use dixel_ir::BinOp;
use dixel_ir::Intrinsic::*;
use smallvec::smallvec;

use super::Overload;
use crate::shared::emit::{Fields, Rule, Site, Val};

pub fn rule(overload: Overload) -> Option<Rule> {
    let odd = overload.has_odd_width();
    Some(Rule::Value(match overload.intrinsic {
        UaddWithOverflow | UsubWithOverflow | SaddWithOverflow | SsubWithOverflow => {
            return Some(Rule::Fields(|site| checked_sum(site).into()));
        }
        UmulWithOverflow | SmulWithOverflow => return Some(Rule::Fields(checked_product)),
        UaddSat | SaddSat | SsubSat => saturating_sum,
        UshlSat | SshlSat => saturating_shift,
        UmulFix | SmulFix | UmulFixSat | SmulFixSat if overload.width <= 64 => fixed_point_product,
        Scmp | Ucmp => three_way_comparison,
        Abs if odd => |site| site.arg(0).or_if(site.arg(0).less(0), -site.arg(0)),
        Smax if odd => |site| site.arg(0).or_if(site.arg(0).less(site.arg(1)), site.arg(1)),
        Smin if odd => |site| site.arg(0).or_if(site.arg(0).greater(site.arg(1)), site.arg(1)),
        Umax if odd => |site| site.arg(0).or_if(site.arg(0).below(site.arg(1)), site.arg(1)),
        Umin if odd => |site| site.arg(0).or_if(site.arg(0).above(site.arg(1)), site.arg(1)),
        DxSclamp if odd => |site| site.arg(0).apply(Smax, &[site.arg(1)]).apply(Smin, &[site.arg(2)]),
        DxUclamp if odd => |site| site.arg(0).apply(Umax, &[site.arg(1)]).apply(Umin, &[site.arg(2)]),
        DxImad | DxUmad if odd => |site| site.arg(0) * site.arg(1) + site.arg(2),
        _ => return None,
    }))
}

/// The least and greatest number of `width` bits, sign-extended.
pub fn range(width: u32, signed: bool) -> (u128, u128) {
    let all = u128::MAX >> (128 - width);
    if signed { (!(all >> 1), all >> 1) } else { (0, all) }
}

/// The end of the signed range on the side of `x`.
fn signed_limit(x: Val) -> Val {
    x.ashr(x.width() - 1) ^ range(x.width(), true).1
}

/// The wrapped sum or difference, and whether it wrapped.
fn checked_sum<'m>(site: &'m Site<'m>) -> [Val<'m>; 2] {
    let [a, b] = site.args();
    let result = if site.is_call_of(&[UsubWithOverflow, SsubWithOverflow, SsubSat]) { a - b } else { a + b };
    let wrapped = match site.called {
        UaddWithOverflow | UaddSat => result.below(a),
        UsubWithOverflow => a.below(b),
        SaddWithOverflow | SaddSat => result.less(a) ^ b.less(0),
        _ => result.less(a) ^ b.greater(0),
    };
    [result, wrapped]
}

fn saturating_sum<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [result, wrapped] = checked_sum(site);
    if site.called == UaddSat { result.or_if(wrapped, -1) } else { result.or_if(wrapped, signed_limit(site.arg(0))) }
}

fn saturating_shift<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [x, amount] = site.args();
    let shifted = x << amount;
    match site.called {
        UshlSat => shifted.or_if((shifted >> amount).differs(x), -1),
        _ => shifted.or_if(shifted.ashr(amount).differs(x), signed_limit(x)),
    }
}

fn checked_product<'m>(site: &'m Site<'m>) -> Fields<'m> {
    let [a, b] = site.args();
    let (width, signed) = (a.width(), site.called == SmulWithOverflow);
    if width <= 32 {
        let whole = full_product(a, b, signed);
        let product = whole.unsigned(width);
        return smallvec![product, product.resize(whole.width(), signed).differs(whole)];
    }
    // With nothing wider to multiply in, see whether dividing undoes it. 0 and -1 cannot be divided by safely.
    let product = a * b;
    let (by_zero, by_minus_one) = (a.equals(0), a.equals(-1));
    let divisor = a.or_if(if signed { by_zero | by_minus_one } else { by_zero }, 1);
    let division = if signed { BinOp::SDiv } else { BinOp::UDiv };
    let wrapped = product.binary(division, division, divisor).differs(b).or_if(by_zero, 0);
    smallvec![product, if signed { wrapped.or_if(by_minus_one, b.equals(range(width, true).0)) } else { wrapped }]
}

/// The product in a width that holds all of it.
fn full_product<'m>(a: Val<'m>, b: Val<'m>, signed: bool) -> Val<'m> {
    let width = (2 * a.width()).next_power_of_two().max(32);
    a.resize(width, signed) * b.resize(width, signed)
}

fn fixed_point_product<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    let (width, signed) = (a.width(), site.is_call_of(&[SmulFix, SmulFixSat]));
    let (whole, scale) = (full_product(a, b, signed), site.immediate(2));
    let scaled = if signed { whole.ashr(scale) } else { whole >> scale };
    let (least, greatest) = range(width, signed);
    let result = match site.called {
        UmulFixSat => scaled.or_if(scaled.above(greatest), greatest),
        SmulFixSat => scaled.or_if(scaled.greater(greatest), greatest).or_if(scaled.less(least), least),
        _ => scaled,
    };
    result.unsigned(width)
}

fn three_way_comparison<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    let (more, less) = if site.called == Scmp { (a.greater(b), a.less(b)) } else { (a.above(b), a.below(b)) };
    more.unsigned(site.poison(site.result_type()).width()).or_if(less, -1)
}
