//! The types in a row, which are patterns until a call's arguments fill them in.

use super::Passing;
use crate::types::ObjectKind::{self, *};
use crate::types::Scalar;

/// A set of kinds of object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kinds(u64);

impl Kinds {
    pub const NONE: Self = Self(0);
    const ALL: Self = Self(u64::MAX);

    pub const fn of(kinds: &[ObjectKind]) -> Self {
        match kinds {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32).and(Self::of(rest)),
        }
    }

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn contains(self, kind: ObjectKind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = ObjectKind> {
        ObjectKind::ALL.iter().copied().filter(move |&kind| self.contains(kind))
    }
}

pub const LINES: Kinds =
    Kinds::of(&[Texture1D, Texture1DArray, RwTexture1D, RwTexture1DArray, RovTexture1D, RovTexture1DArray]);
pub const VOLUMES: Kinds = Kinds::of(&[Texture3D, RwTexture3D, RovTexture3D]);
pub const CUBES: Kinds = Kinds::of(&[TextureCube, TextureCubeArray]);
pub const LAYERED: Kinds = Kinds::of(&[Texture1DArray, RwTexture1DArray, RovTexture1DArray, TextureCubeArray])
    .and(Kinds::of(&[Texture2DArray, RwTexture2DArray, RovTexture2DArray, FeedbackTexture2DArray]))
    .and(Kinds::of(&[Texture2DMsArray, RwTexture2DMsArray]));

/// The axes of one slice of a texture, or of the direction into a cube.
pub fn axes(kind: ObjectKind) -> u8 {
    if LINES.contains(kind) { 1 } else { 2 + u8::from(VOLUMES.and(CUBES).contains(kind)) }
}

/// How many numbers a texel offset has.
pub fn offset_count(kind: ObjectKind) -> u8 {
    if CUBES.contains(kind) { 0 } else { axes(kind) }
}

/// Where a number of lanes, rows or columns comes from.
#[derive(Clone, Copy)]
pub enum Size {
    Fixed(u8),
    /// One of three that are each the least among the arguments.
    Shared(usize),
    /// The object's [`axes`].
    Axes,
    /// The axes and the array slice, then so many more.
    Coordinates(u8),
}

#[derive(Clone, Copy)]
pub enum Form {
    Scalar,
    /// A scalar, vector or matrix, of one shape throughout the row.
    Any,
    Vector(Size),
    Matrix(Size, Size),
}

#[derive(Clone, Copy)]
pub enum Lane {
    /// What the arguments' scalars combine to, within the row's domain.
    Common,
    Fixed(Scalar),
    /// `uint`, for which only another unsigned type may stand.
    Unsigned,
    /// The scalar of the object's elements.
    OfObject,
}

#[derive(Clone, Copy)]
pub enum Class {
    Void,
    Numeric(Lane, Form),
    Object(Kinds),
    /// The texture that a feedback texture is paired with.
    Paired,
    /// The object's element.
    Element,
    /// The template's argument, or else the type of the value or `uint`.
    Template,
    Struct,
    RayDescription,
    Anything,
}

#[derive(Clone, Copy)]
pub struct Pattern {
    pub class: Class,
    pub passing: Passing,
    /// A method lacks the parameter on other objects.
    only_on: Kinds,
}

impl Pattern {
    pub const fn new(class: Class) -> Self {
        Self { class, passing: Passing::In, only_on: Kinds::ALL }
    }

    pub const fn on(self, only_on: Kinds) -> Self {
        Self { only_on, ..self }
    }

    pub const fn unless(self, kinds: Kinds) -> Self {
        self.on(Kinds::ALL.without(kinds))
    }

    pub fn exists_on(self, kind: Option<ObjectKind>) -> bool {
        kind.is_none_or(|kind| self.only_on.contains(kind))
    }
}

pub const fn out(pattern: Pattern) -> Pattern {
    Pattern { passing: Passing::Out, ..pattern }
}

pub const fn inout(pattern: Pattern) -> Pattern {
    Pattern { passing: Passing::InOut, ..pattern }
}

pub const fn place(pattern: Pattern) -> Pattern {
    Pattern { passing: Passing::Reference, ..pattern }
}

pub const fn numeric(lane: Lane, form: Form) -> Pattern {
    Pattern::new(Class::Numeric(lane, form))
}

pub const fn one(scalar: Scalar) -> Pattern {
    numeric(Lane::Fixed(scalar), Form::Scalar)
}

pub const fn vector(scalar: Scalar, lanes: u8) -> Pattern {
    numeric(Lane::Fixed(scalar), Form::Vector(Size::Fixed(lanes)))
}

/// This scalar in the shape of the row's `T`.
pub const fn each(scalar: Scalar) -> Pattern {
    numeric(Lane::Fixed(scalar), Form::Any)
}

pub const fn object(kinds: &[ObjectKind]) -> Pattern {
    Pattern::new(Class::Object(Kinds::of(kinds)))
}

pub const fn common_vector(lanes: Size) -> Pattern {
    numeric(Lane::Common, Form::Vector(lanes))
}

/// The common scalar in any shape.
pub const T: Pattern = numeric(Lane::Common, Form::Any);
/// The common scalar alone.
pub const S: Pattern = numeric(Lane::Common, Form::Scalar);
/// A vector of the common scalar.
pub const V: Pattern = common_vector(Size::Shared(0));
pub const V3: Pattern = common_vector(Size::Fixed(3));
pub const V4: Pattern = common_vector(Size::Fixed(4));

pub const VOID: Pattern = Pattern::new(Class::Void);
pub const BOOL: Pattern = one(Scalar::Bool);
pub const INT: Pattern = one(Scalar::Int);
pub const UINT: Pattern = one(Scalar::Uint);
pub const FLOAT: Pattern = one(Scalar::Float);
pub const FLOAT2: Pattern = vector(Scalar::Float, 2);
pub const FLOAT3: Pattern = vector(Scalar::Float, 3);
pub const FLOAT4: Pattern = vector(Scalar::Float, 4);
pub const UINT4: Pattern = vector(Scalar::Uint, 4);
pub const ONLY_UINT: Pattern = numeric(Lane::Unsigned, Form::Scalar);
pub const STATUS: Pattern = out(ONLY_UINT);
pub const ELEMENT: Pattern = Pattern::new(Class::Element);
pub const STRUCT: Pattern = Pattern::new(Class::Struct);
pub const ANYTHING: Pattern = Pattern::new(Class::Anything);

/// A size that does not depend on the arguments.
pub fn known_size(size: Size, kind: Option<ObjectKind>) -> u8 {
    match size {
        Size::Fixed(size) => size,
        Size::Shared(_) => 1,
        Size::Axes => kind.map_or(1, axes),
        Size::Coordinates(more) => kind.map_or(1, |kind| axes(kind) + u8::from(LAYERED.contains(kind))) + more,
    }
}

pub fn paired_texture(feedback: Option<ObjectKind>) -> ObjectKind {
    if feedback.is_some_and(|kind| LAYERED.contains(kind)) { ObjectKind::Texture2DArray } else { ObjectKind::Texture2D }
}
