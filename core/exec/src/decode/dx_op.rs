//! What each DXIL operation means.

use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic;
use smallvec::smallvec;

use super::call::Call;
use super::intrinsic::{FINITE_CLASSES, NORMAL_CLASSES};
use super::resource::CLASSES;
use super::wave::Combine;
use super::{Decoder, Slots, malformed};
use crate::code::{Action, LaneAction, Resource, Shape, Slot, System};
use crate::error::{Error, Result};
use crate::pipeline::{Class, Place};
use crate::scalar::{Float, IntOp, Kind, Pure, Relation, Scalar, mask};

/// The intrinsic that takes the same arguments and gives the same result.
fn same_as(op: DxilOp) -> Option<Intrinsic> {
    use Intrinsic::*;
    Some(match op {
        DxilOp::FAbs => Fabs,
        DxilOp::Saturate => DxSaturate,
        DxilOp::IsNaN => DxIsnan,
        DxilOp::IsInf => DxIsinf,
        DxilOp::Cos => Cos,
        DxilOp::Sin => Sin,
        DxilOp::Tan => Tan,
        DxilOp::Acos => Acos,
        DxilOp::Asin => Asin,
        DxilOp::Atan => Atan,
        DxilOp::Hcos => Cosh,
        DxilOp::Hsin => Sinh,
        DxilOp::Htan => Tanh,
        DxilOp::Exp => Exp2,
        DxilOp::Frc => DxFrac,
        DxilOp::Log => Log2,
        DxilOp::Sqrt => Sqrt,
        DxilOp::Rsqrt => DxRsqrt,
        DxilOp::Round_ne => Roundeven,
        DxilOp::Round_ni => Floor,
        DxilOp::Round_pi => Ceil,
        DxilOp::Round_z => Trunc,
        DxilOp::Bfrev => Bitreverse,
        DxilOp::Countbits => Ctpop,
        DxilOp::FirstbitLo => DxFirstbitlow,
        DxilOp::FirstbitHi => DxFirstbituhigh,
        DxilOp::FirstbitSHi => DxFirstbitshigh,
        DxilOp::FMax => Maxnum,
        DxilOp::FMin => Minnum,
        DxilOp::IMax => Smax,
        DxilOp::IMin => Smin,
        DxilOp::UMax => Umax,
        DxilOp::UMin => Umin,
        DxilOp::IMul => DxImul,
        DxilOp::UMul => DxUmul,
        DxilOp::UAddc => UaddWithOverflow,
        DxilOp::USubb => UsubWithOverflow,
        DxilOp::FMad => Fmuladd,
        DxilOp::Fma => Fma,
        DxilOp::IMad | DxilOp::UMad => DxImad,
        DxilOp::Dot2 | DxilOp::Dot3 | DxilOp::Dot4 => DxFdot,
        DxilOp::Dot2AddHalf => DxDot2add,
        DxilOp::Dot4AddI8Packed => DxDot4addI8packed,
        DxilOp::Dot4AddU8Packed => DxDot4addU8packed,
        DxilOp::MakeDouble => DxAsdouble,
        DxilOp::SplitDouble => DxSplitdouble,
        DxilOp::LegacyF32ToF16 => DxLegacyf32tof16,
        DxilOp::LegacyF16ToF32 => DxLegacyf16tof32,
        DxilOp::LegacyDoubleToSInt32 => FptosiSat,
        DxilOp::LegacyDoubleToUInt32 => FptouiSat,
        DxilOp::BitcastI16toF16 | DxilOp::BitcastI32toF32 | DxilOp::BitcastI64toF64 => SsaCopy,
        DxilOp::BitcastF16toI16 | DxilOp::BitcastF32toI32 | DxilOp::BitcastF64toI64 => SsaCopy,
        DxilOp::DerivCoarseX => DxDdxCoarse,
        DxilOp::DerivCoarseY => DxDdyCoarse,
        DxilOp::DerivFineX => DxDdxFine,
        DxilOp::DerivFineY => DxDdyFine,
        DxilOp::ThreadId => DxThreadId,
        DxilOp::GroupId => DxGroupId,
        DxilOp::ThreadIdInGroup => DxThreadIdInGroup,
        DxilOp::FlattenedThreadIdInGroup => DxFlattenedThreadIdInGroup,
        DxilOp::WaveIsFirstLane => DxWaveIsFirstLane,
        DxilOp::WaveGetLaneIndex => DxWaveGetlaneindex,
        DxilOp::WaveGetLaneCount => DxWaveGetLaneCount,
        DxilOp::WaveAnyTrue => DxWaveAny,
        DxilOp::WaveAllTrue => DxWaveAll,
        DxilOp::WaveActiveAllEqual => DxWaveAllEqual,
        DxilOp::WaveActiveBallot => DxWaveBallot,
        DxilOp::WaveReadLaneAt => DxWaveReadlane,
        DxilOp::WaveAllBitCount => DxWaveActiveCountbits,
        DxilOp::WavePrefixBitCount => DxWavePrefixBitCount,
        DxilOp::CBufferLoadLegacy => DxResourceLoadCbufferrow4,
        DxilOp::BufferUpdateCounter => DxResourceUpdatecounter,
        DxilOp::AtomicBinOp => DxResourceAtomicBinop,
        _ => return None,
    })
}

