//! Draws what a shader computes: a pixel shader over a triangle that covers the picture, or the texture that a compute
//! shader writes.
//!
//! ```
//! use dixel::picture::Picture;
//! use dixel::{Flags, Input, Options};
//!
//! let source = "float gain; float4 main(float2 uv : TEXCOORD) : SV_Target { return float4(uv * gain, 0, 1); }";
//! let input = Input::hlsl("a.hlsl", source, Flags::from_line("-T ps_6_0"));
//! let mut picture = Picture::new(&input, &Options::default())?;
//! picture.set_values("gain", &[4.0]);
//! assert_eq!(picture.render([2, 2], 0..1)?[..4], [255, 255, 0, 255]);
//! # Ok::<(), Box<dixel::Diagnostic>>(())
//! ```

mod members;
mod probe;
mod scene;
mod textures;
mod views;

use std::cell::OnceCell;
use std::ops::Range;

use dixel_exec::{Pipeline, Program, Stage, full_screen_input, quads_in};

use self::scene::Scene;
pub use self::views::*;
use crate::run::{Shader, unplaced};
use crate::trace::Trace;
use crate::{Diagnostic, Input, Options};

/// The longest side of a picture or of a texture's image.
pub const LONGEST_SIDE: u32 = 2048;
/// The most pixels of a compute shader's picture, which is held whole while the shader runs.
pub const MOST_COMPUTED_PIXELS: u32 = 1 << 19;
/// A picture may take this many scalar operations for each pixel, on average.
const STEPS_PER_PIXEL: u64 = 100_000;
/// The pixels that are shaded in one run.
const BATCH: usize = 2048;

/// A shader with the settings of its controls.
pub struct Picture<'a> {
    /// What was compiled, and its stages once one has been probed.
    origin: Option<(Input<'a>, Options, OnceCell<Trace>)>,
    shader: Shader,
    program: Program,
    scene: Scene,
    /// The inputs for the size that was last drawn.
    prepared: Option<Prepared>,
}

struct Prepared {
    size: [u32; 2],
    pipeline: Pipeline,
    /// What a compute shader made of them.
    computed: Option<Vec<Pixel>>,
}

/// A colour. A pixel that was discarded has none.
type Pixel = Option<[f32; 4]>;

impl<'a> Picture<'a> {
    /// Compiles HLSL or IR.
    ///
    /// # Errors
    ///
    /// If it does not compile, or has nothing to draw.
    pub fn new(input: &Input<'a>, options: &Options) -> Result<Self, Box<Diagnostic>> {
        let picture = Self::of(Shader::compile(input, options)?)?;
        Ok(Self { origin: Some((input.clone(), options.clone(), OnceCell::new())), ..picture })
    }

    /// Draws a shader that has been read. It has no stages to probe but its own.
    ///
    /// # Errors
    ///
    /// If it has nothing to draw.
    pub fn of(shader: Shader) -> Result<Self, Box<Diagnostic>> {
        let program = Program::lenient(&shader.module, None).map_err(|error| shader.locate(error))?;
        let scene = Scene::new(&shader, &program)?;
        Ok(Self { origin: None, shader, program, scene, prepared: None })
    }

    pub fn controls(&self) -> Controls {
        self.scene.controls()
    }

    /// Sets a member of a constant buffer, row by row. A name that the shader lacks has no effect.
    pub fn set_values(&mut self, name: &str, values: &[f64]) {
        self.prepared = None;
        self.scene.set_values(name, values);
    }

    /// Fills a texture with one of [`Controls::patterns`].
    ///
    /// # Errors
    ///
    /// If there is no such pattern.
    pub fn set_pattern(&mut self, name: &str, pattern: &str) -> Result<(), Box<Diagnostic>> {
        self.prepared = None;
        self.scene.set_texture(name, textures::Content::named(pattern).map_err(unplaced)?);
        Ok(())
    }

    /// Fills a texture with rows of red, green, blue and alpha bytes.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or does not fit the bytes.
    pub fn set_image(&mut self, name: &str, size: [u32; 2], rgba: Vec<u8>) -> Result<(), Box<Diagnostic>> {
        check_size(size)?;
        if rgba.len() != 4 * (size[0] * size[1]) as usize {
            return Err(unplaced(format!("an image of {} x {} does not have {} bytes", size[0], size[1], rgba.len())));
        }
        self.prepared = None;
        self.scene.set_texture(name, textures::Content::Image(size, rgba));
        Ok(())
    }

