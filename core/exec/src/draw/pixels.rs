//! Runs a pixel shader on given pixels.

use crate::code::{DISCARD, Row};
use crate::error::Result;
use crate::pipeline::{Format, Pipeline};
use crate::{Options, Outcome, Program};

/// Gives the four words of an input at a pixel.
pub type Source<'a> = dyn Fn(&Row, [u32; 2]) -> Result<[u32; 4]> + 'a;

/// The outputs of some pixels.
pub struct Shaded {
    pub run: Outcome,
    /// Each output's row, and its buffer in the run.
    outputs: Vec<(Row, usize)>,
    discarded: Vec<u32>,
}

impl Shaded {
    /// An output at each pixel. The columns that it lacks are 0, 0, 0, 1.
    pub fn output(&self, semantic: &str) -> Option<Vec<[f64; 4]>> {
        let (row, buffer) = self.outputs.iter().find(|(row, _)| row.semantic == semantic)?;
        let (words, format) = (self.run.words(*buffer).collect::<Vec<_>>(), row.format());
        let pixel = |words: &[u32]| {
            let mut numbers = [0.0, 0.0, 0.0, 1.0];
            numbers.iter_mut().zip(words).for_each(|(number, &word)| *number = format.number(word.into()));
            numbers
        };
        Some(words.chunks(row.columns as usize).map(pixel).collect())
    }

    pub fn is_discarded(&self, pixel: usize) -> bool {
        self.discarded.get(pixel).is_some_and(|&flag| flag != 0)
    }
}

impl Program {
    /// Shades the pixels at `places`, four to a quad. `pipeline` has no attributes, and is left as it was.
    pub fn shade(
        &self,
        pipeline: &mut Pipeline,
        places: &[[u32; 2]],
        input: &Source,
        options: Options,
    ) -> Result<Shaded> {
        let (buffers, invocations) =
            (pipeline.buffers.len(), std::mem::replace(&mut pipeline.invocations, places.len() as u32));
        let shaded = self.shade_with_attributes(pipeline, places, input, options);
        pipeline.buffers.truncate(buffers);
        pipeline.attributes.clear();
        pipeline.invocations = invocations;
        shaded
    }

    fn shade_with_attributes(
        &self,
        pipeline: &mut Pipeline,
        places: &[[u32; 2]],
        input: &Source,
        options: Options,
    ) -> Result<Shaded> {
        let mut outputs = Vec::new();
        for row in self.rows() {
            if row.is_output {
                outputs.push((row.clone(), pipeline.buffers.len()));
                pipeline.add_output(&row.semantic, row.format(), row.columns);
                continue;
            }
            let mut bytes = Vec::with_capacity(16 * places.len());
            for &place in places {
                bytes.extend_from_slice(input(row, place)?.map(u32::to_le_bytes).as_flattened());
            }
            pipeline.add_attribute(&row.semantic, false, row.format(), 4, bytes);
        }
        if self.code.can_discard {
            pipeline.add_output(DISCARD, Format::Bool, 1);
        }
        let run = self.run(pipeline, options)?;
        let discarded =
            if self.code.can_discard { run.words(pipeline.buffers.len() - 1).collect() } else { Vec::new() };
        Ok(Shaded { run, outputs, discarded })
    }
}

/// An input over a triangle that covers the target, as its semantic suggests. Most run from 0 to 1 across and down.
pub fn full_screen_input(row: &Row, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> [u32; 4] {
    let (x, y, name) = (x as f32 + 0.5, y as f32 + 0.5, row.semantic.trim_end_matches(|c: char| c.is_ascii_digit()));
    let (u, v) = (x / width as f32, y / height as f32);
    let (right, up) = (2.0 * u - 1.0, 1.0 - 2.0 * v);
    let values = match name {
        _ if !row.is_float => return [matches!(name, "SV_ISFRONTFACE" | "SV_COVERAGE" | "SV_INNERCOVERAGE").into(); 4],
        "SV_POSITION" => [x, y, 0.0, 1.0],
        "SV_BARYCENTRICS" => [1.0 - (u + v) / 2.0, u / 2.0, v / 2.0, 0.0],
        "COLOR" | "COLOUR" => [u, v, 1.0 - u, 1.0],
        "NORMAL" => {
            let length = (right * right + up * up + 1.0).sqrt();
            [right / length, up / length, 1.0 / length, 0.0]
        }
        "TANGENT" => [1.0, 0.0, 0.0, 1.0],
        "BINORMAL" | "BITANGENT" => [0.0, 1.0, 0.0, 0.0],
        _ if name.ends_with("POS") || name.ends_with("POSITION") => [right, up, 0.0, 1.0],
        _ => [u, v, 0.0, 1.0],
    };
    values.map(f32::to_bits)
}
