//! What threads do together: waves, quads, derivatives and barriers.

use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic::*;

use super::buffers::UAVS;
use crate::builtins::pattern::*;
use crate::emit::builtins::waves::{self, Combining};
use crate::types::Scalar;

const BOOLS: Pattern = each(Scalar::Bool);

rows! {
    /// How a value changes from one pixel to the next across the screen.
    ddx(x: T) -> T where FLOATS => |c| c.call(DxDdxCoarse);
    /// How a value changes from one pixel to the next down the screen.
    ddy(x: T) -> T where FLOATS => |c| c.call(DxDdyCoarse);
    /// The change across the screen, which may be one value for the whole quad.
    ddx_coarse(x: T) -> T where FLOATS => |c| c.call(DxDdxCoarse);
    /// The change down the screen, which may be one value for the whole quad.
    ddy_coarse(x: T) -> T where FLOATS => |c| c.call(DxDdyCoarse);
    /// The change across the screen, in this pixel's own row of the quad.
    ddx_fine(x: T) -> T where FLOATS => |c| c.call(DxDdxFine);
    /// The change down the screen, in this pixel's own column of the quad.
    ddy_fine(x: T) -> T where FLOATS => |c| c.call(DxDdyFine);
    /// abs(ddx(x)) + abs(ddy(x)).
    fwidth(x: T) -> T where FLOATS => |c| c.call(DxDdxCoarse).apply(Fabs, &[]) + c.call(DxDdyCoarse).apply(Fabs, &[]);

    /// The value in the other lane of this row of the quad.
    QuadReadAcrossX(x: T) -> T where NUMBERS => |c| c.call(DxQuadReadAcrossX);
    /// The value in the other lane of this column of the quad.
    QuadReadAcrossY(x: T) -> T where NUMBERS => |c| c.call(DxQuadReadAcrossY);
    /// The value in the opposite corner of the quad.
    QuadReadAcrossDiagonal(x: T) -> T where NUMBERS => |c| c.call(DxQuadReadAcrossDiagonal);
    /// The value in one lane of the quad, from 0 to 3.
    QuadReadLaneAt(x: T, lane: UINT) -> T where NUMBERS => |c| c.op_on_lanes(DxilOp::QuadReadLaneAt, &[c.arg(1)]);
    /// Whether the condition holds in some lane of the quad.
    QuadAny(condition: BOOL) -> BOOL => |c| waves::quad_vote(c, false);
    /// Whether the condition holds in every lane of the quad.
    QuadAll(condition: BOOL) -> BOOL => |c| waves::quad_vote(c, true);
    /// Whether this lane runs only to give its neighbours their derivatives.
    IsHelperLane() -> BOOL => |c| c.flat_op(DxilOp::IsHelperLane);

    /// How many lanes a wave has.
    WaveGetLaneCount() -> UINT => |c| c.call(DxWaveGetLaneCount);
    /// This lane's place in its wave.
    WaveGetLaneIndex() -> UINT => |c| c.call(DxWaveGetlaneindex);
    /// Whether this is the active lane with the lowest index.
    WaveIsFirstLane() -> BOOL => |c| c.call(DxWaveIsFirstLane);
    /// Whether the condition holds in some active lane.
    WaveActiveAnyTrue(condition: BOOL) -> BOOL => |c| c.call(DxWaveAny);
    /// Whether the condition holds in every active lane.
    WaveActiveAllTrue(condition: BOOL) -> BOOL => |c| c.call(DxWaveAll);
    /// Whether all active lanes have the same value.
    WaveActiveAllEqual(x: T) -> BOOLS => |c| c.call(DxWaveAllEqual);
    /// A mask of the active lanes in which the condition holds.
    WaveActiveBallot(condition: BOOL) -> UINT4 => waves::ballot;
    /// The value in one lane.
    WaveReadLaneAt(x: T, lane: UINT) -> T => |c| c.call(DxWaveReadlane);
    /// The value in the active lane with the lowest index.
    WaveReadLaneFirst(x: T) -> T => |c| c.op_on_lanes(DxilOp::WaveReadLaneFirst, &[]);
    /// In how many active lanes the condition holds.
    WaveActiveCountBits(condition: BOOL) -> UINT => |c| c.call(DxWaveActiveCountbits);
    /// The sum over the active lanes.
    WaveActiveSum(x: T) -> T where NUMBERS => |c| c.by_sign(DxWaveReduceSum, DxWaveReduceSum, DxWaveReduceUsum);
    /// The product over the active lanes.
    WaveActiveProduct(x: T) -> T where NUMBERS => |c| c.by_sign(DxWaveProduct, DxWaveProduct, DxWaveUproduct);
    /// The least value in an active lane.
    WaveActiveMin(x: T) -> T where NUMBERS => |c| c.by_sign(DxWaveReduceMin, DxWaveReduceMin, DxWaveReduceUmin);
    /// The greatest value in an active lane.
    WaveActiveMax(x: T) -> T where NUMBERS => |c| c.by_sign(DxWaveReduceMax, DxWaveReduceMax, DxWaveReduceUmax);
    /// The bits that are set in every active lane.
    WaveActiveBitAnd(x: T) -> T where UNSIGNED => |c| c.call(DxWaveReduceAnd);
    /// The bits that are set in some active lane.
    WaveActiveBitOr(x: T) -> T where UNSIGNED => |c| c.call(DxWaveReduceOr);
    /// The bits that are set in an odd number of active lanes.
    WaveActiveBitXor(x: T) -> T where UNSIGNED => |c| c.call(DxWaveReduceXor);
    /// In how many active lanes before this one the condition holds.
    WavePrefixCountBits(condition: BOOL) -> UINT => |c| c.call(DxWavePrefixBitCount);
    /// The sum over the active lanes before this one.
    WavePrefixSum(x: T) -> T where NUMBERS => |c| c.by_sign(DxWavePrefixSum, DxWavePrefixSum, DxWavePrefixUsum);
    /// The product over the active lanes before this one.
    WavePrefixProduct(x: T) -> T where NUMBERS
        => |c| c.by_sign(DxWavePrefixProduct, DxWavePrefixProduct, DxWavePrefixUproduct);
    /// A mask of the active lanes whose value equals this lane's.
    WaveMatch(x: T) -> UINT4 where NUMBERS => waves::matching;
    /// The sum over the lanes of the mask that come before this one.
    WaveMultiPrefixSum(x: T, mask: UINT4) -> T where NUMBERS => |c| waves::masked_prefix(c, Combining::Sum);
    /// The product over the lanes of the mask that come before this one.
    WaveMultiPrefixProduct(x: T, mask: UINT4) -> T where NUMBERS => |c| waves::masked_prefix(c, Combining::Product);
    /// The bits that are set in every lane of the mask before this one.
    WaveMultiPrefixBitAnd(x: T, mask: UINT4) -> T where INTEGERS => |c| waves::masked_prefix(c, Combining::And);
    /// The bits that are set in some lane of the mask before this one.
    WaveMultiPrefixBitOr(x: T, mask: UINT4) -> T where INTEGERS => |c| waves::masked_prefix(c, Combining::Or);
    /// The bits that are set in an odd number of the mask's lanes before this one.
    WaveMultiPrefixBitXor(x: T, mask: UINT4) -> T where INTEGERS => |c| waves::masked_prefix(c, Combining::Xor);
    /// In how many lanes of the mask before this one the condition holds.
    WaveMultiPrefixCountBits(condition: BOOL, mask: UINT4) -> UINT => |c| c.flat_op(DxilOp::WaveMultiPrefixBitCount);
    /// Marks an index into an array of resources as one that may differ between lanes.
    NonUniformResourceIndex(index: T) -> T => waves::non_uniform;

    /// Finishes this thread's accesses to group-shared memory.
    GroupMemoryBarrier() -> VOID => |c| c.call(DxGroupMemoryBarrier);
    /// Finishes accesses to group-shared memory, and waits for every thread of the group.
    GroupMemoryBarrierWithGroupSync() -> VOID => |c| c.call(DxGroupMemoryBarrierWithGroupSync);
    /// Finishes this thread's accesses to UAVs.
    DeviceMemoryBarrier() -> VOID => |c| c.call(DxDeviceMemoryBarrier);
    /// Finishes accesses to UAVs, and waits for every thread of the group.
    DeviceMemoryBarrierWithGroupSync() -> VOID => |c| c.call(DxDeviceMemoryBarrierWithGroupSync);
    /// Finishes this thread's accesses to UAVs and group-shared memory.
    AllMemoryBarrier() -> VOID => |c| c.call(DxAllMemoryBarrier);
    /// Finishes accesses to UAVs and group-shared memory, and waits for every thread of the group.
    AllMemoryBarrierWithGroupSync() -> VOID => |c| c.call(DxAllMemoryBarrierWithGroupSync);
    /// Orders accesses to some kinds of memory, or to one UAV, as widely as the flags say.
    Barrier(memory: UINT, flags: UINT) -> VOID => |c| waves::barrier(c, DxilOp::BarrierByMemoryType);
    /// Orders accesses to one UAV, as widely as the flags say.
    Barrier(resource: Pattern::new(Class::Object(UAVS)), flags: UINT) -> VOID
        => |c| waves::barrier(c, DxilOp::BarrierByMemoryHandle);
}
