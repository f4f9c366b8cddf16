//! A draw: vertices are shaded, triangles become quads of pixels, and what passes the depth test is written.

mod pixels;
mod triangle;

use std::ops::Range;

pub use self::pixels::{Shaded, full_screen_input};
use self::triangle::Triangle;
use crate::code::{Row, Stage};
use crate::error::Error;
use crate::pipeline::{Buffer, Pipeline};
use crate::scalar::Float;
use crate::{Doubt, Options, Outcome, Program};

/// The pixels that are shaded in one run.
const BATCH: usize = 4096;

/// What a draw leaves behind.
pub struct Drawn {
    /// With its buffers as they are afterwards, followed by one for each output of the vertex shader.
    pub pipeline: Pipeline,
    pub doubt: Option<(Stage, Doubt)>,
    options: Options,
}

/// An error, and the shader that it is about.
type Result<T> = std::result::Result<T, (Stage, Error)>;

/// Without a vertex shader, the pixel shader is run over a triangle that covers the target.
pub fn draw(vertex: Option<&Program>, pixel: Option<&Program>, pipeline: &Pipeline, options: Options) -> Result<Drawn> {
    let mut drawn = Drawn { pipeline: pipeline.clone(), doubt: None, options };
    if let Some(vertex) = vertex {
        drawn.shade_vertices(vertex)?;
    }
    let Some(pixel) = pixel else { return Ok(drawn) };
    let vertices = drawn.pipeline.clone();
    let drawing = &pipeline.drawing;
    let extent = drawing.targets.iter().chain(&drawing.depth).find_map(|&target| pipeline.buffers[target].extent);
    let no_target = || (Stage::Pixel, Error::fault("a pixel shader needs a `RenderTarget` under `Bindings`"));
    let [width, height, _] = extent.ok_or_else(no_target)?.size;
    let depth_at = |texel: u32| drawing.depth.map_or(1.0, |depth| first_channel(&pipeline.buffers[depth], texel));
    let mut depths: Vec<f64> = (0..width * height).map(depth_at).collect();
    drawn.pipeline.attributes.clear();
    if vertex.is_none() {
        let quads = quads_in([0, 0], [width, height]);
        let input = |row: &Row, place| Ok(full_screen_input(row, place, [width, height]));
        drawn.shade_pixels(pixel, &quads, &input, &|_| Some(0.0), &mut depths, [width, height])?;
    }
    let firsts = (0..vertices.invocations.saturating_sub(2)).step_by(if drawing.is_strip { 1 } else { 3 });
    for first in firsts.filter(|_| vertex.is_some()) {
        let Some(triangle) = Triangle::new(&vertices, first, [width, height]) else { continue };
        let [least, end] = triangle.bounds();
        drawn.spend(u64::from(end[0] - least[0]) * u64::from(end[1] - least[1]) / 4)?;
        let mut quads = quads_in(least, end);
        quads.retain(|quad| quad.iter().any(|&place| triangle.depth(place).is_some()));
        let input = |row: &Row, place| triangle.input(row, place);
        drawn.shade_pixels(pixel, &quads, &input, &|place| triangle.depth(place), &mut depths, [width, height])?;
    }
    drawn.pipeline.attributes = vertices.attributes;
    Ok(drawn)
}

/// The quads that touch a rectangle.
pub fn quads_in(least: [u32; 2], end: [u32; 2]) -> Vec<[[u32; 2]; 4]> {
    let rows = (least[1] & !1..end[1]).step_by(2);
    let corners = rows.flat_map(|y| (least[0] & !1..end[0]).step_by(2).map(move |x| (x, y)));
    corners.map(|(x, y)| [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]]).collect()
}

fn texel_range(buffer: &Buffer, texel: u32) -> Range<usize> {
    let size = buffer.channels as usize * buffer.format.bytes();
    texel as usize * size..(texel as usize + 1) * size
}

fn first_channel(buffer: &Buffer, texel: u32) -> f64 {
    buffer.format.read_element(&buffer.contents[0][texel_range(buffer, texel)])[0]
}

fn write_texel(buffer: &mut Buffer, texel: u32, numbers: [f64; 4]) {
    let range = texel_range(buffer, texel);
    buffer.format.write_element(&mut buffer.contents[0][range], numbers);
}

impl Drawn {
    fn spend(&mut self, steps: u64) -> Result<()> {
        let left = self.options.max_steps.checked_sub(steps);
        let limit = || (Stage::Pixel, Error::limit("the draw did not end within the limit of steps".to_owned()));
        self.options.max_steps = left.ok_or_else(limit)?;
        Ok(())
    }

    /// Keeps what a run wrote to the pipeline's buffers.
    fn keep(&mut self, stage: Stage, run: &Outcome) -> Result<()> {
        run.write_back(&mut self.pipeline);
        self.doubt = self.doubt.take().or(run.doubt.clone().map(|doubt| (stage, doubt)));
        self.spend(run.steps)
    }

    fn shade_vertices(&mut self, vertex: &Program) -> Result<()> {
        for row in vertex.rows().iter().filter(|row| row.is_output) {
            self.pipeline.add_output(&row.semantic, row.format(), row.columns);
        }
        let run = vertex.run(&self.pipeline, self.options).map_err(|error| (Stage::Vertex, error))?;
        self.keep(Stage::Vertex, &run)
    }

    /// `depth` gives that of each pixel which is covered.
    fn shade_pixels(
        &mut self,
        pixel: &Program,
        quads: &[[[u32; 2]; 4]],
        input: &pixels::Source,
        depth: &dyn Fn([u32; 2]) -> Option<f64>,
        depths: &mut [f64],
        [width, height]: [u32; 2],
    ) -> Result<()> {
        let depth = |[x, y]: [u32; 2]| depth([x, y]).filter(|_| x < width && y < height);
        let drawing = self.pipeline.drawing.clone();
        for places in quads.as_flattened().chunks(BATCH) {
            self.pipeline.helpers = places.iter().map(|&place| depth(place).is_none()).collect();
            let shaded = pixel.shade(&mut self.pipeline, places, input, self.options);
            let shaded = shaded.map_err(|error| (Stage::Pixel, error))?;
            self.keep(Stage::Pixel, &shaded.run)?;
            let own_depth = ["SV_DEPTH0", "SV_DEPTHLESSEQUAL0", "SV_DEPTHGREATEREQUAL0"]
                .iter()
                .find_map(|name| shaded.output(name));
            let colours: Vec<_> =
                (0..drawing.targets.len()).map(|index| shaded.output(&format!("SV_TARGET{index}"))).collect();
            for (index, &place) in places.iter().enumerate().filter(|&(index, _)| !shaded.is_discarded(index)) {
                let Some(interpolated) = depth(place) else { continue };
                let texel = place[1] * width + place[0];
                let new = own_depth.as_ref().map_or(interpolated, |own| own[index][0].clamp(0.0, 1.0));
                let new = Float::Single.decode(Float::Single.encode(new));
                if new < depths[texel as usize] {
                    depths[texel as usize] = new;
                    let written = colours
                        .iter()
                        .zip(&drawing.targets)
                        .filter_map(|(own, &target)| Some((target, own.as_ref()?[index])));
                    for (target, numbers) in written.chain(drawing.depth.map(|target| (target, [new; 4]))) {
                        write_texel(&mut self.pipeline.buffers[target], texel, numbers);
                    }
                }
            }
        }
        Ok(())
    }
}
