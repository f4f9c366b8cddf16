//! The enumerations that describe a resource.

numbered_enum! {
    /// Which registers a resource takes: `t`, `u`, `b` or `s`.
    pub enum ResourceClass {
        Srv = 0 => "SRV",
        Uav = 1 => "UAV",
        CBuffer = 2 => "CBuffer",
        Sampler = 3 => "Sampler",
    }
}

impl ResourceClass {
    /// The letter in HLSL's `register(u0)`.
    pub fn register_letter(self) -> char {
        match self {
            Self::Srv => 't',
            Self::Uav => 'u',
            Self::CBuffer => 'b',
            Self::Sampler => 's',
        }
    }
}

numbered_enum! {
    /// A resource's shape.
    pub enum ResourceKind {
        Texture1D = 1 => "Texture1D",
        Texture2D = 2 => "Texture2D",
        Texture2DMS = 3 => "Texture2DMS",
        Texture3D = 4 => "Texture3D",
        TextureCube = 5 => "TextureCube",
        Texture1DArray = 6 => "Texture1DArray",
        Texture2DArray = 7 => "Texture2DArray",
        Texture2DMSArray = 8 => "Texture2DMSArray",
        TextureCubeArray = 9 => "TextureCubeArray",
        TypedBuffer = 10 => "Buffer",
        RawBuffer = 11 => "RawBuffer",
        StructuredBuffer = 12 => "StructuredBuffer",
        CBuffer = 13 => "CBuffer",
        Sampler = 14 => "Sampler",
        TBuffer = 15 => "TBuffer",
        AccelerationStructure = 16 => "RTAccelerationStructure",
        FeedbackTexture2D = 17 => "FeedbackTexture2D",
        FeedbackTexture2DArray = 18 => "FeedbackTexture2DArray",
    }
}

impl ResourceKind {
    /// Whether this is a texture with texels, which a feedback texture is not.
    pub fn is_texture(self) -> bool {
        self < Self::TypedBuffer
    }

    /// Whether elements have a format: textures and typed buffers.
    pub fn is_typed(self) -> bool {
        self <= Self::TypedBuffer
    }

    pub fn is_raw_or_structured(self) -> bool {
        matches!(self, Self::RawBuffer | Self::StructuredBuffer)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    pub fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }

    /// How many coordinates name an element, counting the array slice.
    pub fn coordinate_count(self) -> u32 {
        match self {
            Self::TextureCubeArray => 4,
            Self::Texture3D | Self::TextureCube | Self::Texture2DArray | Self::Texture2DMSArray => 3,
            Self::FeedbackTexture2DArray => 3,
            Self::Texture2D | Self::Texture2DMS | Self::Texture1DArray | Self::FeedbackTexture2D => 2,
            _ => 1,
        }
    }

    /// How many texel offsets a sample or a load takes.
    pub fn offset_count(self) -> u32 {
        match self {
            Self::Texture1D | Self::Texture1DArray => 1,
            Self::Texture2D | Self::Texture2DArray | Self::Texture2DMS | Self::Texture2DMSArray => 2,
            Self::Texture3D => 3,
            _ => 0,
        }
    }
}

numbered_enum! {
    /// The type of each component of a typed buffer's or a texture's elements.
    pub enum ElementType {
        Invalid = 0 => "<invalid>",
        I1 = 1 => "i1",
        I16 = 2 => "i16",
        U16 = 3 => "u16",
        I32 = 4 => "i32",
        U32 = 5 => "u32",
        I64 = 6 => "i64",
        U64 = 7 => "u64",
        F16 = 8 => "f16",
        F32 = 9 => "f32",
        F64 = 10 => "f64",
        SNormF16 = 11 => "snorm_f16",
        UNormF16 = 12 => "unorm_f16",
        SNormF32 = 13 => "snorm_f32",
        UNormF32 = 14 => "unorm_f32",
        SNormF64 = 15 => "snorm_f64",
        UNormF64 = 16 => "unorm_f64",
        PackedS8x32 = 17 => "p32i8",
        PackedU8x32 = 18 => "p32u8",
    }
}

numbered_enum! {
    pub enum SamplerKind {
        Default = 0 => "Default",
        Comparison = 1 => "Comparison",
        Mono = 2 => "Mono",
    }
}

numbered_enum! {
    /// What a feedback texture records.
    pub enum FeedbackKind {
        MinMip = 0 => "MinMip",
        MipRegionUsed = 1 => "MipRegionUsed",
    }
}
