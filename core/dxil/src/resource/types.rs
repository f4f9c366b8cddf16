//! What a `target("dx.*")` type says about a resource.

use dixel_ir::{InstId, Module, TypeId, Types};

use super::{ElementType, FeedbackKind, ResourceClass, ResourceKind, SamplerKind};

/// String attributes of a call that makes a handle, for what a declaration says and HLSL's types do not tell apart.
pub mod creation_attribute {
    pub const GLOBALLY_COHERENT: &str = "dx.globallycoherent";
    /// The name of an [`ElementType`](super::ElementType), such as `unorm_f32`.
    pub const ELEMENT: &str = "dx.element";
    /// Makes a typed buffer of four words a `tbuffer`.
    pub const TEXTURE_BUFFER: &str = "dx.tbuffer";
}

/// A field that does not apply to the kind is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResourceType {
    pub class: ResourceClass,
    pub kind: ResourceKind,
    pub cbuffer_size: u32,
    pub sampler: SamplerKind,
    pub is_rov: bool,
    pub is_globally_coherent: bool,
    /// The bytes from one element of a structured buffer to the next.
    pub stride: u32,
    pub align_log2: u32,
    pub feedback: FeedbackKind,
    /// The type and number of a typed buffer's or a texture's components.
    pub element: ElementType,
    pub components: u32,
    pub sample_count: u32,
}

/// `target("dx.Layout", T, size, offsets...)`: a struct and where its fields lie in a constant buffer.
#[derive(Clone, Copy)]
pub struct LayoutType<'t> {
    pub wrapped: TypeId,
    pub size: u32,
    pub offsets: &'t [u32],
}

impl<'t> LayoutType<'t> {
    pub fn of(types: &'t Types, ty: TypeId) -> Option<Self> {
        let target = types.as_target(ty).filter(|target| &*target.name == "dx.Layout")?;
        let (&size, offsets) = target.ints.split_first()?;
        Some(Self { wrapped: *target.types.first()?, size, offsets })
    }
}

/// The type of a buffer's or a texture's elements, or of a constant buffer's contents.
pub fn contained_type(types: &Types, handle: TypeId) -> Option<TypeId> {
    types.as_target(handle)?.types.first().copied()
}

impl ResourceType {
    pub fn new(class: ResourceClass, kind: ResourceKind) -> Self {
        Self {
            class,
            kind,
            cbuffer_size: 0,
            sampler: SamplerKind::Default,
            is_rov: false,
            is_globally_coherent: false,
            stride: 0,
            align_log2: 0,
            feedback: FeedbackKind::MinMip,
            element: ElementType::Invalid,
            components: 0,
            sample_count: 0,
        }
    }

    /// `None` unless `handle` is a well-formed handle type.
    pub fn of(types: &Types, handle: TypeId) -> Option<Self> {
        let target = types.as_target(handle)?;
        let contained = target.types.first().copied();
        let int = |index: usize| target.ints.get(index).copied().unwrap_or(0);
        let class = if int(0) == 0 { ResourceClass::Srv } else { ResourceClass::Uav };
        let (is_rov, is_signed) = (class == ResourceClass::Uav && int(1) != 0, int(2) != 0);
        let kind = |index, accepts: fn(ResourceKind) -> bool| {
            ResourceKind::from_number(int(index)).filter(|&kind| accepts(kind))
        };
        let typed = |kind| Self::typed(types, class, kind, contained?, is_signed);
        Some(match &*target.name {
            "dx.RawBuffer" => Self { is_rov, ..Self::raw(types, class, contained?)? },
            "dx.TypedBuffer" => Self { is_rov, ..typed(ResourceKind::TypedBuffer)? },
            "dx.Texture" => Self { is_rov, ..typed(kind(3, ResourceKind::is_texture)?)? },
            "dx.MSTexture" => Self { sample_count: int(1), ..typed(kind(3, ResourceKind::is_multisampled)?)? },
            "dx.FeedbackTexture" => Self {
                feedback: FeedbackKind::from_number(int(0))?,
                ..Self::new(ResourceClass::Uav, kind(1, ResourceKind::is_feedback)?)
            },
            "dx.CBuffer" => Self::cbuffer(types, contained?)?,
            "dx.Sampler" => Self {
                sampler: SamplerKind::from_number(int(0))?,
                ..Self::new(ResourceClass::Sampler, ResourceKind::Sampler)
            },
            "dx.RTAccelerationStructure" => Self::new(ResourceClass::Srv, ResourceKind::AccelerationStructure),
            _ => return None,
        })
    }

    /// The type of the handle that `call` makes, with what its [attributes](creation_attribute) add.
    pub fn made_by(module: &Module, call: InstId) -> Option<Self> {
        let mut ty = Self::of(&module.types, module[call].ty)?;
        let attribute = |key| module.attributes.string(module.call_info(call)?.attributes, key);
        ty.is_globally_coherent = ty.is_uav() && attribute(creation_attribute::GLOBALLY_COHERENT).is_some();
        if let Some(name) = attribute(creation_attribute::ELEMENT).filter(|_| ty.kind.is_typed()) {
            ty.element = ElementType::ALL.iter().copied().find(|element| element.name() == name)?;
        }
        if attribute(creation_attribute::TEXTURE_BUFFER).is_some() && ty.kind == ResourceKind::TypedBuffer {
            ty.kind = ResourceKind::TBuffer;
        }
        Some(ty)
    }

