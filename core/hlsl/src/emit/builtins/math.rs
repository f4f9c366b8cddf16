//! Functions that work lane by lane.

use dixel_ir::Intrinsic::*;
use dixel_ir::formula::Val;
use dixel_ir::{CastOp, Flags, TypeId};

use super::Site;

// Masks of `llvm.is.fpclass`.
pub const FINITE: u32 = 0b01_1111_1000;
pub const NORMAL: u32 = 0b01_0000_1000;

pub fn absolute<'m>(site: &'m Site<'m>) -> Val<'m> {
    let x = site.arg(0);
    match site.choose(Some(Fabs), Some(Abs), None) {
        Some(Abs) => x.apply(Abs, &[site.i32(0).unsigned(1)]),
        Some(intrinsic) => x.apply(intrinsic, &[]),
        None => x,
    }
}

pub fn sign<'m>(site: &'m Site<'m>) -> Val<'m> {
    if site.choose(true, true, false) { site.call(DxSign) } else { site.arg(0).differs(0).unsigned(32) }
}

pub fn select<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [condition, if_true, if_false] = site.args();
    if_false.or_if(condition, if_true)
}

pub fn is_in_class<'m>(site: &'m Site<'m>, mask: u32) -> Val<'m> {
    site.intrinsic(IsFpclass, site.result, &[site.arg(0), site.i32(mask)])
}

/// Scales the fraction of the quotient back up, which is what DXC rounds.
pub fn remainder<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [x, y] = site.args();
    let quotient = x / y;
    let fraction = quotient.apply(Fabs, &[]).apply(DxFrac, &[]);
    (-fraction).or_if(quotient.at_least(0), fraction) * y
}

pub fn split_whole<'m>(site: &'m Site<'m>) -> Val<'m> {
    let whole = site.arg(0).apply(Trunc, &[]);
    site.write([whole]);
    site.arg(0) - whole
}

pub fn split_exponent<'m>(site: &'m Site<'m>) -> Val<'m> {
    const EXPONENT: u32 = 0x7f80_0000;
    const FRACTION: u32 = 0x007f_ffff;
    const ONE_HALF: u32 = 0x3f00_0000;
    let x = site.arg(0);
    let (bits, unless_zero) = (x.bits(), x.differs(0).resize(32, true));
    site.write([(((bits & EXPONENT) - ONE_HALF) & unless_zero).ashr(23).cast(CastOp::SiToFp, TypeId::FLOAT)]);
    ((bits & FRACTION | ONE_HALF) & unless_zero).cast(CastOp::BitCast, TypeId::FLOAT)
}

/// `afn` makes it HLSL's power, which has no value for a negative base.
pub fn power<'m>(base: Val<'m>, exponent: Val<'m>) -> Val<'m> {
    if exponent.value == exponent.constant(2.0).value {
        return base * base;
    }
    let power = base.apply(Pow, &[exponent]);
    if let Some(call) = power.value.as_inst() {
        let mut module = base.pen.builder();
        let flags = module[call].flags | Flags::AFN;
        module.set_flags(call, flags);
    }
    power
}

pub fn smooth_step<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [low, high, x] = site.args();
    let t = ((x - low) / (high - low)).apply(DxSaturate, &[]);
    t * (t * (t.constant(3.0) - t * 2.0))
}
