//! Makes up vertices and quads of pixels.

use super::values::Random;
use crate::code::{Code, DISCARD, Row, Stage};
use crate::pipeline::{Format, Pipeline};
use crate::scalar::{Float, Kind};

const INVOCATIONS: u32 = 32;
const SAMPLES: u32 = 4;

impl Row {
    /// The format of its values in a pipeline.
    pub fn format(&self) -> Format {
        match (self.is_float, self.is_signed) {
            (true, _) => Format::Float(Float::Single),
            (_, true) => Format::Int(32),
            _ => Format::UInt(32),
        }
    }
}

/// Adds an attribute for each semantic that any of the shaders has, and that the pipeline lacks.
pub fn make_up(codes: &[&Code], pipeline: &mut Pipeline, random: &mut Random) {
    let stage = codes[0].stage;
    if stage == Stage::Compute {
        return;
    }
    if stage == Stage::Pixel || pipeline.invocations == 0 {
        (pipeline.invocations, pipeline.samples) = (INVOCATIONS, SAMPLES);
    }
    for row in codes.iter().flat_map(|code| &code.rows) {
        if pipeline.attribute(&row.semantic, row.is_output).is_some() {
            continue;
        }
        if row.is_output {
            pipeline.add_output(&row.semantic, row.format(), 4);
            continue;
        }
        let mut bytes = Vec::new();
        for first in (0..pipeline.invocations).step_by(4) {
            let columns = [0, 1, 2, 3].map(|column| four_values(row, stage, first, column, random));
            (0..4)
                .flat_map(|corner| columns.map(|values| values[corner]))
                .for_each(|bits| row.format().append(bits, &mut bytes));
        }
        pipeline.add_attribute(&row.semantic, false, row.format(), 4, bytes);
    }
    if codes.iter().any(|code| code.can_discard) && pipeline.attribute(DISCARD, true).is_none() {
        pipeline.add_output(DISCARD, Format::Bool, 1);
    }
}

/// One column of an input, for the quad or the four vertices from `first` on.
fn four_values(row: &Row, stage: Stage, first: u32, column: usize, random: &mut Random) -> [u64; 4] {
    let kind = if row.is_float { Kind::Float(Float::Single) } else { Kind::WORD };
    let plane = |base: f64, [along, down]: [f64; 2]| {
        [base, base + along, base + down, base + along + down].map(|value| Float::Single.encode(value))
    };
    match (stage, &*row.semantic, column) {
        (Stage::Vertex, "SV_VERTEXID0", _) => [0, 1, 2, 3].map(|index| (first + index).into()),
        (Stage::Vertex, ..) => [(); 4].map(|()| random.value(kind, column)),
        (_, "SV_POSITION0", 0) => plane(f64::from(first / 4 % 4 * 6 + 2 * random.below(3)) + 0.5, [1.0, 0.0]),
        (_, "SV_POSITION0", 1) => plane(f64::from(first / 16 * 8 + 2 * random.below(4)) + 0.5, [0.0, 1.0]),
        (_, "SV_POSITION0", _) => plane(f64::from(1 + random.below(14)) / 16.0, [1.0 / 128.0, 1.0 / 64.0]),
        (_, "SV_ISFRONTFACE0" | "SV_INNERCOVERAGE0", _) => [random.below(2).into(); 4],
        (_, "SV_SAMPLEINDEX0", _) => [random.below(SAMPLES).into(); 4],
        (_, "SV_COVERAGE0", _) => [(1 + random.below((1 << SAMPLES) - 1)).into(); 4],
        _ if row.is_flat => [random.value(kind, column); 4],
        _ => {
            // From a fraction of a texel to several, so that every mip is read.
            let steepness = f64::from(4 << (first / 4 % 4));
            plane(Float::Single.decode(random.value(kind, column)), [(); 2].map(|()| random.signed_unit() / steepness))
        }
    }
}
