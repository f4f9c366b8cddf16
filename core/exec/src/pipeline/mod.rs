//! What a shader runs on: buffers, their bindings, the size of the dispatch, and the expected results.

mod format;
mod packed;
mod read;
mod results;
#[cfg(test)]
mod tests;
mod yaml;

use std::fmt;
use std::ops::Range;

pub use format::Format;
pub use packed::Packed;
pub use results::{Comparison, Rule};

use crate::code::{Shape, Stage};
use crate::scalar::Float;
use crate::scene::Instance;
use crate::texture::{Extent, Sampler};

/// A pipeline, as LLVM's offload test suite describes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline {
    /// The function to run. A module with one shader needs none.
    pub entry: Option<String>,
    /// Those of the shaders that it lists.
    pub stages: Vec<Stage>,
    pub groups: [u32; 3],
    pub buffers: Vec<Buffer>,
    pub bindings: Vec<Binding>,
    pub open_arrays: Vec<OpenArray>,
    /// Those without a place come last, and stand in wherever none is bound.
    pub samplers: Vec<(Option<Place>, Sampler)>,
    /// Acceleration structures, listed as the samplers are.
    pub scenes: Vec<(Option<Place>, Vec<Instance>)>,
    /// The vertices or the pixels to shade. Four pixels in a row are a quad.
    pub invocations: u32,
    pub attributes: Vec<Attribute>,
    /// Which pixels are helpers from the start. It may be shorter than `invocations`.
    pub helpers: Vec<bool>,
    /// The samples in a pixel of the render target.
    pub samples: u32,
    pub drawing: Drawing,
    /// Makes a texture or a read-only buffer repeat past its end, so that any index finds something to compare.
    pub wraps: bool,
    pub rules: Vec<Rule>,
}

/// What a draw has beyond its resources and its vertices' attributes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// As `Pipeline::entry` is for the pixel shader.
    pub vertex_entry: Option<String>,
    /// The textures for `SV_Target0` and on, as indices into `Pipeline::buffers`. All have one size.
    pub targets: Vec<usize>,
    /// The texture that depths are tested against. Without one, every depth starts at 1.
    pub depth: Option<usize>,
    pub is_strip: bool,
}

impl Default for Pipeline {
    fn default() -> Self {
        Self {
            entry: None,
            stages: Vec::new(),
            groups: [1; 3],
            buffers: Vec::new(),
            bindings: Vec::new(),
            open_arrays: Vec::new(),
            samplers: Vec::new(),
            scenes: Vec::new(),
            invocations: 0,
            attributes: Vec::new(),
            helpers: Vec::new(),
            samples: 1,
            drawing: Drawing::default(),
            wraps: false,
            rules: Vec::new(),
        }
    }
}

impl Pipeline {
    /// Whether a shader could write one of the buffers.
    pub fn is_writable(&self, buffer: usize) -> bool {
        self.bindings.iter().any(|binding| binding.buffer == buffer && binding.place.is_writable())
            || self.drawing.targets.iter().chain(&self.drawing.depth).any(|&target| target == buffer)
            || self.attributes.iter().any(|attribute| attribute.buffer == buffer && attribute.is_output)
    }

    /// For each buffer that a shader could write, whether its bytes are defined at the start.
    pub(crate) fn starting_states(&self) -> Vec<Option<bool>> {
        let mut states = vec![None; self.buffers.len()];
        let bound = self.bindings.iter().filter(|binding| binding.place.is_writable());
        bound.for_each(|binding| states[binding.buffer] = Some(true));
        let outputs = self.attributes.iter().filter(|attribute| attribute.is_output);
        outputs.for_each(|attribute| states[attribute.buffer] = Some(false));
        states
    }

    pub fn attribute(&self, semantic: &str, is_output: bool) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.is_output == is_output && attribute.semantic == semantic)
    }

    /// Adds a buffer that holds one attribute, with `channels` values of 32 bits for each invocation.
    pub fn add_attribute(&mut self, semantic: &str, is_output: bool, format: Format, channels: u32, bytes: Vec<u8>) {
        let (semantic, buffer) = (semantic.to_owned(), self.buffers.len());
        let name = if is_output { semantic.clone() } else { format!("in.{semantic}") };
        self.buffers.push(Buffer { channels, ..Buffer::new(name, format, vec![bytes]) });
        self.attributes.push(Attribute {
            semantic,
            is_output,
            buffer,
            format,
            channels,
            offset: 0,
            stride: 4 * channels,
        });
    }

    /// Adds the buffer for an output.
    pub fn add_output(&mut self, semantic: &str, format: Format, channels: u32) {
        self.add_attribute(semantic, true, format, channels, vec![0; 4 * (channels * self.invocations) as usize]);
    }
}

/// Where the values of one row of a signature are. An output's format has 32 bits.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// In capitals and with its index, as in `TEXCOORD0`.
    pub semantic: String,
    pub is_output: bool,
    /// An index into `Pipeline::buffers`.
    pub buffer: usize,
    pub format: Format,
    pub channels: u32,
    pub offset: u32,
    pub stride: u32,
}

