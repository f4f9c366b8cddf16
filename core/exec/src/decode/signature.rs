//! The inputs and outputs of vertex and pixel shaders, and what only a pixel shader can do.

use dixel_dxil::ops::DxilOp;
use dixel_ir::{Intrinsic, MdId};
use smallvec::smallvec;

use super::call::Call;
use super::resource::component_kind;
use super::{Decoder, Slots, malformed};
use crate::code::{LaneAction, Row, Slot, System};
use crate::error::{Error, Result};
use crate::scalar::{Float, IntOp, Kind, Leeway, Pure, RealOp, Scalar};

/// More rows than any signature has.
const MAX_ROWS: usize = 256;
const CONSTANT_INTERPOLATION: u32 = 1;
const NO_PERSPECTIVE: [u32; 3] = [4, 5, 7];
const SIGNED_TYPES: [u32; 2] = [2, 4];

/// Gives an input in one pixel of the quad.
type Corners<'c> = dyn Fn(&mut Decoder, Slot) -> Result<Slot> + 'c;

impl Decoder<'_> {
    /// Reads a list of elements. They begin alike in `!dx.semantic.signatures` and in `!dx.entryPoints`.
    pub fn read_signature(&mut self, list: MdId, is_output: bool) {
        let module = self.module;
        for &element in module.metadata.as_tuple(list).unwrap_or_default() {
            let Some(&[id, name, ty, _, indices, interpolation, _, columns, ..]) = module.metadata.as_tuple(element)
            else {
                continue;
            };
            let number = |node| module.md_as_u32(node).unwrap_or(0);
            let name = module.metadata.as_str(name).unwrap_or_default().to_ascii_uppercase();
            let (first, is_float) = (self.code.rows.len(), component_kind(number(ty)).float().is_some());
            let rows = module.metadata.as_tuple(indices).unwrap_or_default().iter().map(|&index| Row {
                semantic: format!("{name}{}", number(index)),
                is_output,
                is_float,
                is_signed: SIGNED_TYPES.contains(&number(ty)),
                is_flat: !is_float || number(interpolation) == CONSTANT_INTERPOLATION,
                is_screen_linear: NO_PERSPECTIVE.contains(&number(interpolation)),
                columns: number(columns).clamp(1, 4),
            });
            self.code.rows.extend(rows.take(MAX_ROWS.saturating_sub(first)));
            self.elements.insert((is_output, number(id)), [first as u32, (self.code.rows.len() - first) as u32]);
        }
    }

    fn rows(&self, call: &Call, id: usize, is_output: bool) -> Result<[u32; 2]> {
        let (id, noun) = (self.immediate(call, id)?, if is_output { "output" } else { "input" });
        let rows = self.elements.get(&(is_output, id)).copied();
        rows.ok_or_else(|| Error::unsupported(&format!("{noun} {id}, which the signature does not list")))
    }

    /// An input that has an operation of its own. Before lowering it may be an element like any other.
    fn system_input(&mut self, semantic: &str) -> Slot {
        let rows = &mut self.code.rows;
        let index = rows.iter().position(|row| !row.is_output && row.semantic == semantic).unwrap_or_else(|| {
            rows.push(Row { semantic: semantic.to_owned(), is_flat: true, columns: 1, ..Row::default() });
            rows.len() - 1
        });
        self.lane(LaneAction::Input([index as u32, 1]), &[])
    }

    /// A value of `kind` from the 32 bits that hold it in an attribute or, at minimum precision, in a buffer.
    pub fn narrow_word(&mut self, word: Slot, kind: Kind) -> Slot {
        match kind {
            Kind::Float(Float::Single) => word,
            Kind::Float(to) => self.pure(Pure::RealResize { from: Float::Single, to }, &[word]),
            Kind::Int(1) => {
                let is_false = self.equals(32, word, 0);
                self.not(1, is_false)
            }
            Kind::Int(width) => self.resize(word, 32, width, false),
        }
    }

    /// Loads each scalar of the result from the element that argument `id` names. The row and the column follow it.
    fn load_input(&mut self, call: &Call, id: usize, corner: Slot) -> Result<Slots> {
        let (rows, row, first) = (self.rows(call, id, false)?, call.scalar(id + 1)?, call.scalar(id + 2)?);
        let load = |(index, &kind): (u32, &Kind)| {
            let column = self.int_with(IntOp::Add, 8, first, index);
            let word = self.lane(LaneAction::Input(rows), &[row, column, corner]);
            self.narrow_word(word, kind)
        };
        Ok((0..).zip(&call.results).map(load).collect())
    }

    fn store_output(&mut self, call: &Call, id: usize, value: usize) -> Result<Slots> {
        let (rows, row, first) = (self.rows(call, id, true)?, call.scalar(id + 1)?, call.scalar(id + 2)?);
        let kind = self.kind_of(call.value(value)?)?;
        let is_signed = kind.bits() > 1 && self.code.rows.get(rows[0] as usize).is_some_and(|row| row.is_signed);
        for (index, &scalar) in (0..).zip(call.lanes(value)?) {
            let word = match kind {
                Kind::Float(Float::Single) => scalar,
                Kind::Float(from) => self.pure(Pure::RealResize { from, to: Float::Single }, &[scalar]),
                Kind::Int(width) => self.resize(scalar, width, 32, is_signed),
            };
            let column = self.int_with(IntOp::Add, 8, first, index);
            self.act(LaneAction::Output(rows), &[row, column, word]);
        }
        Ok(Slots::new())
    }

    pub fn signature_intrinsic(&mut self, intrinsic: Intrinsic, call: &Call) -> Result<Slots> {
        match intrinsic {
            Intrinsic::DxLoadInput => self.load_input(call, 1, Slot::ZERO),
            Intrinsic::DxStoreOutput => self.store_output(call, 1, 5),
            _ => self.signature_op(DxilOp::Discard, call),
        }
    }

    /// Interpolates an input anew. `at` gives it for a corner as `LaneAction::Input` counts them, and the arguments
    /// from `first` on say where.
    fn evaluate(&mut self, op: DxilOp, call: &Call, first: usize, at: &Corners) -> Result<Slot> {
        let offsets = match op {
            DxilOp::EvalCentroid => return at(self, Slot::ZERO),
            // A pipeline has no triangles, so the quad's first three pixels stand for the vertices.
            DxilOp::AttributeAtVertex => {
                let corner = self.int_with(IntOp::Add, 8, call.scalar(first)?, 1);
                return at(self, corner);
            }
            DxilOp::EvalSnapped => [call.scalar(first)?, call.scalar(first + 1)?].map(|offset| self.snapped(offset)),
            _ => {
                let samples = self.system(System::SampleCount);
                self.sample_position(samples, call.scalar(first)?)
            }
        };
        let float = call.output()?.float().ok_or_else(malformed)?;
        self.leeway = Leeway { rounding: true, ..self.leeway };
        let mut at = |corner: u8| {
            let corner = self.number(corner);
            at(self, corner)
        };
        let (mut value, first, neighbours) = (at(0)?, at(1)?, [at(2)?, at(3)?]);
        for (neighbour, offset) in neighbours.into_iter().zip(offsets) {
            let offset = self.pure(Pure::RealResize { from: Float::Single, to: float }, &[offset]);
            let slope = self.real(RealOp::Sub, float, &[neighbour, first]);
            let change = self.real(RealOp::Mul, float, &[slope, offset]);
            value = self.real(RealOp::Add, float, &[value, change]);
        }
        Ok(value)
    }

    /// The front end's evaluation of a value, whose input is known only once it runs.
    pub fn evaluate_value(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        self.code.traces_inputs = true;
        let evaluate =
            |&value: &Slot| {
                self.evaluate(op, call, 1, &move |decoder, corner| {
                    Ok(decoder.lane(LaneAction::SameInput, &[value, corner]))
                })
            };
        call.lanes(0)?.iter().map(evaluate).collect()
    }

    /// An offset on the grid of 16 by 16, of which only four bits count.
    fn snapped(&mut self, offset: Slot) -> Slot {
        let (sixteenths, step) = (self.resize(offset, 32, 4, false), self.real_number(Float::Single, 1.0 / 16.0));
        let whole = self.pure(Pure::ToReal { from: 4, signed: true, to: Float::Single }, &[sixteenths]);
        self.real(RealOp::Mul, Float::Single, &[whole, step])
    }

    fn sample_position(&mut self, samples: Slot, index: Slot) -> [Slot; 2] {
        [0, 1].map(|axis| self.lane(LaneAction::SamplePosition(axis), &[samples, index]))
    }

    pub fn signature_op(&mut self, op: DxilOp, call: &Call) -> Result<Slots> {
        use DxilOp::*;
        let result = match op {
            LoadInput | EvalCentroid => return self.load_input(call, 0, Slot::ZERO),
            StoreOutput => return self.store_output(call, 0, 3),
            Discard => {
                self.code.can_discard = true;
                self.act(LaneAction::Discard, &call.scalars::<1>()?);
                return Ok(Slots::new());
            }
            AttributeAtVertex | EvalSnapped | EvalSampleIndex => self.evaluate(op, call, 3, &|decoder, corner| {
                decoder.load_input(call, 0, corner)?.pop().ok_or_else(malformed)
            })?,
            RenderTargetGetSamplePosition => {
                let samples = self.system(System::SampleCount);
                return Ok(self.sample_position(samples, call.scalar(0)?)[..].into());
            }
            Texture2DMSGetSamplePosition => {
                let samples = self.lane(LaneAction::Dimension(3), &[call.scalar(0)?]);
                return Ok(self.sample_position(samples, call.scalar(1)?)[..].into());
            }
            CycleCounterLegacy => return self.filled(call.ty, Scalar::poison),
            RenderTargetGetSampleCount => self.system(System::SampleCount),
            IsHelperLane => self.system(System::IsHelper),
            SampleIndex => self.system_input("SV_SAMPLEINDEX0"),
            Coverage => self.system_input("SV_COVERAGE0"),
            InnerCoverage => self.system_input("SV_INNERCOVERAGE0"),
            ViewID => self.system_input("SV_VIEWID0"),
            StartVertexLocation => self.system_input("SV_STARTVERTEXLOCATION0"),
            StartInstanceLocation => self.system_input("SV_STARTINSTANCELOCATION0"),
            _ => return self.texture_op(op, call),
        };
        Ok(smallvec![result])
    }
}
