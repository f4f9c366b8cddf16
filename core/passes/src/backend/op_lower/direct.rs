//! Intrinsics that are one operation on the same arguments.

use dixel_dxil::ops::{DxilOp, OpType};
use dixel_ir::{CastOp, Intrinsic, Op, TypeId, Value};

use super::builder::{Lowered, OpBuilder, Values};
use super::results;
use crate::shared::operations::class_test;

// Modes of `Barrier`.
const GROUP_SYNC: u8 = 1;
const DEVICE_MEMORY: u8 = 2;
const GROUP_MEMORY: u8 = 8;
// Kinds of `WaveActiveOp` and `WavePrefixOp`, and how they read integers.
const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const MIN: u8 = 2;
const MAX: u8 = 3;
const SIGNED: u8 = 0;
const UNSIGNED: u8 = 1;

/// The operation, and the constants that it takes after the intrinsic's arguments.
pub fn operation(intrinsic: Intrinsic) -> Option<(DxilOp, &'static [u8])> {
    use {DxilOp as Dx, Intrinsic::*};
    Some(match intrinsic {
        DxAllMemoryBarrier => (Dx::Barrier, &[DEVICE_MEMORY | GROUP_MEMORY]),
        DxAllMemoryBarrierWithGroupSync => (Dx::Barrier, &[DEVICE_MEMORY | GROUP_MEMORY | GROUP_SYNC]),
        DxDeviceMemoryBarrier => (Dx::Barrier, &[DEVICE_MEMORY]),
        DxDeviceMemoryBarrierWithGroupSync => (Dx::Barrier, &[DEVICE_MEMORY | GROUP_SYNC]),
        DxGroupMemoryBarrier => (Dx::Barrier, &[GROUP_MEMORY]),
        DxGroupMemoryBarrierWithGroupSync => (Dx::Barrier, &[GROUP_MEMORY | GROUP_SYNC]),
        DxWaveReduceSum => (Dx::WaveActiveOp, &[SUM, SIGNED]),
        DxWaveReduceUsum => (Dx::WaveActiveOp, &[SUM, UNSIGNED]),
        DxWaveProduct => (Dx::WaveActiveOp, &[PRODUCT, SIGNED]),
        DxWaveUproduct => (Dx::WaveActiveOp, &[PRODUCT, UNSIGNED]),
        DxWaveReduceMin => (Dx::WaveActiveOp, &[MIN, SIGNED]),
        DxWaveReduceUmin => (Dx::WaveActiveOp, &[MIN, UNSIGNED]),
        DxWaveReduceMax => (Dx::WaveActiveOp, &[MAX, SIGNED]),
        DxWaveReduceUmax => (Dx::WaveActiveOp, &[MAX, UNSIGNED]),
        DxWavePrefixSum => (Dx::WavePrefixOp, &[SUM, SIGNED]),
        DxWavePrefixUsum => (Dx::WavePrefixOp, &[SUM, UNSIGNED]),
        DxWavePrefixProduct => (Dx::WavePrefixOp, &[PRODUCT, SIGNED]),
        DxWavePrefixUproduct => (Dx::WavePrefixOp, &[PRODUCT, UNSIGNED]),
        DxWaveReduceAnd => (Dx::WaveActiveBit, &[0]),
        DxWaveReduceOr => (Dx::WaveActiveBit, &[1]),
        DxWaveReduceXor => (Dx::WaveActiveBit, &[2]),
        DxQuadReadAcrossX => (Dx::QuadOp, &[0]),
        DxQuadReadAcrossY => (Dx::QuadOp, &[1]),
        DxQuadReadAcrossDiagonal => (Dx::QuadOp, &[2]),
        _ => (plain_operation(intrinsic)?, &[]),
    })
}

