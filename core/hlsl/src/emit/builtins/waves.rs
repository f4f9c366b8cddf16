//! Waves, quads and barriers.

use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic::*;
use dixel_ir::formula::Val;
use dixel_ir::{CastOp, TypeId};

use super::Site;
use super::site::Vals;

/// The kinds of `WaveMultiPrefixOp`, in the order of their numbers.
#[derive(Clone, Copy)]
pub enum Combining {
    Sum,
    And,
    Or,
    Xor,
    Product,
}

pub fn ballot<'m>(site: &'m Site<'m>) -> Val<'m> {
    let words = site.builder().types.literal_struct(&[TypeId::I32; 4], false);
    site.fields(site.intrinsic(DxWaveBallot, words, &[site.arg(0)]))
}

/// Vectors match where all their lanes do.
pub fn matching<'m>(site: &'m Site<'m>) -> Val<'m> {
    let masks = site.arg(0).lanes().map(|lane| site.fields(site.op(DxilOp::WaveMatch, lane.ty(), &[lane])));
    masks.reduce(|all, mask| all & mask).unwrap_or_else(|| site.nothing())
}

pub fn masked_prefix<'m>(site: &'m Site<'m>, combining: Combining) -> Val<'m> {
    let is_unsigned = matches!(combining, Combining::Sum | Combining::Product) && site.choose(false, false, true);
    let rest: Vals = site.arg(1).lanes().chain([site.i8(combining as i64), site.i8(is_unsigned.into())]).collect();
    site.op_on_lanes(DxilOp::WaveMultiPrefixOp, &rest)
}

/// Before shader model 6.7, each lane reads the other three.
pub fn quad_vote<'m>(site: &'m Site<'m>, needs_all: bool) -> Val<'m> {
    if site.has_model(7) {
        return site.op(DxilOp::QuadVote, TypeId::I1, &[site.arg(0), site.i8(needs_all.into())]);
    }
    let own = site.arg(0).unsigned(32);
    let others = [DxQuadReadAcrossX, DxQuadReadAcrossY, DxQuadReadAcrossDiagonal].map(|read| own.apply(read, &[]));
    others.into_iter().fold(own, |votes, vote| if needs_all { votes & vote } else { votes | vote }).differs(0)
}

/// The mark is for a word, so it goes on the low word of each lane's bits.
pub fn non_uniform<'m>(site: &'m Site<'m>) -> Val<'m> {
    let mark = |word: Val<'m>| word.apply(DxResourceNonuniformindex, &[]);
    site.gather(site.arg(0).lanes().map(|lane| match (lane.width(), lane.ty()) {
        (_, TypeId::HALF) => {
            let word = mark(lane.cast(CastOp::FpExt, TypeId::FLOAT).bits());
            word.cast(CastOp::BitCast, TypeId::FLOAT).cast(CastOp::FpTrunc, TypeId::HALF)
        }
        (64, ty) => (lane.bits() >> 32 << 32 | mark(lane.bits().unsigned(32)).unsigned(64)).cast(CastOp::BitCast, ty),
        (width, ty) => mark(lane.bits().unsigned(32)).unsigned(width).cast(CastOp::BitCast, ty),
    }))
}

/// The bits of `Barrier`'s kinds of memory, and those of them that are not a work graph's.
const ALL_MEMORY: u32 = 15;
const SHADER_MEMORY: u32 = 3;
const ALL_FLAGS: u32 = 7;

pub fn barrier<'m>(site: &'m Site<'m>, op: DxilOp) -> Val<'m> {
    let constant = |value: Option<Val>| site.builder().as_u32(value?.value);
    match (constant(site.named("memory")), constant(site.named("flags"))) {
        (Some(memory), _) if memory > SHADER_MEMORY && memory != ALL_MEMORY => {
            site.fail("outside work graphs, Barrier takes only UAV_MEMORY, GROUP_SHARED_MEMORY and ALL_MEMORY")
        }
        (_, Some(flags)) if flags > ALL_FLAGS => {
            site.fail("Barrier's flags are GROUP_SYNC, GROUP_SCOPE and DEVICE_SCOPE")
        }
        _ => site.flat_op(op),
    }
}
