//! The table of types.

use rustc_hash::FxHashMap;

use super::Text;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(pub u32);

impl TypeId {
    /// Stands for `void` where an instruction has no result, so that the table need not hold it.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    Half,
    Float,
    Double,
    Label,
    Metadata,
    Integer(u32),
    Pointer {
        pointee: TypeId,
        space: u32,
    },
    Array(u64, TypeId),
    Vector(u32, TypeId),
    /// With a name, even an empty one, a struct differs from every other.
    Struct {
        name: Option<Text>,
        packed: bool,
        fields: Box<[TypeId]>,
    },
    Opaque(Text),
    Function {
        result: TypeId,
        parameters: Box<[TypeId]>,
        variadic: bool,
    },
}

impl Type {
    /// The type of an aggregate's or a vector's element.
    pub fn element(&self, index: u64) -> Option<TypeId> {
        match self {
            Self::Array(_, element) | Self::Vector(_, element) => Some(*element),
            Self::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    pub fn element_count(&self) -> Option<u64> {
        match self {
            Self::Array(count, _) => Some(*count),
            Self::Vector(count, _) => Some((*count).into()),
            Self::Struct { fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The name of a type that is known by its name rather than by its parts.
    pub fn identity(&self) -> Option<Text> {
        match *self {
            Self::Struct { name, .. } => name,
            Self::Opaque(name) => Some(name),
            _ => None,
        }
    }

    /// The types that this one is made of.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = TypeId> + '_ {
        let (first, rest): (_, &[TypeId]) = match self {
            Self::Pointer { pointee: only, .. } | Self::Array(_, only) | Self::Vector(_, only) => (Some(*only), &[]),
            Self::Struct { fields, .. } => (None, fields),
            Self::Function { result, parameters, .. } => (Some(*result), parameters),
            _ => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }
}

#[derive(Default)]
pub struct Types {
    pub list: Vec<Type>,
    ids: FxHashMap<Type, TypeId>,
}

impl Types {
    /// Appends a type, even if the table has its like.
    pub fn push(&mut self, ty: Type) -> TypeId {
        let id = TypeId(self.list.len() as u32);
        self.ids.entry(ty.clone()).or_insert(id);
        self.list.push(ty);
        id
    }

    pub fn intern(&mut self, ty: Type) -> TypeId {
        self.ids.get(&ty).copied().unwrap_or_else(|| self.push(ty))
    }

    pub fn pointer(&mut self, pointee: TypeId, space: u32) -> TypeId {
        self.intern(Type::Pointer { pointee, space })
    }

    /// What a pointer points to, and in which address space.
    pub fn target(&self, pointer: TypeId) -> Option<(TypeId, u32)> {
        if let Type::Pointer { pointee, space } = self[pointer] { Some((pointee, space)) } else { None }
    }

    pub fn parameters(&self, signature: TypeId) -> &[TypeId] {
        if let Type::Function { parameters, .. } = &self[signature] { parameters } else { &[] }
    }

    /// A vector's element type, or the type itself.
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        if let Type::Vector(_, element) = self[ty] { element } else { ty }
    }

    /// Whether it is an array of bytes.
    pub fn is_string(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array(_, element) if self[element] == Type::Integer(8))
    }

    pub fn is_float(&self, ty: TypeId) -> bool {
        matches!(self[self.scalar(ty)], Type::Half | Type::Float | Type::Double)
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        self.list.get(id.0 as usize).unwrap_or(&Type::Void)
    }
}