    /// Some rows of the picture at a size, as red, green, blue and alpha bytes. A discarded pixel is all zeros.
    ///
    /// A compute shader may write anywhere, so the first call at a size runs the whole dispatch.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or the shader cannot be run or does not end.
    pub fn render(&mut self, size: [u32; 2], rows: Range<u32>) -> Result<Vec<u8>, Box<Diagnostic>> {
        let byte = |channel: f32| (channel.clamp(0.0, 1.0) * 255.0 + 0.5) as u8;
        let pixels = self.pixels(size, [0, rows.start], [size[0], rows.end])?;
        Ok(pixels.into_iter().flat_map(|pixel| pixel.unwrap_or_default().map(byte)).collect())
    }

    fn prepare(&mut self, size: [u32; 2]) -> Result<Prepared, Box<Diagnostic>> {
        check_size(size)?;
        if self.program.stage() == Stage::Compute && size[0] * size[1] > MOST_COMPUTED_PIXELS {
            return Err(unplaced(format!("a compute shader's picture has at most {MOST_COMPUTED_PIXELS} pixels")));
        }
        let kept = self.prepared.take().filter(|prepared| prepared.size == size);
        Ok(kept.unwrap_or_else(|| Prepared { size, pipeline: self.scene.pipeline(size), computed: None }))
    }

    /// The pixels of a rectangle, as far as it lies in the picture.
    fn pixels(&mut self, size: [u32; 2], least: [u32; 2], end: [u32; 2]) -> Result<Vec<Pixel>, Box<Diagnostic>> {
        let mut prepared = self.prepare(size)?;
        let end = [0, 1].map(|axis| end[axis].min(size[axis]));
        let least = [0, 1].map(|axis| least[axis].min(end[axis]));
        let pixels = match self.scene.output_texture {
            None => self.shade(&mut prepared, least, end),
            Some(texture) => self.compute(&mut prepared, texture).map(|all| {
                let row = |y: u32| &all[(y * size[0] + least[0]) as usize..(y * size[0] + end[0]) as usize];
                (least[1]..end[1]).flat_map(row).copied().collect()
            }),
        };
        self.prepared = Some(prepared);
        pixels.map_err(|error| self.shader.locate(error))
    }

    fn shade(&self, prepared: &mut Prepared, least: [u32; 2], end: [u32; 2]) -> Result<Vec<Pixel>, dixel_exec::Error> {
        let (size, width) = (prepared.size, end[0] - least[0]);
        let mut pixels = vec![None; (width * (end[1] - least[1])) as usize];
        for places in quads_in(least, end).as_flattened().chunks(BATCH) {
            let input = |row: &_, place| Ok(full_screen_input(row, place, size));
            let shaded = self.program.shade(&mut prepared.pipeline, places, &input, quick(places.len() as u32))?;
            let colours = shaded.output(&self.scene.output.semantic).unwrap_or_default();
            for (index, (&[x, y], colour)) in places.iter().zip(colours).enumerate() {
                if (least[0]..end[0]).contains(&x) && (least[1]..end[1]).contains(&y) && !shaded.is_discarded(index) {
                    pixels[((y - least[1]) * width + x - least[0]) as usize] = Some(self.scene.output.colour(colour));
                }
            }
        }
        Ok(pixels)
    }

    fn compute<'p>(&self, prepared: &'p mut Prepared, texture: usize) -> Result<&'p [Pixel], dixel_exec::Error> {
        if prepared.computed.is_none() {
            let run = self.program.run(&prepared.pipeline, quick(prepared.size[0] * prepared.size[1]))?;
            let buffer = &prepared.pipeline.buffers[texture];
            let numbers: Vec<f64> = run.words(texture).map(|word| buffer.format.number(word.into())).collect();
            let texel = |channels: &[f64]| {
                let channel = |index: usize| channels.get(index).copied().unwrap_or(u8::from(index == 3).into());
                Some(self.scene.output.colour([0, 1, 2, 3].map(channel)))
            };
            prepared.computed = Some(numbers.chunks(buffer.channels as usize).map(texel).collect());
        }
        Ok(prepared.computed.as_deref().unwrap_or_default())
    }
}

fn check_size(size: [u32; 2]) -> Result<(), Box<Diagnostic>> {
    if size.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Ok(());
    }
    Err(unplaced(format!("each side must have 1 to {LONGEST_SIDE} pixels, not {} x {}", size[0], size[1])))
}

fn quick(pixels: u32) -> dixel_exec::Options {
    let max_steps = dixel_exec::limits::DEFAULT_STEPS.max(u64::from(pixels) * STEPS_PER_PIXEL);
    dixel_exec::Options { quick: true, max_steps, ..Default::default() }
}
