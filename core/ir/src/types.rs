//! Types, interned so that equal types have equal ids.

use std::ops::Index;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::data_layout::{DataLayout, Layout};
use crate::store::{Arena, Interner, define_id};

define_id!(TypeId);

impl TypeId {
    pub const VOID: Self = Self::at(0);
    pub const LABEL: Self = Self::at(1);
    pub const METADATA: Self = Self::at(2);
    pub const TOKEN: Self = Self::at(3);
    pub const HALF: Self = Self::at(4);
    pub const BFLOAT: Self = Self::at(5);
    pub const FLOAT: Self = Self::at(6);
    pub const DOUBLE: Self = Self::at(7);
    pub const I1: Self = Self::at(8);
    pub const I8: Self = Self::at(9);
    pub const I16: Self = Self::at(10);
    pub const I32: Self = Self::at(11);
    pub const I64: Self = Self::at(12);
    /// A pointer in address space 0.
    pub const PTR: Self = Self::at(13);

    pub fn is_float(self) -> bool {
        matches!(self, Self::HALF | Self::BFLOAT | Self::FLOAT | Self::DOUBLE)
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    Half,
    BFloat,
    Float,
    Double,
    Int(u32),
    /// An opaque pointer in an address space.
    Ptr(u32),
    Vector {
        element: TypeId,
        len: u32,
    },
    Array {
        element: TypeId,
        len: u64,
    },
    Struct(StructType),
    Function(FunctionType),
    Target(TargetType),
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct StructType {
    /// `None` for a literal struct; empty for one that is identified by a number, as `%0` is.
    pub name: Option<Box<str>>,
    pub fields: Box<[TypeId]>,
    pub packed: bool,
    pub opaque: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct FunctionType {
    pub result: TypeId,
    pub params: Box<[TypeId]>,
    pub variadic: bool,
}

/// `target("name", types..., ints...)`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct TargetType {
    pub name: Box<str>,
    pub types: Box<[TypeId]>,
    pub ints: Box<[u32]>,
}

impl Type {
    /// The types that this one is written in terms of.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest): (Option<TypeId>, &[TypeId]) = match self {
            Type::Vector { element, .. } | Type::Array { element, .. } => (Some(*element), &[]),
            Type::Struct(record) => (None, &record.fields),
            Type::Function(function) => (Some(function.result), &function.params),
            Type::Target(target) => (None, &target.types),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

#[derive(Clone, Default)]
pub(crate) struct TypeFacts {
    depth: u32,
    pub layout: OnceLock<Layout>,
}

#[derive(Clone)]
pub struct Types {
    nodes: Interner<TypeId, Type>,
    pub(crate) facts: Arena<TypeId, TypeFacts>,
    pub(crate) data_layout: DataLayout,
    by_name: FxHashMap<Box<str>, TypeId>,
    name_clashes: u32,
}

impl Default for Types {
    fn default() -> Self {
        use Type::*;
        let mut types = Self {
            nodes: Interner::default(),
            facts: Arena::default(),
            data_layout: DataLayout::default(),
            by_name: FxHashMap::default(),
            name_clashes: 0,
        };
        // In the order of `TypeId`'s constants.
        let simple = [Void, Label, Metadata, Token, Half, BFloat, Float, Double];
        for ty in simple.into_iter().chain([1, 8, 16, 32, 64].map(Int)).chain([Ptr(0)]) {
            types.intern(ty);
        }
        types
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.nodes[id]
    }
}

/// Making types.
impl Types {
    /// Interns a structural type. Identified structs come from [`Types::declare_struct`].
    pub fn intern(&mut self, ty: Type) -> TypeId {
        let id = self.nodes.intern(ty);
        if self.facts.len() < self.nodes.len() {
            self.facts.push(TypeFacts { depth: self.depth_from_parts(id), layout: OnceLock::new() });
        }
        id
    }

    pub fn int(&mut self, bits: u32) -> TypeId {
        self.intern(Type::Int(bits))
    }

    pub fn pointer(&mut self, address_space: u32) -> TypeId {
        self.intern(Type::Ptr(address_space))
    }

    pub fn vector(&mut self, element: TypeId, len: u32) -> TypeId {
        self.intern(Type::Vector { element, len })
    }

    pub fn array(&mut self, element: TypeId, len: u64) -> TypeId {
        self.intern(Type::Array { element, len })
    }

    pub fn literal_struct(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        self.intern(Type::Struct(StructType { name: None, fields: fields.into(), packed, opaque: false }))
    }

    pub fn function(&mut self, result: TypeId, params: &[TypeId]) -> TypeId {
        self.intern(Type::Function(FunctionType { result, params: params.into(), variadic: false }))
    }

    /// `scalar`, or a vector of it if `shape` is a vector.
    pub fn with_scalar(&mut self, shape: TypeId, scalar: TypeId) -> TypeId {
        self.lanes(shape).map_or(scalar, |len| self.vector(scalar, len))
    }

    fn free_name(&mut self, name: &str) -> Box<str> {
        let mut unique: Box<str> = name.into();
        while self.by_name.contains_key(&unique) {
            unique = format!("{name}.{}", self.name_clashes).into();
            self.name_clashes += 1;
        }
        unique
    }

    /// Gives the struct called `old` another name. One that is taken gets a `.N` suffix.
    pub fn rename_struct(&mut self, old: &str, new: &str) {
        let (Some(id), unique) = (self.by_name.remove(old), self.free_name(new)) else { return };
        if let Type::Struct(record) = &mut self.nodes[id] {
            record.name = Some(unique.clone());
        }
        self.by_name.insert(unique, id);
    }

    /// In no particular order.
    pub fn named_structs(&self) -> impl Iterator<Item = (&str, TypeId)> {
        self.by_name.iter().map(|(name, &id)| (&**name, id))
    }

    /// A new opaque identified struct. A name that is taken gets a `.N` suffix.
    pub fn declare_struct(&mut self, name: &str) -> TypeId {
        let unique = self.free_name(name);
        let record = StructType { name: Some(unique.clone()), fields: Box::default(), packed: false, opaque: true };
        let id = self.nodes.push(Type::Struct(record));
        self.facts.push(TypeFacts::default());
        if !name.is_empty() {
            self.by_name.insert(unique, id);
        }
        id
    }

    /// Gives an identified struct its fields. If other types were built on it, call [`Types::settle`] afterwards.
    pub fn define_struct(&mut self, id: TypeId, fields: &[TypeId], packed: bool) {
        if let Type::Struct(record @ StructType { name: Some(_), .. }) = &mut self.nodes[id] {
            *record = StructType { name: record.name.take(), fields: fields.into(), packed, opaque: false };
            self.facts[id] = TypeFacts { depth: self.depth_from_parts(id), layout: OnceLock::new() };
        }
    }

    /// The struct called `name`, which is defined with `fields` if there is none yet.
    pub fn named_struct(&mut self, name: &str, fields: &[TypeId]) -> TypeId {
        self.struct_named(name).unwrap_or_else(|| {
            let id = self.declare_struct(name);
            self.define_struct(id, fields, false);
            id
        })
    }

    /// Recomputes depths and layouts after structs were defined out of order.
    ///
    /// Fails with a type that contains itself or nests more than `limit` deep.
    pub fn settle(&mut self, limit: u32) -> Result<(), TypeId> {
        self.facts.items_mut().fill_with(TypeFacts::default);
        // Depths only grow, so each round settles one more level.
        loop {
            let mut changed = false;
            for id in self.nodes.ids() {
                let depth = self.depth_from_parts(id);
                if depth > limit {
                    return Err(id);
                }
                changed |= std::mem::replace(&mut self.facts[id].depth, depth) != depth;
            }
            if !changed {
                return Ok(());
            }
        }
    }

    fn depth_from_parts(&self, id: TypeId) -> u32 {
        self[id].parts().map(|part| self.facts[part].depth + 1).max().unwrap_or(0)
    }
}

/// Asking about types.
impl Types {
    pub fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        self.nodes.ids()
    }

    /// How deeply the type nests; 0 for a scalar.
    pub fn depth(&self, id: TypeId) -> u32 {
        self.facts[id].depth
    }

    pub fn struct_named(&self, name: &str) -> Option<TypeId> {
        self.by_name.get(name).copied()
    }

    /// A vector's element type; any other type itself.
    #[inline]
    pub fn scalar(&self, id: TypeId) -> TypeId {
        match self[id] {
            Type::Vector { element, .. } => element,
            _ => id,
        }
    }

    #[inline]
    pub fn lanes(&self, id: TypeId) -> Option<u32> {
        match self[id] {
            Type::Vector { len, .. } => Some(len),
            _ => None,
        }
    }

    #[inline]
    pub fn int_bits(&self, id: TypeId) -> Option<u32> {
        match self[id] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// The width of an integer or floating-point type.
    pub fn scalar_bits(&self, id: TypeId) -> Option<u32> {
        match self[id] {
            Type::Int(bits) => Some(bits),
            Type::Half | Type::BFloat => Some(16),
            Type::Float => Some(32),
            Type::Double => Some(64),
            _ => None,
        }
    }

    pub fn address_space(&self, id: TypeId) -> Option<u32> {
        match self[id] {
            Type::Ptr(space) => Some(space),
            _ => None,
        }
    }

    pub fn is_int(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Int(_))
    }

    pub fn is_pointer(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Ptr(_))
    }

    pub fn is_vector(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Vector { .. })
    }

