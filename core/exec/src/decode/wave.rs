//! Wave, quad and barrier operations, spelled as folds over lanes and reads of other lanes.

use dixel_ir::Intrinsic;
use smallvec::smallvec;

use super::call::Call;
use super::{Decoder, Slots};
use crate::code::{Action, LaneAction, Slot, System};
use crate::error::Result;
use crate::scalar::{IntOp, Kind, Pure, RealOp, Relation, mask};

/// How the values of several lanes are combined.
#[derive(Clone, Copy)]
pub enum Combine {
    Sum,
    Product,
    Min(bool),
    Max(bool),
    And,
    Or,
    Xor,
}

impl Decoder<'_> {
    pub fn system(&mut self, system: System) -> Slot {
        self.lane(LaneAction::System(system), &[])
    }

    pub fn barrier(&mut self) {
        self.code.has_barrier = true;
        self.effect(Action::Barrier, &[]);
    }

    pub fn all_lanes(&mut self) -> Slot {
        self.number(u128::MAX)
    }

    /// Combines each scalar of `values` over the active lanes in the mask `among`.
    pub fn fold(&mut self, combine: Combine, kind: Kind, values: &[Slot], among: Slot) -> Slots {
        let width = kind.bits();
        self.code.has_wave_operations = true;
        let (op, identity) = match combine {
            Combine::Sum => (self.either(kind, IntOp::Add, RealOp::Add), 0),
            Combine::Product => {
                (self.either(kind, IntOp::Mul, RealOp::Mul), kind.float().map_or(1, |float| float.encode(1.0).into()))
            }
            Combine::Min(signed) => (self.either(kind, IntOp::Min(signed), RealOp::Min), 0),
            Combine::Max(signed) => (self.either(kind, IntOp::Max(signed), RealOp::Max), 0),
            Combine::And => (Pure::int(IntOp::And, width), mask(width)),
            Combine::Or => (Pure::int(IntOp::Or, width), 0),
            Combine::Xor => (Pure::int(IntOp::Xor, width), 0),
        };
        let identity = self.number(identity);
        values.iter().map(|&value| self.emit(Action::Fold(op), &[value, among, identity])).collect()
    }

    pub fn fold_all(&mut self, combine: Combine, kind: Kind, values: &[Slot]) -> Slots {
        let all = self.all_lanes();
        self.fold(combine, kind, values, all)
    }

    pub fn fold_earlier(&mut self, combine: Combine, kind: Kind, values: &[Slot]) -> Slots {
        let earlier = self.system(System::EarlierLanes);
        self.fold(combine, kind, values, earlier)
    }

    fn read_lane(&mut self, kind: Kind, values: &[Slot], lane: Slot) -> Slots {
        values.iter().map(|&value| self.emit(Action::ReadLane(kind.bits()), &[value, lane])).collect()
    }

    fn first_lane(&mut self) -> Slot {
        let lane = self.system(System::Lane);
        self.fold_all(Combine::Min(false), Kind::WORD, &[lane])[0]
    }

    pub fn read_first_lane(&mut self, call: &Call) -> Result<Slots> {
        let first = self.first_lane();
        Ok(self.read_lane(call.input, call.lanes(0)?, first))
    }

    /// Reads the first argument in the lane of the quad whose number is `(own & keep) ^ flip`.
    pub fn read_quad(&mut self, call: &Call, keep: u32, flip: Slot) -> Result<Slots> {
        self.code.has_quads = true;
        let lane = self.system(System::Lane);
        let kept = self.int_with(IntOp::And, 32, lane, !3 | keep);
        let other = self.int(IntOp::Xor, 32, &[kept, flip]);
        Ok(self.read_lane(call.input, call.lanes(0)?, other))
    }

    /// Combines a condition over the quad, helpers included.
    pub fn quad_vote(&mut self, call: &Call, op: IntOp) -> Result<Slots> {
        let corners = [0u8, 1, 2, 3].map(|corner| self.number(corner));
        let votes = corners.map(|corner| self.read_quad(call, 0, corner)).into_iter().collect::<Result<Vec<_>>>()?;
        Ok(smallvec![self.chain(Pure::int(op, 1), &votes.concat())])
    }

    /// The change across the quad along `axis` (1 for x, 2 for y). A coarse one is that of the first row or column.
    fn derivative(&mut self, call: &Call, axis: u32, is_fine: bool) -> Result<Slots> {
        let (keep, far) = (if is_fine { 3 ^ axis } else { 0 }, self.number(axis));
        let ends = [self.read_quad(call, keep, far)?, self.read_quad(call, keep, Slot::ZERO)?];
        self.map(Pure::Real(RealOp::Sub, call.float()?, self.leeway), &ends)
    }

    pub fn wave_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let kind = call.input;
        let combine = match intrinsic {
            DxWaveReduceSum | DxWaveReduceUsum => Combine::Sum,
            DxWaveProduct | DxWaveUproduct => Combine::Product,
            DxWaveReduceMin | DxWaveReduceUmin => Combine::Min(intrinsic == DxWaveReduceMin),
            DxWaveReduceMax | DxWaveReduceUmax => Combine::Max(intrinsic == DxWaveReduceMax),
            DxWaveReduceAnd | DxWaveAll => Combine::And,
            DxWaveReduceOr | DxWaveAny => Combine::Or,
            DxWaveReduceXor => Combine::Xor,
            _ => return self.other_wave_intrinsic(intrinsic, call),
        };
        Ok(self.fold_all(combine, kind, call.lanes(0)?))
    }

    fn other_wave_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        use Intrinsic::*;
        let kind = call.input;
        let mut across = |flip: u32| {
            let flip = self.number(flip);
            self.read_quad(call, 3, flip)
        };
        Ok(match intrinsic {
            DxQuadReadAcrossX => across(1)?,
            DxQuadReadAcrossY => across(2)?,
            DxQuadReadAcrossDiagonal => across(3)?,
            DxDdxCoarse | DxDdxFine => self.derivative(call, 1, intrinsic == DxDdxFine)?,
            DxDdyCoarse | DxDdyFine => self.derivative(call, 2, intrinsic == DxDdyFine)?,
            DxWavePrefixSum | DxWavePrefixUsum => self.fold_earlier(Combine::Sum, kind, call.lanes(0)?),
            DxWavePrefixProduct | DxWavePrefixUproduct => self.fold_earlier(Combine::Product, kind, call.lanes(0)?),
            DxWaveActiveCountbits => self.fold_all(Combine::Sum, Kind::WORD, call.lanes(0)?),
            DxWavePrefixBitCount => self.fold_earlier(Combine::Sum, Kind::WORD, call.lanes(0)?),
            DxWaveGetlaneindex => smallvec![self.system(System::Lane)],
            DxWaveGetLaneCount => smallvec![self.system(System::LaneCount)],
            DxWaveReadlane => {
                self.code.has_wave_operations = true;
                self.read_lane(kind, call.lanes(0)?, call.scalar(1)?)
            }
            DxWaveIsFirstLane => {
                let lanes = [self.system(System::Lane), self.first_lane()];
                smallvec![self.compare(Relation::EQUAL, Kind::WORD, false, &lanes)]
            }
            DxWaveAllEqual => {
                let both = [call.lanes(0)?.into(), self.read_first_lane(call)?];
                let equal =
                    self.each(&both, &|decoder, lane| decoder.compare(Relation::EQUAL, kind, false, &lane[..2]))?;
                self.fold_all(Combine::And, Kind::Int(1), &equal)
            }
            DxWaveBallot => {
                let lane = self.system(System::Lane);
                let own = self.int(IntOp::ShiftLeft, 128, &[call.scalar(0)?, lane]);
                let ballot = self.fold_all(Combine::Or, Kind::Int(128), &[own]);
                self.repack(&ballot, 128, 32, 4)
            }
            _ => return Err(call.unsupported()),
        })
    }
}