    fn raw(types: &Types, class: ResourceClass, contained: TypeId) -> Option<Self> {
        if matches!(contained, TypeId::VOID | TypeId::I8) {
            return Some(Self::new(class, ResourceKind::RawBuffer));
        }
        Some(Self {
            stride: types.alloc_size(contained).try_into().ok()?,
            align_log2: types.as_struct(contained).map_or(0, |_| types.abi_align(contained).trailing_zeros()),
            ..Self::new(class, ResourceKind::StructuredBuffer)
        })
    }

    fn typed(types: &Types, class: ResourceClass, kind: ResourceKind, contained: TypeId, signed: bool) -> Option<Self> {
        let element = ElementType::of(types.scalar(contained), signed);
        let components = types.lanes(contained).unwrap_or(1);
        (element != ElementType::Invalid && components <= 4).then_some(Self {
            element,
            components,
            ..Self::new(class, kind)
        })
    }

    fn cbuffer(types: &Types, contained: TypeId) -> Option<Self> {
        let cbuffer_size = match LayoutType::of(types, contained) {
            Some(layout) => layout.size,
            None => types.alloc_size(contained).try_into().ok()?,
        };
        Some(Self { cbuffer_size, ..Self::new(ResourceClass::CBuffer, ResourceKind::CBuffer) })
    }

    pub fn is_uav(&self) -> bool {
        self.class == ResourceClass::Uav
    }

    /// Reads the words that [`ResourceType::annotation`] makes.
    pub fn from_annotation([basics, details]: [u32; 2]) -> Option<Self> {
        let (kind, bit) = (ResourceKind::from_number(basics & 0xff)?, |index: u32| basics >> index & 1 == 1);
        let class = match kind {
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ if bit(12) => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        let mut ty = Self {
            is_rov: bit(13),
            is_globally_coherent: bit(14),
            align_log2: basics >> 8 & 0xf,
            ..Self::new(class, kind)
        };
        match kind {
            ResourceKind::StructuredBuffer => ty.stride = details,
            ResourceKind::CBuffer => ty.cbuffer_size = details,
            ResourceKind::Sampler if bit(15) => ty.sampler = SamplerKind::Comparison,
            _ if kind.is_feedback() => ty.feedback = FeedbackKind::from_number(details)?,
            _ if kind.is_typed() => {
                ty.element = ElementType::from_number(details & 0xff)?;
                (ty.components, ty.sample_count) = (details >> 8 & 0xff, details >> 16 & 0xff);
            }
            _ => {}
        }
        Some(ty)
    }

    /// The two words that `dx.op.annotateHandle` takes.
    pub fn annotation(&self, has_counter: bool) -> [u32; 2] {
        let counts_or_compares = self.is_uav() && has_counter || self.sampler == SamplerKind::Comparison;
        let basics = self.kind.number()
            | (self.align_log2 & 0xf) << 8
            | u32::from(self.is_uav()) << 12
            | u32::from(self.is_rov) << 13
            | u32::from(self.is_globally_coherent) << 14
            | u32::from(counts_or_compares) << 15;
        let details = match self.kind {
            ResourceKind::StructuredBuffer => self.stride,
            ResourceKind::CBuffer => self.cbuffer_size,
            ResourceKind::TBuffer => 0,
            kind if kind.is_feedback() => self.feedback.number(),
            _ => self.element.number() | self.components << 8 | (self.sample_count & 0xff) << 16,
        };
        [basics, details]
    }
}

impl ElementType {
    pub fn is_float(self) -> bool {
        (Self::F16..=Self::UNormF64).contains(&self)
    }

    /// The type of a component in IR.
    pub fn scalar(self) -> TypeId {
        match self {
            Self::I1 => TypeId::I1,
            Self::I16 | Self::U16 => TypeId::I16,
            Self::I64 | Self::U64 => TypeId::I64,
            Self::F16 | Self::SNormF16 | Self::UNormF16 => TypeId::HALF,
            Self::F32 | Self::SNormF32 | Self::UNormF32 => TypeId::FLOAT,
            Self::F64 | Self::SNormF64 | Self::UNormF64 => TypeId::DOUBLE,
            _ => TypeId::I32,
        }
    }

    pub fn of(scalar: TypeId, signed: bool) -> Self {
        match (scalar, signed) {
            (TypeId::I16, true) => Self::I16,
            (TypeId::I16, false) => Self::U16,
            (TypeId::I32, true) => Self::I32,
            (TypeId::I32, false) => Self::U32,
            (TypeId::I64, true) => Self::I64,
            (TypeId::I64, false) => Self::U64,
            (TypeId::HALF, _) => Self::F16,
            (TypeId::FLOAT, _) => Self::F32,
            (TypeId::DOUBLE, _) => Self::F64,
            _ => Self::Invalid,
        }
    }
}