    /// Whether it is an array or a struct.
    pub fn is_aggregate(&self, id: TypeId) -> bool {
        matches!(self[id], Type::Array { .. } | Type::Struct(_))
    }

    pub fn as_struct(&self, id: TypeId) -> Option<&StructType> {
        match &self[id] {
            Type::Struct(record) => Some(record),
            _ => None,
        }
    }

    pub fn as_function(&self, id: TypeId) -> Option<&FunctionType> {
        match &self[id] {
            Type::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn as_target(&self, id: TypeId) -> Option<&TargetType> {
        match &self[id] {
            Type::Target(target) => Some(target),
            _ => None,
        }
    }

    /// How many elements a vector, array or struct has.
    pub fn element_count(&self, id: TypeId) -> Option<u64> {
        match &self[id] {
            Type::Vector { len, .. } => Some(u64::from(*len)),
            Type::Array { len, .. } => Some(*len),
            Type::Struct(record) => Some(record.fields.len() as u64),
            _ => None,
        }
    }

    /// The type of a struct's field, or of any element of a vector or array.
    pub fn element(&self, id: TypeId, index: u64) -> Option<TypeId> {
        match &self[id] {
            Type::Vector { element, .. } | Type::Array { element, .. } => Some(*element),
            Type::Struct(record) => record.fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }
}
