//! Runs a compute, vertex or pixel shader on the CPU, at any stage from clang's IR to DXIL.
//!
//! Nothing here is shared with the passes, or it would repeat their mistakes: `decode` spells out what each
//! instruction means as steps on scalars, and `machine` takes those steps for whole waves.

mod agreement;
mod code;
mod decode;
mod draw;
mod error;
mod inputs;
pub mod limits;
mod machine;
mod outcome;
mod pipeline;
mod probe;
mod scalar;
mod scene;
mod texture;

use dixel_ir::Module;
use rustc_hash::FxHashMap;

pub use code::{DISCARD, Resource, Row, Shape, Stage};
pub use draw::{Drawn, Shaded, draw, full_screen_input, quads_in};
pub use error::{Error, ErrorKind};
pub use inputs::Inventor;
pub use machine::Options;
pub use outcome::{Difference, Doubt, Outcome};
pub use pipeline::{
    Attribute, Binding, Buffer, Class, Comparison, Format, Packed, Pipeline, PipelineError, Place, Rule,
};
pub use probe::{Coverage, Probe};
pub use scalar::{Float, Kind};
pub use texture::{Addressing, Extent, Filter, Sampler, is_cube};

/// A shader that is ready to run, any number of times.
pub struct Program {
    code: code::Code,
}

impl Program {
    /// Prepares a module's shader. `entry` chooses among several.
    pub fn new(module: &Module, entry: Option<&str>) -> Result<Self, Error> {
        decode::decode(module, entry, false).map(|code| Self { code })
    }

    /// As [`Self::new`], for comparing with another compiler's work. A float constant may be off in its last place,
    /// and an access out of bounds gives an undefined result instead of an error.
    pub fn lenient(module: &Module, entry: Option<&str>) -> Result<Self, Error> {
        decode::decode(module, entry, true).map(|code| Self { code })
    }

    pub fn stage(&self) -> Stage {
        self.code.stage
    }

    pub fn group_size(&self) -> [u32; 3] {
        self.code.group_size
    }

    pub fn resources(&self) -> &[Resource] {
        &self.code.resources
    }

    /// The inputs and the outputs.
    pub fn rows(&self) -> &[Row] {
        &self.code.rows
    }

    /// Moves each implicitly bound resource to where a later stage has it. Registers go only to the resources that
    /// are still in use by then, so the others move out of the way. Resources are matched by name.
    pub fn bind_like(&mut self, later: &Self) {
        if later.resources().iter().any(|own| own.name.is_empty() && matches!(own.place, Place::Register { .. })) {
            return;
        }
        let places: FxHashMap<_, _> = later.resources().iter().map(|own| ((own.class, &own.name), own.place)).collect();
        for resource in self.code.resources.iter_mut().filter(|own| own.is_implicit && !own.name.is_empty()) {
            let aside = Place::Register { class: resource.class, space: u32::MAX, register: resource.place.number() };
            resource.place = places.get(&(resource.class, &resource.name)).copied().unwrap_or(aside);
        }
    }

    pub fn run(&self, pipeline: &Pipeline, options: Options) -> Result<Outcome, Error> {
        machine::run(&self.code, pipeline, options)
    }

    /// Names what a pipeline's `Shaders` say that is not true of this shader.
    pub fn misdescription(&self, pipeline: &Pipeline) -> Option<String> {
        let code::Code { name, stage, .. } = &self.code;
        if !pipeline.stages.is_empty() && !pipeline.stages.contains(stage) {
            return Some(format!(
                "the pipeline's `Stage` is ignored: it lists no {stage:?} shader, but `{name}` is one"
            ));
        }
        let entry = if *stage == Stage::Vertex { &pipeline.drawing.vertex_entry } else { &pipeline.entry };
        let other = entry.as_ref().filter(|&entry| entry != name);
        other.map(|entry| format!("the pipeline's `Entry: {entry}` is ignored: the shader was compiled for `{name}`"))
    }

    /// Whether it has an output, or a resource that it could write.
    pub fn has_results(&self) -> bool {
        let is_writable =
            |resource: &Resource| resource.class == Class::Writable || matches!(resource.place, Place::Heap(_));
        self.code.can_discard || self.rows().iter().any(|row| row.is_output) || self.resources().iter().any(is_writable)
    }

    /// Makes up the inputs of a vertex or a pixel shader that a pipeline lacks, and adds buffers for its outputs.
    pub fn complete_attributes(&self, pipeline: &mut Pipeline, seed: u32) {
        inputs::complete_attributes(&self.code, pipeline, seed);
    }

    /// Whether the order in which threads run can make a difference.
    pub fn has_many_threads(&self, pipeline: &Pipeline) -> bool {
        self.code.group_size != [1; 3] || pipeline.groups != [1; 3] || pipeline.invocations > 1
    }
}
