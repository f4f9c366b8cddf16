//! Root signatures: which registers a pipeline binds, and through what.
//!
//! The model keeps numbers as they were given, valid or not, because it also holds what a container says.

mod check;
mod coverage;
mod declare;
mod metadata;
pub mod names;
mod print;
mod serialize;
mod validate;

use std::fmt;

use dixel_ir::{Diagnostic, FuncId, Span};
use rustc_hash::FxHashMap;

pub use self::coverage::{Coverage, Miss, Need, Slot, SlotKind};
pub use self::metadata::{DECLARED, KEPT, read};
use crate::{Binding, ResourceClass};

pub const VERSION_1_0: u32 = 1;
pub const VERSION_1_1: u32 = 2;
pub const VERSION_1_2: u32 = 3;

/// The element of metadata that stands for [`RootSignature::always_places_samplers`].
const PLACE_SAMPLERS: &str = "dixel.AlwaysPlaceSamplers";

/// As a range's count, every register to the end of the space; as its offset, right after the range before.
const ALL_ONES: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RootSignature {
    pub version: u32,
    pub flags: u32,
    pub parameters: Vec<Parameter>,
    pub samplers: Vec<StaticSampler>,
    /// Whether the header gives an offset even for no samplers, as DXC's does. LLVM's then has 0.
    pub always_places_samplers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub visibility: u32,
    pub kind: ParameterKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ParameterKind {
    Table(Vec<DescriptorRange>),
    Constants {
        register: u32,
        space: u32,
        count: u32,
    },
    /// The address of a buffer. Its class is never that of a sampler.
    Descriptor {
        class: ResourceClass,
        register: u32,
        space: u32,
        flags: u32,
    },
}

impl ParameterKind {
    /// The number by which a container names the kind.
    pub fn number(&self) -> u32 {
        match self {
            Self::Table(_) => 0,
            Self::Constants { .. } => 1,
            Self::Descriptor { class: ResourceClass::CBuffer, .. } => 2,
            Self::Descriptor { class: ResourceClass::Srv, .. } => 3,
            Self::Descriptor { .. } => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DescriptorRange {
    pub class: ResourceClass,
    pub count: u32,
    pub register: u32,
    pub space: u32,
    pub flags: u32,
    /// In descriptors from the start of the table.
    pub offset: u32,
}

impl DescriptorRange {
    /// What version 1.0, which stores no flags, means for a range of a class.
    pub fn flags_of_version_1_0(class: ResourceClass) -> u32 {
        names::DESCRIPTORS_VOLATILE | if class == ResourceClass::Sampler { 0 } else { names::DATA_VOLATILE }
    }

    pub fn registers(&self) -> Registers {
        let upper =
            if self.count == ALL_ONES { u32::MAX } else { self.register.saturating_add(self.count.saturating_sub(1)) };
        Registers { class: self.class, space: self.space, lower: self.register, upper }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StaticSampler {
    pub filter: u32,
    /// The address modes in u, v and w.
    pub address: [u32; 3],
    pub lod_bias: f32,
    pub max_anisotropy: u32,
    pub comparison: u32,
    pub border_color: u32,
    pub min_lod: f32,
    pub max_lod: f32,
    pub register: u32,
    pub space: u32,
    pub visibility: u32,
    /// Stored from version 1.2.
    pub flags: u32,
}

impl StaticSampler {
    /// Takes the fields in the order that both metadata and containers have, with floats as their bits.
    pub fn from_words(words: [u32; 13], flags: u32) -> Self {
        let [filter, u, v, w, bias, max_anisotropy, comparison, border_color, min, max, register, space, visibility] =
            words;
        let [lod_bias, min_lod, max_lod] = [bias, min, max].map(f32::from_bits);
        let address = [u, v, w];
        Self {
            filter,
            address,
            lod_bias,
            max_anisotropy,
            comparison,
            border_color,
            min_lod,
            max_lod,
            register,
            space,
            visibility,
            flags,
        }
    }

    pub fn words(&self) -> [u32; 13] {
        let Self { filter, address: [u, v, w], max_anisotropy, comparison, border_color, register, space, .. } = *self;
        let [bias, min, max] = [self.lod_bias, self.min_lod, self.max_lod].map(f32::to_bits);
        [filter, u, v, w, bias, max_anisotropy, comparison, border_color, min, max, register, space, self.visibility]
    }
}

/// A run of registers. `upper` is the last of them, and `u32::MAX` if the run is unbounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Registers {
    pub class: ResourceClass,
    pub space: u32,
    pub lower: u32,
    pub upper: u32,
}

impl Registers {
    pub fn of(class: ResourceClass, binding: Binding) -> Self {
        Self { class, space: binding.space, lower: binding.lower_bound, upper: binding.upper_bound() }
    }

    pub fn single(class: ResourceClass, space: u32, register: u32) -> Self {
        Self { class, space, lower: register, upper: register }
    }
}

/// As in HLSL: `u0`, `t2–t5, space1` or `t3 and up`.
impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.class.register_letter();
        write!(f, "{letter}{}", self.lower)?;
        match self.upper {
            upper if upper == self.lower => {}
            u32::MAX => f.write_str(" and up")?,
            upper => write!(f, "–{letter}{upper}")?,
        }
        if self.space == 0 { Ok(()) } else { write!(f, ", space{}", self.space) }
    }
}

/// An element of a root signature. Whoever read the signature knows its source line or its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Version,
    Flags,
    Parameter(usize),
    /// A table's parameter, and the range within it.
    Range(usize, usize),
    Sampler(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version => f.write_str("the version"),
            Self::Flags => f.write_str("the root flags"),
            Self::Parameter(index) => write!(f, "parameter {index}"),
            Self::Range(parameter, range) => write!(f, "parameter {parameter}, range {range}"),
            Self::Sampler(index) => write!(f, "static sampler {index}"),
        }
    }
}

/// Something wrong with a root signature.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub place: Place,
    pub message: String,
}

#[derive(Clone, Debug)]
struct Definition {
    signature: RootSignature,
    spans: FxHashMap<Place, Span>,
}

impl Definition {
    fn span(&self, place: Place) -> Span {
        self.spans.get(&place).copied().unwrap_or_default()
    }

    fn error(&self, fault: Fault) -> Diagnostic {
        Diagnostic::error(fault.message).at(self.span(fault.place))
    }

    fn refusal(&self, Fault { place, message }: Fault) -> Diagnostic {
        Diagnostic::warning(format!("this root signature is not valid: {message}")).at(self.span(place))
    }
}

/// The root signatures of a module's entry points.
#[derive(Clone, Debug, Default)]
pub struct RootSignatures {
    definitions: FxHashMap<FuncId, Definition>,
}

impl RootSignatures {
    pub fn of(&self, function: FuncId) -> Option<&RootSignature> {
        self.definitions.get(&function).map(|definition| &definition.signature)
    }
}
