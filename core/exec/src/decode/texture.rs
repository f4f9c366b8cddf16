//! The operations and intrinsics on textures, and ray queries.

use dixel_dxil::ops::DxilOp;
use dixel_ir::{Intrinsic, RmwOp};
use smallvec::smallvec;

use super::call::Call;
use super::{Decoder, Slots, malformed};
use crate::code::{LaneAction, Level, Lookup, Purpose, Slot};
use crate::error::{Error, Result};
use crate::scalar::{Float, IntOp, Kind, Pure, RealOp};

const SINGLE: Kind = Kind::Float(Float::Single);

/// The first `N` slots, with zeros for those that are missing.
fn padded<const N: usize>(slots: &[Slot]) -> [Slot; N] {
    std::array::from_fn(|index| slots.get(index).copied().unwrap_or(Slot::ZERO))
}

/// A plain sample of the texture and with the sampler that are a call's first arguments.
fn plain_lookup(call: &Call, coordinates: &[Slot], kind: Kind) -> Result<Lookup> {
    Ok(Lookup {
        purpose: Purpose::Sample,
        texture: call.scalar(0)?,
        sampler: call.scalar(1)?,
        coordinates: padded(coordinates),
        offsets: [Slot::ZERO; 3],
        level: Level::Implicit { bias: Slot::ZERO },
        clamp: None,
        reference: None,
        kind,
    })
}

/// The arguments of an operation whose names in its row begin with `prefix`.
fn named(op: DxilOp, call: &Call, prefix: &str) -> Slots {
    let arguments = op.param_names().zip(&call.slots).filter(|(name, _)| name.starts_with(prefix));
    arguments.flat_map(|(_, slots)| slots.first().copied()).collect()
}

/// The level of detail that an operation's arguments ask for.
fn level_of(op: DxilOp, call: &Call) -> Level {
    match (named(op, call, "lod").first(), named(op, call, "ddx")) {
        (Some(&level), _) => Level::Given(level),
        _ if op == DxilOp::SampleCmpLevelZero => Level::Given(Slot::ZERO),
        (_, ddx) if !ddx.is_empty() => Level::Gradients([padded(&ddx), padded(&named(op, call, "ddy"))]),
        _ => Level::Implicit { bias: padded::<1>(&named(op, call, "bias"))[0] },
    }
}

