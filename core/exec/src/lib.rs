//! Runs a compute shader on the CPU, at any stage from clang's IR to DXIL.
//!
//! Nothing here is shared with the passes, or it would repeat their mistakes: `decode` spells out what each
//! instruction means as steps on scalars, and `machine` takes those steps for whole waves.

mod code;
mod decode;
mod error;
mod inputs;
pub mod limits;
mod machine;
mod outcome;
mod pipeline;
mod scalar;

use dixel_ir::Module;

pub use error::{Error, ErrorKind};
pub use machine::Options;
pub use outcome::{Difference, Doubt, Outcome};
pub use pipeline::{Binding, Buffer, Class, Comparison, Format, Pipeline, PipelineError, Place, Rule};
pub use scalar::Float;

/// A shader that is ready to run, any number of times.
pub struct Program {
    code: code::Code,
}

impl Program {
    /// Prepares a module's compute shader. `entry` chooses among several.
    pub fn new(module: &Module, entry: Option<&str>) -> Result<Self, Error> {
        decode::decode(module, entry).map(|code| Self { code })
    }

    pub fn run(&self, pipeline: &Pipeline, options: Options) -> Result<Outcome, Error> {
        machine::run(&self.code, pipeline, options)
    }

    /// Makes up a buffer for each of the shader's resources. Each `round` draws from another range of values.
    pub fn make_up_inputs(&self, seed: u32, round: u32) -> Result<Pipeline, Error> {
        inputs::make_up(&self.code, seed, round)
    }

    /// Whether the order in which threads run can make a difference.
    pub fn has_many_threads(&self, pipeline: &Pipeline) -> bool {
        self.code.group_size != [1; 3] || pipeline.groups != [1; 3]
    }
}