impl Attribute {
    pub fn start(&self, invocation: u32) -> usize {
        usize::try_from(u64::from(invocation) * u64::from(self.stride) + u64::from(self.offset)).unwrap_or(usize::MAX)
    }

    /// A value as the 32 bits that a shader gets. The channels that the format lacks are 0, 0, 0, 1.
    pub fn read(&self, pipeline: &Pipeline, invocation: u32, channel: u32) -> u32 {
        let (size, channel) = (self.format.bytes(), channel as usize);
        let bytes =
            pipeline.buffers[self.buffer].contents.first().and_then(|bytes| bytes.get(self.start(invocation)..));
        let (bytes, mut element) = (bytes.unwrap_or_default(), [0; 32]);
        let element = &mut element[..size * self.channels.min(4) as usize];
        let given = bytes.len().min(element.len());
        element[..given].copy_from_slice(&bytes[..given]);
        if let (Some(&[a, b, c, d]), false) =
            (element.chunks(size).nth(channel), matches!(self.format, Format::Packed(_)))
        {
            return u32::from_le_bytes([a, b, c, d]);
        }
        let number = self.format.read_element(element).get(channel).copied().unwrap_or(0.0);
        if self.format.holds_floats() { Float::Single.encode(number) as u32 } else { number as i64 as u32 }
    }
}

/// A buffer whose resources repeat without end from a place on, for the handles of one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenArray {
    pub(crate) buffer: usize,
    pub(crate) place: Place,
    pub(crate) shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Buffer {
    pub name: String,
    pub format: Format,
    /// Values in an element of a typed buffer.
    pub channels: u32,
    /// Bytes in an element of a structured buffer; 0 leaves it to the shader.
    pub stride: u32,
    /// The bytes of each resource in the array. A lone resource is an array of one.
    pub contents: Vec<Vec<u8>>,
    /// Set for a texture.
    pub extent: Option<Extent>,
    /// Where the counter of each resource starts, if not at 0.
    pub counters: Vec<u32>,
}

impl Buffer {
    pub fn new(name: String, format: Format, contents: Vec<Vec<u8>>) -> Self {
        Self { name, format, channels: 1, stride: 0, contents, extent: None, counters: Vec::new() }
    }

    /// The bytes in the whole array.
    pub fn size(&self) -> usize {
        self.contents.iter().map(Vec::len).sum()
    }

    /// Names the value at a byte offset into the joined contents: `Out[5]`, or `Out[1][5]` in a resource array.
    pub fn value_name(&self, offset: usize) -> String {
        let size = self.contents.first().map_or(1, |first| first.len().max(1));
        let index = offset % size / self.format.bytes();
        match self.contents.len() {
            1 => format!("{}[{index}]", self.name),
            _ => format!("{}[{}][{index}]", self.name, offset / size),
        }
    }

    /// Replaces the value at an index that counts through the whole array, if there is one.
    pub fn set(&mut self, index: usize, bits: u64) {
        let size = self.format.bytes();
        if let Some(value) = self.contents.iter_mut().flat_map(|bytes| bytes.chunks_mut(size)).nth(index) {
            value.iter_mut().zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// An index into `Pipeline::buffers`.
    pub buffer: usize,
    /// Where the first resource of the array is. The others follow it.
    pub place: Place,
}

/// The kinds of register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Class {
    ReadOnly,
    Writable,
    Constant,
    Sampler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Place {
    Register {
        class: Class,
        space: u32,
        register: u32,
    },
    /// An index into the descriptor heap.
    Heap(u32),
    /// A parameter of the root signature, which says what register that is.
    RootParameter(u32),
}

impl Place {
    fn is_writable(self) -> bool {
        !matches!(self, Self::Register { class, .. } if class != Class::Writable)
    }

    /// The register, or the index.
    pub(crate) fn number(self) -> u32 {
        let (Self::Register { register: number, .. } | Self::Heap(number) | Self::RootParameter(number)) = self;
        number
    }

    /// How many resources after `first` this place lies, if it is in the same space.
    pub(crate) fn distance_from(self, first: Self) -> Option<u32> {
        self.number().checked_sub(first.number()).filter(|&distance| first.advanced(distance) == self)
    }

    /// The place that lies `count` resources further on.
    pub fn advanced(self, count: u32) -> Self {
        match self {
            Self::Register { class, space, register } => {
                Self::Register { class, space, register: register.wrapping_add(count) }
            }
            Self::Heap(index) => Self::Heap(index.wrapping_add(count)),
            Self::RootParameter(_) => self,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Register { class, space, register } => {
                write!(f, "{}{register}", ['t', 'u', 'b', 's'][class as usize])?;
                if space == 0 { Ok(()) } else { write!(f, ", space{space}") }
            }
            Self::Heap(index) => write!(f, "heap index {index}"),
            Self::RootParameter(index) => write!(f, "root parameter {index}"),
        }
    }
}

/// A mistake in a pipeline's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError {
    /// Byte offsets into the text.
    pub span: Range<usize>,
    pub message: String,
}

impl PipelineError {
    fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}