fn plain_operation(intrinsic: Intrinsic) -> Option<DxilOp> {
    use {DxilOp as Dx, Intrinsic::*};
    Some(match intrinsic {
        Fabs => Dx::FAbs,
        Cos => Dx::Cos,
        Sin => Dx::Sin,
        Tan => Dx::Tan,
        Acos => Dx::Acos,
        Asin => Dx::Asin,
        Atan => Dx::Atan,
        Cosh => Dx::Hcos,
        Sinh => Dx::Hsin,
        Tanh => Dx::Htan,
        Exp2 => Dx::Exp,
        Log2 => Dx::Log,
        Sqrt => Dx::Sqrt,
        Roundeven => Dx::Round_ne,
        Floor => Dx::Round_ni,
        Ceil => Dx::Round_pi,
        Trunc => Dx::Round_z,
        Bitreverse => Dx::Bfrev,
        Maxnum => Dx::FMax,
        Minnum => Dx::FMin,
        Smax => Dx::IMax,
        Smin => Dx::IMin,
        Umax => Dx::UMax,
        Umin => Dx::UMin,
        UaddWithOverflow => Dx::UAddc,
        Fmuladd => Dx::FMad,
        Fma => Dx::Fma,
        DxSaturate => Dx::Saturate,
        DxIsnan => Dx::IsNaN,
        DxIsinf => Dx::IsInf,
        DxFrac => Dx::Frc,
        DxRsqrt => Dx::Rsqrt,
        DxFirstbitlow => Dx::FirstbitLo,
        DxFirstbituhigh => Dx::FirstbitHi,
        DxFirstbitshigh => Dx::FirstbitSHi,
        DxImul => Dx::IMul,
        DxUmul => Dx::UMul,
        DxImad => Dx::IMad,
        DxUmad => Dx::UMad,
        DxDot2 => Dx::Dot2,
        DxDot3 => Dx::Dot3,
        DxDot4 => Dx::Dot4,
        DxDot2add => Dx::Dot2AddHalf,
        DxDot4addI8packed => Dx::Dot4AddI8Packed,
        DxDot4addU8packed => Dx::Dot4AddU8Packed,
        DxAsdouble => Dx::MakeDouble,
        DxSplitdouble => Dx::SplitDouble,
        DxLegacyf16tof32 => Dx::LegacyF16ToF32,
        DxLegacyf32tof16 => Dx::LegacyF32ToF16,
        DxDiscard => Dx::Discard,
        DxDdxCoarse => Dx::DerivCoarseX,
        DxDdyCoarse => Dx::DerivCoarseY,
        DxDdxFine => Dx::DerivFineX,
        DxDdyFine => Dx::DerivFineY,
        DxThreadId => Dx::ThreadId,
        DxGroupId => Dx::GroupId,
        DxThreadIdInGroup => Dx::ThreadIdInGroup,
        DxFlattenedThreadIdInGroup => Dx::FlattenedThreadIdInGroup,
        DxWaveIsFirstLane => Dx::WaveIsFirstLane,
        DxWaveGetlaneindex => Dx::WaveGetLaneIndex,
        DxWaveGetLaneCount => Dx::WaveGetLaneCount,
        DxWaveAny => Dx::WaveAnyTrue,
        DxWaveAll => Dx::WaveAllTrue,
        DxWaveAllEqual => Dx::WaveActiveAllEqual,
        DxWaveBallot => Dx::WaveActiveBallot,
        DxWaveReadlane => Dx::WaveReadLaneAt,
        DxWaveActiveCountbits => Dx::WaveAllBitCount,
        DxWavePrefixBitCount => Dx::WavePrefixBitCount,
        _ => return None,
    })
}

pub fn lower(builder: &mut OpBuilder) -> Lowered<()> {
    let Some((op, constants)) = builder.called.and_then(operation) else { return Ok(()) };
    let mut args = Values::from_slice(&builder.args);
    for (&constant, &param) in constants.iter().zip(&op.param_types()[args.len()..]) {
        args.push(builder.const_int(if param == OpType::I8 { TypeId::I8 } else { TypeId::I32 }, constant.into()));
    }
    replace(builder, op, &args)
}

/// Replaces the call by an operation whose overload shows in its arguments or result.
pub fn replace(builder: &mut OpBuilder, op: DxilOp, args: &[Value]) -> Lowered<()> {
    let overloaded = op.param_types().iter().zip(args).find(|(param, _)| **param == OpType::T);
    let overload = overloaded.map_or(builder.result(), |(_, &arg)| builder.type_of(arg));
    let result = builder.op(op, overload, args)?;
    results::replace_whole(builder, result)
}

pub fn test_class(builder: &mut OpBuilder) -> Lowered<()> {
    let (x, mask) = (builder.args[0], builder.as_u32(builder.args[1]).unwrap_or(0));
    let op = class_test(mask).ok_or_else(|| format!("Unsupported FPClassTest {mask} for DXIL Op Lowering"))?;
    replace(builder, op, &[x])
}

/// The operation gives an `i32` at every width, so it also stands in for casts of the count to `i32`.
pub fn count_bits(builder: &mut OpBuilder) -> Lowered<()> {
    let (x, ty) = (builder.args[0], builder.result());
    let count = builder.op(DxilOp::Countbits, ty, &[x])?;
    for user in builder.users(builder.call).collect::<Vec<_>>() {
        let inst = &builder[user];
        if matches!(inst.op, Op::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc)) && inst.ty == TypeId::I32 {
            builder.replace_inst(user, count);
        }
    }
    if builder.has_uses(builder.call) {
        let resized = builder.named("ctpop.cast").resize(count, ty, false);
        builder.finish(resized);
    }
    Ok(())
}

/// The intrinsic's first argument names the signature, which the operation implies.
pub fn load_input(builder: &mut OpBuilder) -> Lowered<()> {
    let args = Values::from_slice(&builder.args[1..]);
    replace(builder, DxilOp::LoadInput, &args)
}

pub fn store_output(builder: &mut OpBuilder) -> Lowered<()> {
    let args = [1, 2, 3, 5].map(|index| builder.args[index]);
    replace(builder, DxilOp::StoreOutput, &args)
}