impl Decoder<'_> {
    /// Appends a lookup, whose results take four registers in a row.
    fn look_up(&mut self, lookup: Lookup) -> Slots {
        let is_gather = matches!(lookup.purpose, Purpose::Gather(_) | Purpose::GatherRaw);
        self.code.has_quads |= matches!(lookup.level, Level::Implicit { .. }) && !is_gather;
        self.code.lookups.push(lookup);
        self.spent += 16;
        let first = self.lane(LaneAction::LookUp(self.code.lookups.len() as u32 - 1), &[]);
        std::iter::once(first).chain((0..3).map(|_| Slot::Register(self.register()))).collect()
    }

    fn operand_list(&mut self, slots: &[Slot]) -> u32 {
        self.spent += slots.len() as u64;
        self.code.operand_lists.push(slots.to_vec());
        self.code.operand_lists.len() as u32 - 1
    }

    /// A pointer to a texel. For a buffer, the coordinates are an index and a byte offset.
    pub fn texel_pointer(&mut self, handle: Slot, coordinates: &[Slot], offsets: &[Slot], level: Slot) -> Slot {
        let mut coordinates = padded::<3>(coordinates);
        for (coordinate, &offset) in coordinates.iter_mut().zip(offsets) {
            if self.known(offset).is_none_or(|offset| offset.undef == 0 && offset.bits != 0) {
                *coordinate = self.int(IntOp::Add, 32, &[*coordinate, offset]);
            }
        }
        let list = self.operand_list(&coordinates);
        self.lane(LaneAction::Texel(list), &[handle, level])
    }

    pub fn texture_op(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        use DxilOp::*;
        let named = |prefix| named(op, call, prefix);
        let purpose = match op {
            Sample | SampleBias | SampleLevel | SampleGrad => Purpose::Sample,
            SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias => Purpose::Sample,
            TextureGather | TextureGatherCmp => Purpose::Gather(self.immediate(call, 8)? as u8),
            TextureGatherRaw => Purpose::GatherRaw,
            CalculateLOD => Purpose::Level { is_clamped: self.immediate(call, 5)? != 0 },
            TextureLoad => {
                let pointer = self.texel_pointer(call.scalar(0)?, &named("coord"), &named("offset"), call.scalar(1)?);
                return Ok(self.load_components(pointer, call.output()?, 0b1111));
            }
            TextureStore | TextureStoreSample => {
                let [sample] = padded(&named("sampleIdx"));
                let pointer = self.texel_pointer(call.scalar(0)?, &named("coord"), &[], sample);
                self.store_components(
                    pointer,
                    self.kind_of(call.value(4)?)?,
                    &named("value"),
                    self.immediate(call, 8)?,
                );
                return Ok(Slots::new());
            }
            WriteSamplerFeedback | WriteSamplerFeedbackBias | WriteSamplerFeedbackLevel | WriteSamplerFeedbackGrad => {
                return self.write_feedback(op, call);
            }
            AllocateRayQuery => {
                let number = self.number(self.code.operand_lists.len() as u32);
                let list = self.operand_list(&[number, call.scalar(0)?]);
                return Ok(smallvec![self.lane(LaneAction::RayQuery(op, list), &[])]);
            }
            _ if op.name().starts_with("RayQuery_") => {
                let list = self.operand_list(&call.slots.concat());
                return Ok(smallvec![self.lane(LaneAction::RayQuery(op, list), &[])]);
            }
            _ => return Err(Error::unsupported(&format!("the DXIL operation {}", op.name()))),
        };
        let mut results = self.look_up(Lookup {
            purpose,
            offsets: padded(&named("offset")),
            level: level_of(op, call),
            clamp: named("clamp").first().copied(),
            reference: named("compareValue").first().copied(),
            ..plain_lookup(call, &named("coord"), call.output()?)?
        });
        // The status of a resource that is mapped whole.
        results.push(Slot::ZERO);
        results.truncate(call.results.len());
        Ok(results)
    }

    /// A feedback texture's layout is the driver's own. Here a texel keeps the finest mip that was asked for there.
    fn write_feedback(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        let [feedback, texture, sampler, u, v, slice] = call.scalars()?;
        let asked =
            Lookup { texture, sampler, level: level_of(op, call), ..plain_lookup(call, &[u, v, slice], SINGLE)? };
        let level = self.look_up(Lookup { purpose: Purpose::Level { is_clamped: true }, ..asked })[0];
        let whole = Pure::ToInt { from: Float::Single, to: 32, signed: false, saturate: true };
        let [x, y] = [(0, u), (1, v)].map(|(axis, coordinate)| {
            let size = self.lane(LaneAction::Dimension(axis), &[feedback]);
            let size = self.pure(Pure::ToReal { from: 32, signed: false, to: Float::Single }, &[size]);
            let inside = self.real(RealOp::Fraction, Float::Single, &[coordinate]);
            self.real(RealOp::Mul, Float::Single, &[inside, size])
        });
        let [coordinates @ .., mip] = [x, y, slice, level].map(|value| self.pure(whole, &[value]));
        let pointer = self.texel_pointer(feedback, &coordinates, &[], Slot::ZERO);
        self.update(pointer, RmwOp::UMin, Kind::WORD, mip);
        Ok(Slots::new())
    }

    pub fn texture_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let handle = call.scalar(0)?;
        match intrinsic {
            DxResourceLoadLevel | DxResourceLoadMs => {
                let pointer = self.texel_pointer(handle, call.lanes(1)?, call.lanes(3)?, call.scalar(2)?);
                self.load(pointer, call.ty)
            }
            DxResourceStoreTexture => {
                let pointer = self.texel_pointer(handle, call.lanes(1)?, &[], Slot::ZERO);
                self.store(pointer, call.value(2)?)
            }
            DxResourceGetdimensionsXy => {
                Ok([0, 1].map(|axis| self.lane(LaneAction::Dimension(axis), &[handle]))[..].into())
            }
            DxResourceGetdimensionsLevelsXy => {
                let operands = call.scalars::<2>()?;
                Ok([0, 1, 3].map(|axis| self.lane(LaneAction::Dimension(axis), &operands))[..].into())
            }
            _ => self.sampling_intrinsic(intrinsic, call),
        }
    }

    /// After the coordinates come the arguments that set the kinds of sample apart, the offsets, and any clamp.
    fn sampling_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let plain = plain_lookup(call, call.lanes(2).map_err(|_| call.unsupported())?, call.output()?)?;
        let (mut lookup, offsets) = match intrinsic {
            DxResourceSample | DxResourceSampleClamp => (plain, 3),
            DxResourceSamplebias | DxResourceSamplebiasClamp => {
                (Lookup { level: Level::Implicit { bias: call.scalar(3)? }, ..plain }, 4)
            }
            DxResourceSamplelevel => (Lookup { level: Level::Given(call.scalar(3)?), ..plain }, 4),
            DxResourceSamplegrad | DxResourceSamplegradClamp => {
                (Lookup { level: Level::Gradients([padded(call.lanes(3)?), padded(call.lanes(4)?)]), ..plain }, 5)
            }
            DxResourceSamplecmp | DxResourceSamplecmpClamp => (Lookup { reference: Some(call.scalar(3)?), ..plain }, 4),
            DxResourceSamplecmplevelzero => {
                (Lookup { reference: Some(call.scalar(3)?), level: Level::Given(Slot::ZERO), ..plain }, 4)
            }
            DxResourceGather => (Lookup { purpose: Purpose::Gather(self.immediate(call, 3)? as u8), ..plain }, 4),
            DxResourceGatherCmp => {
                let purpose = Purpose::Gather(self.immediate(call, 4)? as u8);
                (Lookup { purpose, reference: Some(call.scalar(3)?), ..plain }, 5)
            }
            DxResourceCalculateLod | DxResourceCalculateLodUnclamped => {
                (Lookup { purpose: Purpose::Level { is_clamped: intrinsic == DxResourceCalculateLod }, ..plain }, 3)
            }
            _ => return Err(call.unsupported()),
        };
        lookup.offsets = padded(call.lanes(offsets).unwrap_or_default());
        lookup.clamp = call.scalar(offsets + 1).ok();
        self.look_up(lookup).get(..call.results.len()).map(Slots::from_slice).ok_or_else(malformed)
    }
}
