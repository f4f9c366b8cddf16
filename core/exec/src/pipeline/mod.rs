//! What a shader runs on: buffers, their bindings, the size of the dispatch, and the expected results.

mod format;
mod read;
mod results;
#[cfg(test)]
mod tests;
mod yaml;

use std::fmt;
use std::ops::Range;

pub use format::Format;
pub use results::{Comparison, Rule};

/// A pipeline, as LLVM's offload test suite describes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline {
    /// The function to run. A module with one compute shader needs none.
    pub entry: Option<String>,
    pub groups: [u32; 3],
    pub buffers: Vec<Buffer>,
    pub bindings: Vec<Binding>,
    pub rules: Vec<Rule>,
}

impl Default for Pipeline {
    fn default() -> Self {
        Self { entry: None, groups: [1; 3], buffers: Vec::new(), bindings: Vec::new(), rules: Vec::new() }
    }
}

impl Pipeline {
    /// Whether a shader could write one of the buffers.
    pub fn is_writable(&self, buffer: usize) -> bool {
        let is_read_only = |place| matches!(place, Place::Register { class, .. } if class != Class::Writable);
        self.bindings.iter().any(|binding| binding.buffer == buffer && !is_read_only(binding.place))
    }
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
}

impl Buffer {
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
