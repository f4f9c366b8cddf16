//! Runs a compute, vertex or pixel shader on the CPU, from HLSL, from IR at any stage or from a container.
//!
//! ```
//! use dixel::run::{Pipeline, Settings, Shader};
//!
//! let source = r#"target triple = "dxil-pc-shadermodel6.6-compute"
//!     define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="2,1,1" {
//!       %data = call target("dx.RawBuffer", i32, 1, 0)
//!           @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
//!       %id = call i32 @llvm.dx.thread.id(i32 0)
//!       %own = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", i32, 1, 0) %data, i32 %id)
//!       %old = atomicrmw add ptr %own, i32 10 monotonic
//!       ret void
//!     }"#;
//! let mut pipeline = Pipeline::default();
//! pipeline.bind_words("Data", "u0", &[1, 2, 3])?;
//! let run = Shader::open(source.as_bytes())?.run(&pipeline, Settings::default())?;
//! assert_eq!(run.buffers[0].words(), [11, 12, 3]);
//! # Ok::<(), Box<dixel::Diagnostic>>(())
//! ```

mod pipeline;
mod root_signature;
mod shader;

use dixel_exec::{Format, Packed};
pub use pipeline::Pipeline;
pub(crate) use root_signature::{place_root_parameters, root_signature_of, static_samplers};
pub use shader::Shader;
pub(crate) use shader::{explain, unplaced};

use crate::Diagnostic;

/// What a pipeline leaves open.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Lanes in a wave. By default, what the shader asks for, or else 32.
    pub wave_size: Option<u32>,
    /// Scalar operations, summed over all threads, after which a run is given up. By default 40 million.
    pub max_steps: Option<u32>,
}

impl Settings {
    fn options(self) -> dixel_exec::Options {
        let max_steps = self.max_steps.map_or(dixel_exec::limits::DEFAULT_STEPS, u64::from);
        dixel_exec::Options { wave_size: self.wave_size, max_steps, ..Default::default() }
    }
}

/// What a shader left behind.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Run {
    /// Every buffer of the pipeline, in its order.
    pub buffers: Vec<Buffer>,
    /// One for each of the pipeline's `Results`.
    pub results: Vec<RuleResult>,
    /// Says where the shader relied on an undefined value. A well-defined shader has none.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Buffer {
    pub name: String,
    /// Whether the shader could write it.
    pub is_writable: bool,
    /// The bytes of each resource in the array. A lone resource is an array of one.
    pub contents: Vec<Vec<u8>>,
    /// The counter of each resource in the array.
    pub counters: Vec<u32>,
    format: Format,
    channels: u32,
    extent: Option<dixel_exec::Extent>,
}

impl Buffer {
    /// For a texture, its width and height, and the red, green, blue and alpha bytes of its first image.
    pub fn image(&self) -> Option<([u32; 2], Vec<u8>)> {
        let ([width, height, _], format) = (self.extent?.size, self.format);
        // The bytes of sRGB are what an image wants.
        let stored = match format {
            Format::Srgb => Format::UNorm(8),
            Format::Packed(Packed::B8G8R8A8_UNORM_SRGB) => Format::Packed(Packed::B8G8R8A8_UNORM),
            _ => format,
        };
        let has_alpha = self.channels == 4 || format.holds_floats();
        let scale = if format.holds_floats() { 255.0 } else { 1.0 };
        let texels = self.contents.first()?.chunks(self.channels as usize * format.bytes());
        let pixel = |texel: &[u8]| {
            let [red, green, blue, alpha] = stored.read_element(texel).map(|number| (number * scale + 0.5) as u8);
            [red, green, blue, if has_alpha { alpha } else { u8::MAX }]
        };
        let first_samples = texels.step_by(self.extent?.samples as usize).take((width * height) as usize);
        Some(([width, height], first_samples.flat_map(pixel).collect()))
    }

    /// The contents as 32-bit words.
    pub fn words(&self) -> Vec<u32> {
        Format::UInt(32).values(&self.contents.concat()).map(|word| word as u32).collect()
    }

    /// The values in some of the contents, spelled in the buffer's format.
    pub fn spell(&self, bytes: &[u8]) -> Vec<String> {
        self.format.values(bytes).map(|value| self.format.show(value)).collect()
    }
}

#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct RuleResult {
    pub name: String,
    /// The first wrong value, if the rule failed.
    pub failure: Option<String>,
}