impl Decoder<'_> {
    pub fn dx_op(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        use DxilOp::*;
        match (op, same_as(op)) {
            (_, Some(intrinsic)) => self.intrinsic(intrinsic, call),
            (IsFinite, _) => self.map(Pure::Classify(call.float()?, FINITE_CLASSES), &call.slots),
            (IsNormal, _) => self.map(Pure::Classify(call.float()?, NORMAL_CLASSES), &call.slots),
            (LegacyDoubleToFloat, _) => {
                self.map(Pure::RealResize { from: Float::Double, to: Float::Single }, &call.slots)
            }
            (UDiv, _) => Ok(self.divide(call.scalars()?)),
            (Msad, _) => Ok(smallvec![self.masked_differences(call.scalars()?)]),
            (Ibfe | Ubfe, _) => Ok(smallvec![self.extract_field(call.input.bits(), op == Ibfe, call.scalars()?)]),
            (Bfi, _) => Ok(smallvec![self.insert_field(call.scalars()?)]),
            (Unpack4x8, _) => {
                Ok(self.unpack_bytes(call.scalar(1)?, call.output()?.bits(), self.immediate(call, 0)? == 1))
            }
            (Pack4x8, _) => self.pack_bytes(call),
            (CheckAccessFullyMapped, _) => Ok(smallvec![self.number(1u8)]),
            (Barrier | BarrierByMemoryType | BarrierByMemoryHandle, _) => {
                let waits_for_group = self.immediate(call, usize::from(op != Barrier))? & 1 == 1;
                if waits_for_group {
                    self.barrier();
                }
                Ok(Slots::new())
            }
            _ => self.wave_op(op, call),
        }
    }

    fn divide(&mut self, [a, b]: [Slot; 2]) -> Slots {
        let (by_zero, all_ones) = (self.equals(32, b, 0), self.number(u32::MAX));
        let results = [IntOp::Div(false), IntOp::Rem(false)].map(|op| self.int(op, 32, &[a, b]));
        results.into_iter().map(|result| self.select(by_zero, all_ones, result)).collect()
    }

    fn masked_differences(&mut self, [reference, source, sum]: [Slot; 3]) -> Slot {
        let [references, sources] = [reference, source].map(|word| self.unpack_bytes(word, 32, false));
        references.into_iter().zip(sources).fold(sum, |sum, (reference, source)| {
            let difference = self.int(IntOp::Sub, 32, &[reference, source]);
            let (distance, is_masked) = (self.int(IntOp::Abs, 32, &[difference]), self.equals(32, reference, 0));
            let counted = self.select(is_masked, Slot::ZERO, distance);
            self.int(IntOp::AddSaturating(false), 32, &[sum, counted])
        })
    }

    /// The lowest `length` bits, where only the low bits of `length` count.
    fn field_mask(&mut self, width: u8, length: Slot) -> Slot {
        let (one, length) = (self.number(1u8), self.int_with(IntOp::And, width, length, u32::from(width) - 1));
        let power = self.int(IntOp::ShiftLeft, width, &[one, length]);
        self.int(IntOp::Sub, width, &[power, one])
    }

    fn extract_field(&mut self, width: u8, signed: bool, [length, offset, value]: [Slot; 3]) -> Slot {
        let (ones, offset) =
            (self.field_mask(width, length), self.int_with(IntOp::And, width, offset, u32::from(width) - 1));
        let shifted = self.int(IntOp::ShiftRight(signed), width, &[value, offset]);
        let field = self.int(IntOp::And, width, &[shifted, ones]);
        if !signed {
            return field;
        }
        let (greatest, sign_bits) = (self.int_with(IntOp::ShiftRight(false), width, ones, 1), self.not(width, ones));
        let is_negative = self.compare(Relation::GREATER, Kind::Int(width), false, &[field, greatest]);
        let extended = self.int(IntOp::Or, width, &[field, sign_bits]);
        self.select(is_negative, extended, field)
    }

    fn insert_field(&mut self, [length, offset, value, into]: [Slot; 4]) -> Slot {
        let (ones, offset) = (self.field_mask(32, length), self.int_with(IntOp::And, 32, offset, 31));
        let [ones, value] = [ones, value].map(|bits| self.int(IntOp::ShiftLeft, 32, &[bits, offset]));
        let others = self.not(32, ones);
        let parts = [[value, ones], [into, others]].map(|pair| self.int(IntOp::And, 32, &pair));
        self.int(IntOp::Or, 32, &parts)
    }

    fn pack_bytes(&mut self, call: &Call) -> Result<Slots> {
        let ([_, values @ ..], kind) = (call.scalars::<5>()?, self.kind_of(call.value(1)?)?);
        let range = self.choice(call, 0, &[None, Some([0, 255]), Some([mask(kind.bits()) ^ 127, 127])])?;
        let bytes = values.map(|value| {
            let range = range.map(|range| range.map(|end| self.number(end)));
            let value = range.map_or(value, |[low, high]| self.clamp(kind, true, [value, low, high]));
            self.resize(value, kind.bits(), 8, false)
        });
        Ok(self.repack(&bytes, 8, 32, 1))
    }

    fn wave_op(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        use Combine::*;
        use DxilOp::*;
        let kind = call.input;
        Ok(match op {
            WaveReadLaneFirst => self.read_first_lane(call)?,
            WaveActiveOp => {
                let signed = self.immediate(call, 2)? == 0;
                self.fold_all(self.choice(call, 1, &[Sum, Product, Min(signed), Max(signed)])?, kind, call.lanes(0)?)
            }
            WaveActiveBit => self.fold_all(self.choice(call, 1, &[And, Or, Xor])?, kind, call.lanes(0)?),
            WavePrefixOp => self.fold_earlier(self.choice(call, 1, &[Sum, Product])?, kind, call.lanes(0)?),
            WaveMultiPrefixOp | WaveMultiPrefixBitCount => {
                let [value, words @ ..] = call.scalars::<5>()?;
                let masks = [self.repack(&words, 32, 128, 1)[0], self.system(System::EarlierLanes)];
                let among = self.int(IntOp::And, 128, &masks);
                match op {
                    WaveMultiPrefixBitCount => self.fold(Sum, Kind::WORD, &[value], among),
                    _ => self.fold(self.choice(call, 5, &[Sum, And, Or, Xor, Product])?, kind, &[value], among),
                }
            }
            WaveMatch => {
                self.code.has_wave_operations = true;
                let alike = self.emit(Action::Match, &call.scalars::<1>()?);
                self.repack(&[alike], 128, 32, 4)
            }
            QuadReadLaneAt => self.read_quad(call, 0, call.scalar(1)?)?,
            QuadOp => {
                let flip = self.number(self.choice(call, 1, &[1u8, 2, 3])?);
                self.read_quad(call, 3, flip)?
            }
            QuadVote => self.quad_vote(call, self.choice(call, 1, &[IntOp::Or, IntOp::And])?)?,
            _ => return self.resource_op(op, call),
        })
    }

    fn resource_op(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        use DxilOp::*;
        Ok(match op {
            CreateHandle | CreateHandleFromBinding | CreateHandleFromHeap | AnnotateHandle => {
                smallvec![self.handle_op(op, call)?]
            }
            CBufferLoad => {
                let pointer = self.element_pointer(call.scalar(0)?, call.scalar(1)?, Slot::ZERO);
                self.load_in_a_row(pointer, &call.results)
            }
            BufferLoad | RawBufferLoad => {
                let wanted = if op == RawBufferLoad { self.immediate(call, 3)? } else { 0b1111 };
                let pointer = self.lane(LaneAction::Element, &call.scalars::<3>()?);
                self.load_components(pointer, call.output()?, wanted)
            }
            BufferStore | RawBufferStore => {
                let [handle, index, offset, values @ ..] = call.scalars::<7>()?;
                let (pointer, kind) = (self.element_pointer(handle, index, offset), self.kind_of(call.value(3)?)?);
                self.store_components(pointer, kind, &values, self.immediate(call, 7)?);
                Slots::new()
            }
            GetDimensions => {
                let operands = call.scalars::<2>()?;
                (0..4).map(|axis| self.lane(LaneAction::Dimension(axis), &operands)).collect()
            }
            AtomicCompareExchange => {
                let [handle, coordinates @ .., expected, new] = call.scalars::<6>()?;
                let pointer = self.texel_pointer(handle, &coordinates, &[], Slot::ZERO);
                smallvec![self.compare_exchange(pointer, call.output()?, expected, new)]
            }
            _ => return self.signature_op(op, call),
        })
    }

    /// The components in the mask `wanted`, and then the status of a resource that is mapped whole.
    pub fn load_components(&mut self, pointer: Slot, kind: Kind, wanted: u32) -> Slots {
        let component = |index: u32| match index {
            0..4 if wanted >> index & 1 == 1 => self.load_scalar(pointer, index * kind.bytes(), kind),
            0..4 => self.constant(Scalar::undef(kind.bits())),
            _ => Slot::ZERO,
        };
        (0..5).map(component).collect()
    }

    pub fn store_components(&mut self, pointer: Slot, kind: Kind, values: &[Slot], wanted: u32) {
        for (index, &value) in (0..).zip(values).filter(|(index, _)| wanted >> index & 1 == 1) {
            self.store_scalar(pointer, index * kind.bytes(), kind, value);
        }
    }

    fn known_words(&self, slots: &[Slot]) -> Result<Vec<u32>> {
        slots.iter().map(|&slot| self.known(slot).map(|scalar| scalar.word()).ok_or_else(malformed)).collect()
    }

    fn handle_op(&mut self, op: DxilOp, call: &Call) -> Result<Slot> {
        let (resource, register) = match op {
            DxilOp::AnnotateHandle => {
                let [kind, detail] = *self.known_words(call.lanes(1)?)? else { return Err(malformed()) };
                return Ok(self.annotate(call.scalar(0)?, kind, detail));
            }
            DxilOp::CreateHandleFromHeap => {
                // Nothing is known of it until it is annotated.
                let resource = Resource::unknown(Class::Sampler, Place::Heap(0), Shape::Sampler);
                let handle = self.handle(resource, call.scalar(0)?);
                self.resources.from_heap.insert(handle);
                return Ok(handle);
            }
            DxilOp::CreateHandle => {
                let resource =
                    self.resources.described.get(&(self.choice(call, 0, &CLASSES)?, self.immediate(call, 1)?));
                let resource =
                    resource.ok_or_else(|| Error::fault("createHandle names a resource that !dx.resources lacks"));
                (resource?.clone(), call.scalar(2)?)
            }
            _ => {
                let [register, last, space, class] = *self.known_words(call.lanes(0)?)? else {
                    return Err(malformed());
                };
                let class = *CLASSES.get(class as usize).ok_or_else(malformed)?;
                let place = Place::Register { class, space, register };
                let described =
                    self.resources.described_ids.get(&place).and_then(|&id| self.resources.described.get(&(class, id)));
                let resource = described.cloned().unwrap_or_else(|| Resource::unknown(class, place, Shape::Bytes));
                let count = last.checked_add(1).map(|end| end.saturating_sub(register));
                (Resource { place, count, ..resource }, call.scalar(1)?)
            }
        };
        // DXIL counts from the start of the space, not of the array.
        let first = if let Place::Register { register, .. } = resource.place { register } else { 0 };
        let index = self.int_with(IntOp::Sub, 32, register, first);
        Ok(self.handle(resource, index))
    }
}
