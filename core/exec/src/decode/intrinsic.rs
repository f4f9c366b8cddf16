//! What each intrinsic means. Those with a longer formula are in `math`, `wave` and `resource`.

use dixel_ir::{Intrinsic, RmwOp};
use smallvec::smallvec;

use super::call::Call;
use super::{Decoder, Slots, malformed};
use crate::code::{LaneAction, Slot, System};
use crate::error::{Error, Result};
use crate::scalar::{Float, IntOp, Kind, Promises, Pure, RealOp, Relation, Scalar, mask};

const NAN_CLASSES: u16 = 0b11;
const INFINITE_CLASSES: u16 = 1 << 2 | 1 << 9;
pub const NORMAL_CLASSES: u16 = 1 << 3 | 1 << 8;
pub const FINITE_CLASSES: u16 = !(NAN_CLASSES | INFINITE_CLASSES);

fn real_op(intrinsic: Intrinsic) -> Option<RealOp> {
    use Intrinsic::*;
    Some(match intrinsic {
        Acos => RealOp::Acos,
        Asin => RealOp::Asin,
        Atan => RealOp::Atan,
        Atan2 => RealOp::Atan2,
        Ceil => RealOp::Ceil,
        Copysign => RealOp::CopySign,
        Cos => RealOp::Cos,
        Cosh => RealOp::Cosh,
        DxFrac => RealOp::Fraction,
        DxRsqrt => RealOp::Rsqrt,
        Exp => RealOp::Exp,
        Exp10 => RealOp::Exp10,
        Exp2 => RealOp::Exp2,
        Fabs => RealOp::Abs,
        Floor => RealOp::Floor,
        Log => RealOp::Log,
        Log10 => RealOp::Log10,
        Log2 => RealOp::Log2,
        Maximum | VectorReduceFmaximum => RealOp::Maximum,
        Maxnum | Maximumnum | VectorReduceFmax => RealOp::Max,
        Minimum | VectorReduceFminimum => RealOp::Minimum,
        Minnum | Minimumnum | VectorReduceFmin => RealOp::Min,
        Nearbyint | Rint | Roundeven => RealOp::RoundEven,
        Pow => RealOp::Pow,
        Round => RealOp::Round,
        Sin => RealOp::Sin,
        Sinh => RealOp::Sinh,
        Sqrt => RealOp::Sqrt,
        Tan => RealOp::Tan,
        Tanh => RealOp::Tanh,
        Trunc => RealOp::Trunc,
        VectorReduceFadd => RealOp::Add,
        VectorReduceFmul => RealOp::Mul,
        _ => return None,
    })
}

fn int_op(intrinsic: Intrinsic) -> Option<IntOp> {
    use Intrinsic::*;
    Some(match intrinsic {
        Bitreverse => IntOp::ReverseBits,
        Bswap => IntOp::SwapBytes,
        Ctpop => IntOp::CountOnes,
        Fshl => IntOp::FunnelLeft,
        Fshr => IntOp::FunnelRight,
        Smax | VectorReduceSmax => IntOp::Max(true),
        Smin | VectorReduceSmin => IntOp::Min(true),
        Umax | VectorReduceUmax => IntOp::Max(false),
        Umin | VectorReduceUmin => IntOp::Min(false),
        SaddSat | UaddSat => IntOp::AddSaturating(intrinsic == SaddSat),
        SsubSat | UsubSat => IntOp::SubSaturating(intrinsic == SsubSat),
        SshlSat | UshlSat => IntOp::ShiftSaturating(intrinsic == SshlSat),
        VectorReduceAdd => IntOp::Add,
        VectorReduceMul => IntOp::Mul,
        VectorReduceAnd => IntOp::And,
        VectorReduceOr => IntOp::Or,
        VectorReduceXor => IntOp::Xor,
        _ => return None,
    })
}

