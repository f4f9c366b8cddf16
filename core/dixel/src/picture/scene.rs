//! What a picture's shader runs on: made-up resources, with the controls' values in them.

use dixel_dxil::ResourceKind;
use dixel_exec::{
    Addressing, Class, Extent, Filter, Float, Format, Inventor, Pipeline, Program, Sampler, Shape, Stage,
};

use super::members::{Placed, members_of};
use super::textures::{Content, PATTERNS};
use super::{Controls, Texture};
use crate::Diagnostic;
use crate::run::{Shader, static_samplers, unplaced};

/// Textures past these keep their small made-up contents.
const MOST_TEXTURES: usize = 16;

/// What is shown.
pub struct Output {
    /// Or a texture's name.
    pub semantic: String,
    is_float: bool,
    channels: u32,
}

impl Output {
    /// One channel is shown as grey, and integers as bytes.
    pub fn colour(&self, numbers: [f64; 4]) -> [f32; 4] {
        let [r, g, b, a] = numbers.map(|number| if self.is_float { number } else { number / 255.0 } as f32);
        match self.channels {
            1 => [r, r, r, 1.0],
            2 | 3 => [r, g, b, 1.0],
            _ => [r, g, b, a],
        }
    }
}

pub struct Scene {
    base: Pipeline,
    group_size: [u32; 3],
    members: Vec<Placed>,
    /// Each by its index in the pipeline's buffers.
    textures: Vec<(usize, ResourceKind, Content)>,
    /// The flat textures that can be written, which have the picture's size.
    canvases: Vec<usize>,
    pub output: Output,
    /// The canvas that is shown, for a compute shader.
    pub output_texture: Option<usize>,
}

impl Scene {
    pub fn new(shader: &Shader, program: &Program) -> Result<Self, Box<Diagnostic>> {
        let module = shader.first.as_ref().unwrap_or(&shader.module);
        let mut first = Program::lenient(module, None).map_err(|error| shader.locate(error))?;
        first.bind_like(program);
        let inventor = Inventor::thorough(&[&first, program]);
        let mut base = inventor.make_up(0, 0).map_err(|error| shader.locate(error))?;
        base.buffers.truncate(inventor.resources().len());
        (base.attributes, base.invocations, base.samples) = (Vec::new(), 0, 1);
        base.samplers = static_samplers(shader.root_signature.as_ref());
        let named = first.resources().iter().filter(|resource| resource.shape == Shape::Sampler);
        base.samplers.extend(named.map(|resource| (Some(resource.place), sampler_named(&resource.name))));
        base.samplers.push((None, sampler_named("")));
        let (mut members, mut textures, mut canvases) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (resource, buffer)) in inventor.resources().iter().zip(&base.buffers).enumerate() {
            match (resource.class, resource.shape) {
                (Class::ReadOnly, Shape::Texture { kind, .. }) if textures.len() < MOST_TEXTURES => {
                    textures.push((index, kind, Content::suggested(&buffer.name)));
                }
                (
                    Class::Writable,
                    Shape::Texture { kind: ResourceKind::Texture2D | ResourceKind::Texture2DArray, .. },
                ) => {
                    canvases.push(index);
                }
                (Class::Constant, _) => members_of(module, resource, &buffer.name, index, &mut members),
                _ => {}
            }
        }
        canvases.truncate(4);
        let output_texture = canvases.first().copied().filter(|_| program.stage() == Stage::Compute);
        let output = match (program.stage(), output_texture.map(|index| &base.buffers[index])) {
            (_, Some(buffer)) => Output {
                semantic: buffer.name.clone(),
                is_float: buffer.format.holds_floats(),
                channels: buffer.channels,
            },
            (Stage::Compute, _) => return Err(unplaced("a compute shader needs an RWTexture2D to draw into")),
            (Stage::Vertex, _) => {
                return Err(unplaced("a vertex shader has no picture; choose a pixel or compute shader"));
            }
            (Stage::Pixel, _) => shown_output(program)?,
        };
        Ok(Self { base, group_size: program.group_size(), members, textures, canvases, output, output_texture })
    }

    pub fn controls(&self) -> Controls {
        let texture = |(buffer, _, content): &(usize, _, Content)| Texture {
            name: self.base.buffers[*buffer].name.clone(),
            pattern: content.name(),
        };
        Controls {
            kind: if self.output_texture.is_some() { "compute" } else { "pixel" },
            output: self.output.semantic.clone(),
            members: self.members.iter().map(|placed| placed.member.clone()).collect(),
            textures: self.textures.iter().map(texture).collect(),
            patterns: PATTERNS.map(|(name, _)| name).to_vec(),
        }
    }

    pub fn set_values(&mut self, name: &str, values: &[f64]) {
        for member in self.members.iter_mut().map(|placed| &mut placed.member).filter(|member| member.name == name) {
            member.values.iter_mut().zip(values).for_each(|(own, &new)| *own = new);
            member.automatic = false;
        }
    }

    pub fn set_texture(&mut self, name: &str, content: Content) {
        if let Some(texture) = self.textures.iter_mut().find(|texture| self.base.buffers[texture.0].name == name) {
            texture.2 = content;
        }
    }

    pub fn pipeline(&self, size: [u32; 2]) -> Pipeline {
        let mut pipeline = self.base.clone();
        pipeline.groups = [size[0].div_ceil(self.group_size[0]), size[1].div_ceil(self.group_size[1]), 1];
        for placed in &self.members {
            pipeline.buffers[placed.buffer].contents.iter_mut().for_each(|bytes| placed.write(bytes, size));
        }
        for (buffer, kind, content) in &self.textures {
            content.fill(&mut pipeline.buffers[*buffer], *kind, size);
        }
        for &canvas in &self.canvases {
            let buffer = &mut pipeline.buffers[canvas];
            buffer.format = if buffer.format.holds_floats() { Format::Float(Float::Single) } else { Format::UInt(32) };
            buffer.extent = Some(Extent::flat(size[0], size[1]));
            buffer.contents = vec![vec![0; 4 * (buffer.channels * size[0] * size[1]) as usize]; buffer.contents.len()];
        }
        pipeline
    }
}

/// The first render target, or else the depth.
fn shown_output(program: &Program) -> Result<Output, Box<Diagnostic>> {
    let outputs = program.rows().iter().filter(|row| row.is_output);
    let row = outputs.min_by_key(|row| (!row.semantic.starts_with("SV_TARGET"), !row.is_float, &row.semantic));
    let row = row.ok_or_else(|| unplaced("the pixel shader has no output to draw"))?;
    Ok(Output { semantic: row.semantic.clone(), is_float: row.is_float, channels: row.columns })
}

/// A sampler that does what its name says.
fn sampler_named(name: &str) -> Sampler {
    let has = |word: &str| name.to_ascii_lowercase().contains(word);
    let modes = [("clamp", Addressing::Clamp), ("mirror", Addressing::Mirror), ("border", Addressing::Border)];
    let smooth =
        Sampler::trilinear(modes.into_iter().find(|mode| has(mode.0)).map_or(Addressing::Repeat, |mode| mode.1));
    let filter = if has("point") || has("nearest") { Filter::Nearest } else { Filter::Linear };
    Sampler { min_filter: filter, mag_filter: filter, mip_filter: filter, ..smooth }
}
