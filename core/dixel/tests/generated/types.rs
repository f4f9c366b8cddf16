//! Types, their layout and their constants, worked out here so that the generator shares no logic with the compiler.

use std::fmt;

use crate::random::Random;

#[derive(Clone, PartialEq)]
pub enum Type {
    Int(u32),
    Float(u32),
    Vector(u32, Box<Type>),
    Array(u32, Box<Type>),
    Struct(Vec<Type>),
}

pub const BOOL: Type = Type::Int(1);
pub const WORD: Type = Type::Int(32);
pub const FLOAT: Type = Type::Float(32);

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(f, "i{bits}"),
            Self::Float(16) => f.write_str("half"),
            Self::Float(32) => f.write_str("float"),
            Self::Float(_) => f.write_str("double"),
            Self::Vector(count, element) => write!(f, "<{count} x {element}>"),
            Self::Array(count, element) => write!(f, "[{count} x {element}]"),
            Self::Struct(fields) => write!(f, "{{ {} }}", comma_separated(fields)),
        }
    }
}

pub fn comma_separated<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl Type {
    pub fn vector(self, count: u32) -> Self {
        Self::Vector(count, Box::new(self))
    }

    pub fn array(self, count: u32) -> Self {
        Self::Array(count, Box::new(self))
    }

    pub fn elements(&self) -> Vec<Type> {
        match self {
            Self::Int(_) | Self::Float(_) => Vec::new(),
            Self::Vector(count, element) | Self::Array(count, element) => vec![(**element).clone(); *count as usize],
            Self::Struct(fields) => fields.clone(),
        }
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct(_))
    }

    pub fn scalar(&self) -> &Type {
        if let Self::Vector(_, element) = self { element } else { self }
    }

    /// `scalar`, in a vector if this is one.
    pub fn with_scalar(&self, scalar: Type) -> Type {
        if let Self::Vector(count, _) = self { scalar.vector(*count) } else { scalar }
    }

    /// The bits of all its scalars.
    pub fn bits(&self) -> u32 {
        match self {
            Self::Int(bits) | Self::Float(bits) => *bits,
            _ => self.elements().iter().map(Self::bits).sum(),
        }
    }

    /// Whether any bytes are a valid value of each of its scalars.
    pub fn has_whole_bytes(&self) -> bool {
        match self {
            Self::Int(bits) | Self::Float(bits) => matches!(bits, 8 | 16 | 32 | 64),
            _ => self.elements().iter().all(Self::has_whole_bytes),
        }
    }

    /// The same number in each lane.
    pub fn splat(&self, number: i128) -> String {
        match self {
            Self::Vector(_, element) => format!("splat ({element} {})", element.splat(number)),
            Self::Float(_) => format!("{number}.0"),
            _ => (number << (128 - self.bits()) >> (128 - self.bits())).to_string(),
        }
    }

    pub fn constant(&self, random: &Random) -> String {
        let elements = || comma_separated(self.elements().iter().map(|ty| format!("{ty} {}", ty.constant(random))));
        match self {
            Self::Int(bits) => {
                let (any, lowest) = (i128::from(random.bits()) << 64 | i128::from(random.bits()), -1 << (bits - 1));
                self.splat(random.pick(&[0, 1, -1, lowest, !lowest, 1 << random.below(*bits), any % 20, any, any]))
            }
            Self::Float(_) => format!("{:.2}", (f64::from(random.below(200)) - 100.0) / 4.0),
            _ if random.one_in(8) => "zeroinitializer".into(),
            Self::Vector(..) => format!("<{}>", elements()),
            Self::Array(..) => format!("[{}]", elements()),
            Self::Struct(_) => format!("{{ {} }}", elements()),
        }
    }
}

/// One of the data layouts that clang has had for DXIL.
#[derive(Clone, Copy)]
pub struct Layout {
    /// Whether a vector is aligned as its elements are, rather than to its whole size.
    pub packs_vectors: bool,
}

impl Layout {
    pub fn text(self) -> String {
        let vectors = if self.packs_vectors { "-ve" } else { "" };
        format!("e-m:e{vectors}-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64")
    }

    pub fn align(self, ty: &Type) -> u32 {
        match ty {
            Type::Int(1) => 4,
            Type::Int(bits) | Type::Float(bits) => bits.div_ceil(8).next_power_of_two().min(8),
            Type::Vector(..) if !self.packs_vectors => ty.bits().div_ceil(8).next_power_of_two(),
            _ => ty.elements().iter().map(|element| self.align(element)).max().unwrap_or(1),
        }
    }

    pub fn size(self, ty: &Type) -> u32 {
        let end = match ty.elements().last() {
            Some(last) if ty.is_aggregate() => self.offset(ty, ty.elements().len() - 1) + self.size(last),
            _ => ty.bits().div_ceil(8),
        };
        end.next_multiple_of(self.align(ty))
    }

    pub fn offset(self, ty: &Type, index: usize) -> u32 {
        let elements = ty.elements();
        let end = elements[..index].iter().fold(0, |end: u32, ty| end.next_multiple_of(self.align(ty)) + self.size(ty));
        end.next_multiple_of(self.align(&elements[index]))
    }

    /// Whether every byte of the type holds data, so that it can be read as any other.
    pub fn is_dense(self, ty: &Type) -> bool {
        ty.has_whole_bytes() && ty.bits() == self.size(ty) * 8
    }
}
