//! Reinterpreting, counting and packing bits.

use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic::{self, *};
use dixel_ir::formula::Val;
use dixel_ir::{CastOp, TypeId};

use super::Site;
use super::site::Vals;

/// The modes of `Pack4x8`, in the order of their numbers.
pub enum Packing {
    Truncate,
    ClampUnsigned,
    ClampSigned,
}

pub fn reinterpret<'m>(site: &'m Site<'m>) -> Val<'m> {
    site.arg(0).cast(CastOp::BitCast, site.result_scalar())
}

pub fn split_double<'m>(site: &'m Site<'m>) -> Val<'m> {
    let words = site.arg(0).shaped(TypeId::I32);
    let pair = site.builder().types.literal_struct(&[words, words], false);
    let pair = site.intrinsic(DxSplitdouble, pair, &[site.arg(0)]);
    site.write([pair.field(0), pair.field(1)])
}

/// The factor is a little over 255, so that a byte which was divided by 255 comes back whole.
pub fn colour_to_bytes<'m>(site: &'m Site<'m>) -> Val<'m> {
    (site.arg(0).shuffle([2, 1, 0, 3]) * (255.0 + 1.0 / 512.0)).cast(CastOp::FpToSi, TypeId::I32)
}

/// The operation counts from the top, and HLSL from the bottom.
pub fn highest_bit<'m>(site: &'m Site<'m>) -> Val<'m> {
    let from_top = site.by_sign(DxFirstbitshigh, DxFirstbitshigh, DxFirstbituhigh);
    (from_top.constant(site.arg(0).width() - 1) - from_top).or_if(from_top.equals(-1), -1)
}

pub fn add_pairs<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [a, b] = site.args();
    if !site.result_lanes().is_multiple_of(2) {
        return site.fail("AddUint64 takes only uint2 and uint4");
    }
    let with_carry = site.builder().types.literal_struct(&[TypeId::I32, TypeId::I1], false);
    site.gather((0..site.result_lanes()).step_by(2).flat_map(|low| {
        let sum = site.intrinsic(UaddWithOverflow, with_carry, &[a.lane(low), b.lane(low)]);
        [sum.field(0), a.lane(low + 1) + b.lane(low + 1) + sum.field(1).unsigned(32)]
    }))
}

/// Slides a window of four bytes along the source's eight.
pub fn masked_differences<'m>(site: &'m Site<'m>) -> Val<'m> {
    let [reference, source, sums] = site.args();
    let (low, high) = (source.lane(0), source.lane(1));
    let window = |shift: u32| match shift {
        0 => low,
        _ => site.op(DxilOp::Bfi, TypeId::I32, &[site.i32(shift), site.i32(32 - shift), high, low >> shift]),
    };
    site.gather((0..4).map(|lane| site.op(DxilOp::Msad, TypeId::I32, &[reference, window(8 * lane), sums.lane(lane)])))
}

/// The backend would expand the intrinsic before shader model 6.4, but it refuses the operation there, as DXC does.
pub fn dot_add<'m>(site: &'m Site<'m>, intrinsic: Intrinsic, op: DxilOp) -> Val<'m> {
    let [a, b, sum] = site.args();
    let args: Vals = [sum, a, b].into_iter().flat_map(Val::lanes).collect();
    if site.has_model(4) { site.intrinsic(intrinsic, site.result, &args) } else { site.op(op, site.result, &args) }
}

pub fn pack<'m>(site: &'m Site<'m>, packing: Packing) -> Val<'m> {
    let args: Vals = [site.i8(packing as i64)].into_iter().chain(site.arg(0).lanes()).collect();
    site.op(DxilOp::Pack4x8, site.arg(0).scalar_type(), &args)
}

pub fn unpack<'m>(site: &'m Site<'m>, is_signed: bool) -> Val<'m> {
    site.fields(site.op(DxilOp::Unpack4x8, site.result_scalar(), &[site.i8(is_signed.into()), site.arg(0)]))
}