impl Decoder<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        let pure = match (real_op(intrinsic), int_op(intrinsic)) {
            (Some(op), _) => Pure::Real(op, call.float()?, self.leeway),
            (_, Some(op)) => Pure::int(op, call.input.bits()),
            _ => return self.conversion_or_test(intrinsic, call),
        };
        if intrinsic.name().contains("vector.reduce.") {
            return Ok(smallvec![self.chain(pure, &call.slots.concat())]);
        }
        self.map(pure, &call.slots)
    }

    /// The intrinsics that are one operation on each lane of their first argument.
    fn conversion_or_test(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let promising = |op| {
            let promises = Promises { exact: self.immediate(call, 1)? != 0, ..Promises::NONE };
            Ok::<_, Error>(Pure::Int(op, call.input.bits(), promises))
        };
        let pure = match intrinsic {
            Abs => promising(IntOp::Abs)?,
            Ctlz => promising(IntOp::LeadingZeros)?,
            Cttz => promising(IntOp::TrailingZeros)?,
            IsFpclass => Pure::Classify(call.float()?, self.immediate(call, 1)? as u16),
            DxIsnan => Pure::Classify(call.float()?, NAN_CLASSES),
            DxIsinf => Pure::Classify(call.float()?, INFINITE_CLASSES),
            FptosiSat | FptouiSat => {
                let signed = intrinsic == FptosiSat;
                Pure::ToInt { from: call.float()?, to: call.output()?.bits(), signed, saturate: true }
            }
            Canonicalize => Pure::RealResize { from: call.float()?, to: call.float()? },
            DxLegacyf32tof16 if call.float()? == Float::Single => Pure::ToHalfBits,
            ConvertToFp16 | DxLegacyf32tof16 => Pure::RealResize { from: call.float()?, to: Float::Half },
            ConvertFromFp16 | DxLegacyf16tof32 => {
                Pure::RealResize { from: Float::Half, to: call.output()?.float().ok_or_else(malformed)? }
            }
            ArithmeticFence
            | Expect
            | ExpectWithProbability
            | SsaCopy
            | ThreadlocalAddress
            | LaunderInvariantGroup
            | StripInvariantGroup
            | DxResourceNonuniformindex
            | DxResourceCasthandle => {
                return Ok(call.lanes(0)?.into());
            }
            _ => return self.effect_or_query(intrinsic, call),
        };
        self.map(pure, call.first(1)?)
    }

    fn effect_or_query(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        match intrinsic {
            Memcpy | MemcpyInline | Memmove => self.act(LaneAction::CopyBytes, &call.scalars::<3>()?),
            Memset | MemsetInline => self.act(LaneAction::FillBytes, &call.scalars::<3>()?),
            LifetimeStart | LifetimeEnd => {
                self.act(LaneAction::Forget, &[call.scalar(call.slots.len().saturating_sub(1))?]);
            }
            Assume => self.act(LaneAction::Assume, &call.scalars::<1>()?),
            DxLoadInput | DxStoreOutput | DxDiscard => return self.signature_intrinsic(intrinsic, call),
            Trap | Ubsantrap => return Err(Error::fault("the shader trapped")),
            DxGroupMemoryBarrier | DxDeviceMemoryBarrier | DxAllMemoryBarrier => {}
            DxGroupMemoryBarrierWithGroupSync
            | DxDeviceMemoryBarrierWithGroupSync
            | DxAllMemoryBarrierWithGroupSync => {
                self.barrier();
            }
            _ => return self.query(intrinsic, call),
        }
        Ok(Slots::new())
    }

    fn query(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let mut atomic = |op| {
            let [pointer, operand] = call.scalars()?;
            Ok::<_, Error>(self.update(pointer, op, call.output()?, operand))
        };
        let result = match intrinsic {
            DxInterlockedAdd => atomic(RmwOp::Add)?,
            DxInterlockedAnd => atomic(RmwOp::And)?,
            DxInterlockedOr => atomic(RmwOp::Or)?,
            DxInterlockedXor => atomic(RmwOp::Xor)?,
            DxThreadId => self.along_axis(System::Thread, call.scalar(0)?),
            DxGroupId => self.along_axis(System::Group, call.scalar(0)?),
            DxThreadIdInGroup => self.along_axis(System::ThreadInGroup, call.scalar(0)?),
            DxFlattenedThreadIdInGroup => self.system(System::IndexInGroup),
            IsConstant | InvariantStart | Stacksave | Frameaddress | Returnaddress | GetDynamicAreaOffset => Slot::ZERO,
            // A pointer's bits are its offset, so each variable counts as aligned to any mask.
            Ptrmask => {
                let [pointer, mask] = call.scalars()?;
                let kept = self.int(IntOp::And, 32, &[pointer, mask]);
                let step = self.int(IntOp::Sub, 32, &[kept, pointer]);
                self.pure(Pure::Offset { width: 32, scale: 1 }, &[pointer, step])
            }
            Objectsize if self.immediate(call, 1)? != 0 => Slot::ZERO,
            Objectsize => self.number(mask(call.output()?.bits())),
            DxAll | DxAny => {
                let input = call.input;
                let is_set = |decoder: &mut Self, [lane, ..]: [Slot; 3]| {
                    decoder.compare(Relation::UNEQUAL, input, false, &[lane])
                };
                let lanes = self.each(call.first(1)?, &is_set)?;
                self.chain(Pure::int(if intrinsic == DxAll { IntOp::And } else { IntOp::Or }, 1), &lanes)
            }
            _ if intrinsic.name().contains("dx.resource.") => return self.resource_intrinsic(intrinsic, call),
            _ if matches!(call.input, Kind::Float(_)) => return self.real_formula(intrinsic, call),
            _ => return self.int_formula(intrinsic, call),
        };
        Ok(smallvec![result])
    }

    fn along_axis(&mut self, system: fn(usize) -> System, axis: Slot) -> Slot {
        if let Some(axis) = self.known(axis).filter(|axis| axis.bits < 3) {
            return self.system(system(axis.bits as usize));
        }
        let outside = self.constant(Scalar::poison(32));
        (0..3).fold(outside, |rest, candidate| {
            let (is_it, value) = (self.equals(32, axis, candidate), self.system(system(candidate as usize)));
            self.select(is_it, value, rest)
        })
    }
}
