//! The inputs and outputs of a vertex or a pixel.

use super::wave::{Wave, each_lane};
use super::{Byte, Machine};
use crate::code::{Code, DISCARD};
use crate::error::{Error, Result};
use crate::pipeline::{Attribute, Pipeline};
use crate::scalar::{Origin, Scalar, Taint};

/// The pipeline's attribute for each row of the shader's signatures.
pub fn match_rows<'a>(code: &Code, pipeline: &'a Pipeline) -> Vec<Option<&'a Attribute>> {
    code.rows.iter().map(|row| pipeline.attribute(&row.semantic, row.is_output)).collect()
}

impl Machine<'_> {
    fn invocation(&self, lane: usize) -> u32 {
        self.group[0] * self.wave_size + lane as u32
    }

    /// An input as 32 bits. `corner` is 0 for the lane's own, or else one more than a lane of its quad.
    pub(super) fn input(&self, lane: usize, rows: [u32; 2], [row, column, corner]: [&Scalar; 3]) -> Result<Scalar> {
        if row.word() >= rows[1] {
            return Ok(Scalar::poison(32));
        }
        let index = (rows[0] + row.word()) as usize;
        let lane = if corner.bits == 0 { lane } else { lane & !3 | (corner.word().wrapping_sub(1) & 3) as usize };
        let invocation = self.invocation(lane);
        let bits = match (self.attributes[index], &*self.code.rows[index].semantic) {
            (Some(attribute), _) => attribute.read(self.pipeline, invocation, column.word()),
            (None, "SV_VERTEXID0") => invocation,
            (None, "SV_COVERAGE0" | "SV_INNERCOVERAGE0" | "SV_ISFRONTFACE0") => 1,
            (None, semantic) if semantic.starts_with("SV_") => 0,
            (None, semantic) => return Err(Error::fault(format!("no attribute is given for {semantic}"))),
        };
        let origin = Origin::Input { row: index as u32, column: column.bits as u8 };
        let origin = if self.code.traces_inputs { origin } else { Origin::Plain };
        Ok(Scalar { origin, taint: row.doubt().max(column.doubt()), ..Scalar::new(bits) })
    }

    /// A value that is no longer an input as it was loaded stands for its neighbours, but in doubt.
    pub(super) fn same_input(&self, lane: usize, value: &Scalar, corner: &Scalar) -> Result<Scalar> {
        let Origin::Input { row, column } = value.origin else { return Ok(value.tainted_if(true, Taint::Rounding)) };
        let same = self.input(lane, [row, 1], [&Scalar::default(), &Scalar::new(column), corner])?;
        Ok(same.tainted_if(true, value.taint))
    }

    pub(super) fn output(&mut self, lane: usize, rows: [u32; 2], [row, column, value]: [&Scalar; 3]) {
        self.note_doubt(lane, row, "the row of an output");
        if row.word() >= rows[1] {
            self.has_wild_index = true;
            return self.raise_doubt(true, "an index lies outside its output");
        }
        if let Some(attribute) = self.attributes[(rows[0] + row.word()) as usize]
            && column.word() < attribute.channels
        {
            let start = 4 * column.word() as usize;
            Byte::split(value, self.output_bytes(attribute, lane).get_mut(start..start + 4).unwrap_or_default());
        }
    }

    fn output_bytes(&mut self, attribute: &Attribute, lane: usize) -> &mut [Byte] {
        let start = attribute.start(self.invocation(lane));
        let bytes = self.buffers.contents[attribute.buffer].first_mut().map(|contents| &mut contents.bytes);
        bytes.and_then(|bytes| bytes.get_mut(start..)?.get_mut(..4 * attribute.channels as usize)).unwrap_or_default()
    }

    /// Clears the outputs of the pixels that are not drawn, and marks those that are in doubt.
    pub(super) fn finish_outputs(&mut self, wave: &Wave) {
        let pipeline = self.pipeline;
        for attribute in pipeline.attributes.iter().filter(|attribute| attribute.is_output) {
            let is_flag = attribute.semantic == DISCARD;
            for lane in each_lane(if is_flag { wave.all } else { wave.helpers }, false) {
                let is_discarded = is_flag && wave.is_helper(lane);
                Byte::split(&Scalar::new(is_discarded), self.output_bytes(attribute, lane));
            }
            for (lanes, taint) in [(self.lanes_in_doubt[0], Taint::Rounding), (self.lanes_in_doubt[1], Taint::Poison)] {
                for lane in each_lane(lanes & wave.all, false) {
                    self.output_bytes(attribute, lane).iter_mut().for_each(|byte| byte.taint = byte.taint.max(taint));
                }
            }
        }
        self.lanes_in_doubt = [0; 2];
    }
}
