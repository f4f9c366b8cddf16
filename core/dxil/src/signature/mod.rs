//! Signatures: the values that enter and leave a stage, each with its semantic and its register.

mod access;
mod check;
pub(crate) mod declared;
mod dependencies;
pub mod evaluation;
mod pack;
mod semantic;

use std::ops::{Index, IndexMut};

use dixel_ir::Span;

pub use self::access::{Access, note_usage};
pub use self::check::check;
pub use self::dependencies::{Dependencies, Table, component_count, set_words};
pub use self::pack::Packing;
pub use self::semantic::{Interpretation, SemanticKind, SigPoint, SignatureKind, split_semantic};
use crate::ElementType;

/// The registers of a signature, or of each stream of a geometry shader's. Each has four columns.
pub const REGISTERS: u32 = 32;
pub const STREAMS: u32 = 4;

numbered_enum! {
    /// How a pixel's value follows from those at the vertices.
    pub enum Interpolation {
        Undefined = 0 => "",
        Constant = 1 => "nointerpolation",
        Linear = 2 => "linear",
        Centroid = 3 => "centroid",
        NoPerspective = 4 => "noperspective",
        NoPerspectiveCentroid = 5 => "noperspective centroid",
        Sample = 6 => "sample",
        NoPerspectiveSample = 7 => "noperspective sample",
    }
}

impl Interpolation {
    /// The mode that HLSL's modifiers ask for, other than `nointerpolation`.
    pub fn linear(no_perspective: bool, centroid: bool, sample: bool) -> Self {
        match (no_perspective, sample, centroid) {
            (false, true, _) => Self::Sample,
            (false, false, true) => Self::Centroid,
            (false, false, false) => Self::Linear,
            (true, true, _) => Self::NoPerspectiveSample,
            (true, false, true) => Self::NoPerspectiveCentroid,
            (true, false, false) => Self::NoPerspective,
        }
    }

    pub fn is_per_sample(self) -> bool {
        matches!(self, Self::Sample | Self::NoPerspectiveSample)
    }

    pub fn has_perspective(self) -> bool {
        !matches!(self, Self::NoPerspective | Self::NoPerspectiveCentroid | Self::NoPerspectiveSample)
    }

    pub fn is_centroid(self) -> bool {
        matches!(self, Self::Centroid | Self::NoPerspectiveCentroid)
    }
}

/// The first register and column of an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub row: u32,
    pub column: u32,
}

/// A rectangle of components that share a semantic's name. Operations name it by its place in its signature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// The semantic without its index.
    pub name: String,
    pub kind: SemanticKind,
    pub ty: ElementType,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    pub columns: u32,
    pub interpolation: Interpolation,
    pub stream: u32,
    /// `None` before packing, and for an element that has no register.
    pub location: Option<Location>,
    /// The columns that the code reads or writes, counted from the element's first.
    pub usage_mask: u8,
    /// The columns that it reaches by a row number that is not constant.
    pub dynamic_mask: u8,
    pub span: Span,
}

impl Element {
    /// An element of stream 0 that is not packed yet, and whose interpolation is left to its type.
    pub fn new(name: &str, ty: ElementType, indices: Vec<u32>, columns: u32) -> Self {
        Self {
            name: name.to_owned(),
            kind: SemanticKind::of(name).unwrap_or(SemanticKind::Arbitrary),
            ty,
            indices,
            columns,
            interpolation: Interpolation::Undefined,
            stream: 0,
            location: None,
            usage_mask: 0,
            dynamic_mask: 0,
            span: Span::NONE,
        }
    }

    /// The name with the first index, unless that is 0.
    pub fn semantic(&self) -> String {
        match self.indices.first() {
            Some(index @ 1..) => format!("{}{index}", self.name),
            _ => self.name.clone(),
        }
    }

    pub fn rows(&self) -> u32 {
        self.indices.len() as u32
    }

    /// `None` if the element may not stand at the point.
    pub fn interpretation(&self, point: SigPoint) -> Option<Interpretation> {
        let is_per_primitive = point == SigPoint::GsVIn && self.kind == SemanticKind::PrimitiveId;
        self.kind.interpretation(if is_per_primitive { SigPoint::GsIn } else { point })
    }

    /// Fills in what the point decides: the kind and spelling of the name, the type of a `bool`, the interpolation.
    pub fn settle(&mut self, point: SigPoint) {
        if self.interpretation(point) == Some(Interpretation::Arbitrary) {
            self.kind = SemanticKind::Arbitrary;
        } else if self.kind != SemanticKind::Arbitrary {
            self.name = self.kind.name().to_owned();
        }
        if self.ty == ElementType::I1 && self.kind != SemanticKind::CullPrimitive {
            self.ty = ElementType::U32;
        }
        let is_shadow = self.kind == SemanticKind::PrimitiveId && point == SigPoint::GsVIn;
        // DXC takes `snorm` and `unorm` for no floats here.
        let is_float = matches!(self.ty, ElementType::F16 | ElementType::F32 | ElementType::F64);
        let mode = match self.interpolation {
            _ if !point.is_interpolated() || is_shadow => Interpolation::Undefined,
            Interpolation::Undefined if is_float && point != SigPoint::MsPOut => Interpolation::Linear,
            Interpolation::Undefined => Interpolation::Constant,
            given => given,
        };
        self.interpolation = match self.kind {
            SemanticKind::Position if mode != Interpolation::Constant => {
                Interpolation::linear(true, mode.is_centroid(), mode.is_per_sample())
            }
            _ => mode,
        };
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signatures {
    pub inputs: Vec<Element>,
    pub outputs: Vec<Element>,
    /// A hull or domain shader's patch constants, or a mesh shader's primitives.
    pub patch: Vec<Element>,
}

impl Signatures {
    pub fn is_empty(&self) -> bool {
        SignatureKind::ALL.iter().all(|&kind| self[kind].is_empty())
    }
}

impl Index<SignatureKind> for Signatures {
    type Output = Vec<Element>;

    fn index(&self, kind: SignatureKind) -> &Vec<Element> {
        match kind {
            SignatureKind::Input => &self.inputs,
            SignatureKind::Output => &self.outputs,
            SignatureKind::Patch => &self.patch,
        }
    }
}

impl IndexMut<SignatureKind> for Signatures {
    fn index_mut(&mut self, kind: SignatureKind) -> &mut Vec<Element> {
        match kind {
            SignatureKind::Input => &mut self.inputs,
            SignatureKind::Output => &mut self.outputs,
            SignatureKind::Patch => &mut self.patch,
        }
    }
}
