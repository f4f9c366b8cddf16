//! HLSL's types, interned.

use std::ops::Index;

use dixel_ir::{Arena, Id, Span, define_id, keyword_enum};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::modifiers::Modifiers;
use crate::tree::{Attribute, Semantic};

define_id!(TypeId);
define_id!(StructId);
define_id!(EnumId);

keyword_enum!(
    /// With `-enable-16bit-types`, `half` and the minimum-precision names mean the true 16-bit types.
    Scalar {
        Bool = "bool",
        /// The literal types do not outlive the checker.
        LiteralInt = "literal int",
        Min16Int = "min16int", Min16Uint = "min16uint", Int16 = "int16_t", Uint16 = "uint16_t",
        Int = "int", Uint = "uint", Int64 = "int64_t", Uint64 = "uint64_t",
        PackedInt8 = "int8_t4_packed", PackedUint8 = "uint8_t4_packed",
        LiteralFloat = "literal float",
        Min16Float = "min16float", Float16 = "float16_t",
        /// A type of its own that is as wide as `float`.
        Half = "half",
        Float = "float", Double = "double",
    }
);

impl Scalar {
    pub fn is_float(self) -> bool {
        self >= Self::LiteralFloat
    }

    pub fn is_integer(self) -> bool {
        self != Self::Bool && !self.is_float()
    }

    /// Whether it is a signed integer.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::LiteralInt | Self::Min16Int | Self::Int16 | Self::Int | Self::Int64)
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Self::LiteralInt | Self::LiteralFloat)
    }

    pub fn is_minimum_precision(self) -> bool {
        matches!(self, Self::Min16Int | Self::Min16Uint | Self::Min16Float)
    }

    /// The width of a value, which may be less than it takes in memory.
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool => 1,
            Self::Min16Int | Self::Min16Uint | Self::Int16 | Self::Uint16 | Self::Min16Float | Self::Float16 => 16,
            Self::Int | Self::Uint | Self::PackedInt8 | Self::PackedUint8 | Self::Half | Self::Float => 32,
            Self::LiteralInt | Self::Int64 | Self::Uint64 | Self::LiteralFloat | Self::Double => 64,
        }
    }

    /// The scalar in which two meet. Integers are not promoted, and `uint` wins over `int` of any width.
    pub fn combine(self, other: Self) -> Self {
        use Scalar::*;
        let (a, b) = (self, other);
        let yields = |scalar: Scalar| scalar == Bool || scalar.is_literal();
        let (bits, is_minimum) = (a.bits().max(b.bits()), a.is_minimum_precision() && b.is_minimum_precision());
        match (a.min(b), a.max(b)) {
            _ if a == b => a,
            (Bool, other) => other.concrete(),
            (LiteralInt, other) => other,
            (integer, float) if !integer.is_float() && float.is_float() => float.concrete(),
            // Of two floats, the later is the wider.
            (first, second) if yields(first) || second.is_float() => second,
            _ => match (bits, a.is_signed() && b.is_signed()) {
                (16, true) if is_minimum => Min16Int,
                (16, false) if is_minimum => Min16Uint,
                (16, true) => Int16,
                (16, false) => Uint16,
                (32, true) => Int,
                (32, false) => Uint,
                (_, true) => Int64,
                (_, false) => Uint64,
            },
        }
    }

    /// What a literal type becomes where nothing else decides.
    pub fn concrete(self) -> Self {
        match self {
            Self::LiteralInt => Self::Int,
            Self::LiteralFloat => Self::Float,
            other => other,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum MatrixOrder {
    #[default]
    ColumnMajor,
    RowMajor,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Shape {
    Scalar,
    Vector(u8),
    /// Rows, then columns. The order tells only how it lies in a buffer or a signature.
    Matrix(u8, u8, MatrixOrder),
}

impl Shape {
    pub fn matrix(rows: u8, columns: u8) -> Self {
        Self::Matrix(rows, columns, MatrixOrder::default())
    }

    /// The same shape, with this order if it is a matrix.
    pub fn in_order(self, order: MatrixOrder) -> Self {
        if let Self::Matrix(rows, columns, _) = self { Self::Matrix(rows, columns, order) } else { self }
    }

    pub fn lanes(self) -> u8 {
        match self {
            Self::Scalar => 1,
            Self::Vector(lanes) => lanes,
            Self::Matrix(rows, columns, _) => rows * columns,
        }
    }
}

keyword_enum!(ObjectKind {
    Buffer = "Buffer", RwBuffer = "RWBuffer", RovBuffer = "RasterizerOrderedBuffer",
    Texture1D = "Texture1D", Texture1DArray = "Texture1DArray", Texture2D = "Texture2D",
    Texture2DArray = "Texture2DArray", Texture3D = "Texture3D", TextureCube = "TextureCube",
    TextureCubeArray = "TextureCubeArray", Texture2DMs = "Texture2DMS", Texture2DMsArray = "Texture2DMSArray",
    RwTexture1D = "RWTexture1D", RwTexture1DArray = "RWTexture1DArray", RwTexture2D = "RWTexture2D",
    RwTexture2DArray = "RWTexture2DArray", RwTexture3D = "RWTexture3D", RwTexture2DMs = "RWTexture2DMS",
    RwTexture2DMsArray = "RWTexture2DMSArray",
    RovTexture1D = "RasterizerOrderedTexture1D", RovTexture1DArray = "RasterizerOrderedTexture1DArray",
    RovTexture2D = "RasterizerOrderedTexture2D", RovTexture2DArray = "RasterizerOrderedTexture2DArray",
    RovTexture3D = "RasterizerOrderedTexture3D",
    StructuredBuffer = "StructuredBuffer", RwStructuredBuffer = "RWStructuredBuffer",
    RovStructuredBuffer = "RasterizerOrderedStructuredBuffer", AppendStructuredBuffer = "AppendStructuredBuffer",
    ConsumeStructuredBuffer = "ConsumeStructuredBuffer",
    ByteAddressBuffer = "ByteAddressBuffer", RwByteAddressBuffer = "RWByteAddressBuffer",
    RovByteAddressBuffer = "RasterizerOrderedByteAddressBuffer",
    ConstantBuffer = "ConstantBuffer", TextureBuffer = "TextureBuffer",
    FeedbackTexture2D = "FeedbackTexture2D", FeedbackTexture2DArray = "FeedbackTexture2DArray",
    Sampler = "SamplerState", ComparisonSampler = "SamplerComparisonState",
    AccelerationStructure = "RaytracingAccelerationStructure",
    InputPatch = "InputPatch", OutputPatch = "OutputPatch",
    PointStream = "PointStream", LineStream = "LineStream", TriangleStream = "TriangleStream",
    RayQuery = "RayQuery",
    StateObjectConfig = "StateObjectConfig", GlobalRootSignature = "GlobalRootSignature",
    LocalRootSignature = "LocalRootSignature", ExportsAssociation = "SubobjectToExportsAssociation",
    ShaderConfig = "RaytracingShaderConfig", PipelineConfig = "RaytracingPipelineConfig",
    PipelineConfig1 = "RaytracingPipelineConfig1", TriangleHitGroup = "TriangleHitGroup",
    ProceduralHitGroup = "ProceduralPrimitiveHitGroup",
});

impl ObjectKind {
    /// Whether it is reached through a handle.
    pub fn is_resource(self) -> bool {
        self <= Self::AccelerationStructure
    }

    /// Whether it is a buffer or texture of formatted elements.
    pub fn is_typed(self) -> bool {
        self <= Self::RovTexture3D
    }

    pub fn is_structured(self) -> bool {
        (Self::StructuredBuffer..=Self::ConsumeStructuredBuffer).contains(&self)
    }

    pub fn is_sampler(self) -> bool {
        matches!(self, Self::Sampler | Self::ComparisonSampler)
    }

    pub fn is_stream(self) -> bool {
        (Self::PointStream..=Self::TriangleStream).contains(&self)
    }

    pub fn is_subobject(self) -> bool {
        self >= Self::StateObjectConfig
    }

    pub fn is_uav(self) -> bool {
        ["RW", "Rasterizer", "Append", "Consume", "Feedback"].iter().any(|start| self.name().starts_with(start))
    }

    /// How many numbers find an element through a subscript, the array slice included.
    pub fn coordinates(self) -> Option<u8> {
        use ObjectKind::*;
        match self {
            Buffer | RwBuffer | RovBuffer | Texture1D | RwTexture1D | RovTexture1D => Some(1),
            StructuredBuffer | RwStructuredBuffer | RovStructuredBuffer | InputPatch | OutputPatch => Some(1),
            Texture1DArray | RwTexture1DArray | RovTexture1DArray => Some(2),
            Texture2D | RwTexture2D | RovTexture2D | Texture2DMs | RwTexture2DMs => Some(2),
            Texture2DArray | RwTexture2DArray | RovTexture2DArray | Texture2DMsArray | RwTexture2DMsArray => Some(3),
            Texture3D | RwTexture3D | RovTexture3D => Some(3),
            _ => None,
        }
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMs | Self::Texture2DMsArray | Self::RwTexture2DMs | Self::RwTexture2DMsArray)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Object {
    pub kind: ObjectKind,
    /// [`TypeId::VOID`] if the kind has none.
    pub element: TypeId,
    /// The sample count, a patch's size, a ray query's flags, or a feedback texture's type.
    pub number: u32,
    /// `SNORM`, `UNORM` and `GLOBALLYCOHERENT`.
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Type {
    /// The type of what was reported as wrong. It converts to and from anything in silence.
    Error,
    Void,
    String,
    Numeric(Scalar, Shape),
    /// Only an array of resources has no length.
    Array(TypeId, Option<u32>),
    Struct(StructId),
    Enum(EnumId),
    Object(Object),
}

#[derive(Clone, Debug, Default)]
pub struct Struct {
    /// With its template arguments, and without its namespaces.
    pub name: String,
    /// The namespaces and structs around it, outermost first.
    pub scopes: Vec<String>,
    /// The base, if any, is the first.
    pub fields: Vec<Field>,
    pub attributes: Vec<Attribute>,
    /// Those of the template that it is an instance of.
    pub arguments: Vec<TemplateValue>,
    pub is_class: bool,
    pub is_complete: bool,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TemplateValue {
    /// Canonical.
    Type(TypeId),
    Integer(i64),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub ty: TypeId,
    pub is_base: bool,
    pub bit_width: Option<u32>,
    /// Whether its type is written as `min16float` or one of its kin, but stands for another.
    pub is_promoted: bool,
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    /// In a ray payload: four bits each for the caller, closest hit, miss and any hit, of which 1 reads and 2 writes.
    pub payload_access: u16,
    pub span: Span,
}

impl Field {
    pub fn new(name: &str, ty: TypeId) -> Self {
        let (modifiers, span) = (Modifiers::empty(), Span::NONE);
        Self {
            name: name.to_owned(),
            ty,
            is_base: false,
            bit_width: None,
            is_promoted: false,
            modifiers,
            semantic: None,
            payload_access: 0,
            span,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub name: String,
    pub scopes: Vec<String>,
    pub underlying: Scalar,
    pub is_scoped: bool,
}

impl TypeId {
    pub const ERROR: Self = Self::at(0);
    pub const VOID: Self = Self::at(1);
    pub const STRING: Self = Self::at(2);
    pub const BOOL: Self = Self::of(Scalar::Bool);
    pub const INT: Self = Self::of(Scalar::Int);
    pub const UINT: Self = Self::of(Scalar::Uint);
    pub const FLOAT: Self = Self::of(Scalar::Float);

    pub const fn of(scalar: Scalar) -> Self {
        Self::at(3 + scalar as u32)
    }
}

#[derive(Clone)]
pub struct Types {
    interned: IndexSet<Type, FxBuildHasher>,
    canonical: Vec<TypeId>,
    pub structs: Arena<StructId, Struct>,
    pub enums: Arena<EnumId, Enum>,
    /// The struct `RayDesc`.
    pub ray_description: TypeId,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            interned: IndexSet::default(),
            canonical: Vec::new(),
            structs: Arena::default(),
            enums: Arena::default(),
            ray_description: TypeId::ERROR,
        };
        let scalars = Scalar::ALL.iter().map(|&scalar| Type::Numeric(scalar, Shape::Scalar));
        for ty in [Type::Error, Type::Void, Type::String].into_iter().chain(scalars) {
            types.intern(ty);
        }
        let point = types.vector(Scalar::Float, 3);
        let fields = [("Origin", point), ("TMin", TypeId::FLOAT), ("Direction", point), ("TMax", TypeId::FLOAT)];
        types.ray_description = types.plain_struct("RayDesc", &fields);
        types
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.interned[id.index()]
    }
}

/// Making types.
impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        let (index, is_new) = self.interned.insert_full(ty);
        let id = TypeId::from_index(index);
        if is_new {
            self.canonical.push(id);
            self.canonical[index] = self.intern(match ty {
                Type::Numeric(scalar, Shape::Matrix(rows, columns, _)) => {
                    Type::Numeric(scalar, Shape::matrix(rows, columns))
                }
                Type::Array(element, length) => Type::Array(self.canonical(element), length),
                Type::Object(object) => Type::Object(Object {
                    element: self.canonical(object.element),
                    modifiers: Modifiers::empty(),
                    ..object
                }),
                other => other,
            });
        }
        id
    }

    pub fn numeric(&mut self, scalar: Scalar, shape: Shape) -> TypeId {
        self.intern(Type::Numeric(scalar, shape))
    }

    pub fn vector(&mut self, scalar: Scalar, lanes: u8) -> TypeId {
        self.numeric(scalar, Shape::Vector(lanes))
    }

    /// A scalar for one lane, and a vector for more.
    pub fn lanes(&mut self, scalar: Scalar, lanes: u8) -> TypeId {
        if lanes == 1 { TypeId::of(scalar) } else { self.vector(scalar, lanes) }
    }

    pub fn plain_struct(&mut self, name: &str, fields: &[(&str, TypeId)]) -> TypeId {
        let fields = fields.iter().map(|&(name, ty)| Field::new(name, ty)).collect();
        let id = self.structs.push(Struct { name: name.to_owned(), fields, is_complete: true, ..Struct::default() });
        self.intern(Type::Struct(id))
    }
}

/// Asking about types.
impl Types {
    /// The type without what does not tell types apart: the order of matrices, and the modifiers of objects.
    pub fn canonical(&self, ty: TypeId) -> TypeId {
        self.canonical[ty.index()]
    }

    pub fn same(&self, a: TypeId, b: TypeId) -> bool {
        self.canonical(a) == self.canonical(b)
    }

    /// The scalar and shape of a number, vector or matrix. An enum counts as its underlying scalar.
    pub fn as_numeric(&self, ty: TypeId) -> Option<(Scalar, Shape)> {
        match self[ty] {
            Type::Numeric(scalar, shape) => Some((scalar, shape)),
            Type::Enum(id) => Some((self.enums[id].underlying, Shape::Scalar)),
            _ => None,
        }
    }

    pub fn scalar(&self, ty: TypeId) -> Option<Scalar> {
        self.as_numeric(ty).map(|(scalar, _)| scalar)
    }

    pub fn as_object(&self, ty: TypeId) -> Option<Object> {
        if let Type::Object(object) = self[ty] { Some(object) } else { None }
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<&Struct> {
        if let Type::Struct(id) = self[ty] { Some(&self.structs[id]) } else { None }
    }

    /// The type inside all dimensions of an array.
    pub fn innermost(&self, mut ty: TypeId) -> TypeId {
        while let Type::Array(element, _) = self[ty] {
            ty = element;
        }
        ty
    }

    /// The type as it is written.
    pub fn name(&self, ty: TypeId) -> String {
        match self[ty] {
            Type::Error => "<error>".into(),
            Type::Void => "void".into(),
            Type::String => "string".into(),
            Type::Numeric(scalar, Shape::Scalar) => scalar.name().into(),
            Type::Numeric(scalar, Shape::Vector(lanes)) => format!("{}{lanes}", scalar.name()),
            Type::Numeric(scalar, Shape::Matrix(rows, columns, _)) => format!("{}{rows}x{columns}", scalar.name()),
            Type::Array(..) => {
                let (mut name, mut rest) = (self.name(self.innermost(ty)), ty);
                while let Type::Array(element, length) = self[rest] {
                    name += &length.map_or("[]".into(), |length| format!("[{length}]"));
                    rest = element;
                }
                name
            }
            Type::Struct(id) => self.structs[id].name.clone(),
            Type::Enum(id) => self.enums[id].name.clone(),
            Type::Object(Object { kind, element, number, .. }) => match (element, number) {
                (TypeId::VOID, 0) => kind.name().into(),
                (TypeId::VOID, _) => format!("{}<{number}>", kind.name()),
                (_, 0) => format!("{}<{}>", kind.name(), self.name(element)),
                _ => format!("{}<{}, {number}>", kind.name(), self.name(element)),
            },
        }
    }
}
