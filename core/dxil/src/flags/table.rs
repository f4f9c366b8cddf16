//! Shader flags (in the entry's metadata) and feature flags (in the SFI0 part): their bits and names.

bitflags::bitflags! {
    /// The flags in an entry's metadata. Those that Dixel sets have constants; [`FLAGS`] lists all.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ShaderFlags: u64 {
        const DISABLE_OPTIMIZATIONS = 1 << 0;
        const DISABLE_MATH_REFACTORING = 1 << 1;
        const DOUBLES = 1 << 2;
        const EARLY_DEPTH_STENCIL = 1 << 3;
        const RAW_AND_STRUCTURED_BUFFERS = 1 << 4;
        const LOW_PRECISION_PRESENT = 1 << 5;
        const DOUBLE_EXTENSIONS = 1 << 6;
        const SHADER_EXTENSIONS = 1 << 7;
        const ALL_RESOURCES_BOUND = 1 << 8;
        const ARRAY_INDEX_FROM_ANY_STAGE = 1 << 9;
        const INNER_COVERAGE = 1 << 10;
        const STENCIL_REF = 1 << 11;
        const TILED_RESOURCES = 1 << 12;
        const TYPED_UAV_LOAD_ADDITIONAL_FORMATS = 1 << 13;
        const MANY_UAVS = 1 << 15;
        const UAVS_AT_EVERY_STAGE = 1 << 16;
        const ROVS = 1 << 18;
        const WAVE_OPS = 1 << 19;
        const INT64_OPS = 1 << 20;
        const VIEW_ID = 1 << 21;
        const BARYCENTRICS = 1 << 22;
        const NATIVE_LOW_PRECISION_MODE = 1 << 23;
        const SHADING_RATE = 1 << 24;
        const RAYTRACING_TIER_1_1 = 1 << 25;
        const SAMPLER_FEEDBACK = 1 << 26;
        const ATOMIC_INT64_ON_TYPED_RESOURCE = 1 << 27;
        const ATOMIC_INT64_ON_GROUP_SHARED = 1 << 28;
        const DERIVATIVES_IN_MESH_AND_AMPLIFICATION = 1 << 29;
        const RESOURCE_HEAP_INDEXING = 1 << 30;
        const SAMPLER_HEAP_INDEXING = 1 << 31;
        const ATOMIC_INT64_ON_HEAP_RESOURCE = 1 << 32;
        const RESOURCES_MAY_NOT_ALIAS = 1 << 33;
        const ADVANCED_TEXTURE_OPS = 1 << 34;
        const WRITEABLE_MSAA_TEXTURES = 1 << 35;
        const SAMPLE_CMP_GRADIENT_OR_BIAS = 1 << 37;
        const EXTENDED_COMMAND_INFO = 1 << 38;
        /// This and the next are a single function's, and are only in RDAT.
        const USES_DERIVATIVES = 1 << 39;
        const REQUIRES_GROUP = 1 << 40;
    }
}

/// A flag, which can have a bit in the metadata, in the SFI0 part, or in both.
#[derive(Debug)]
pub struct FlagInfo {
    pub shader_bit: Option<u8>,
    pub feature_bit: Option<u8>,
    pub name: &'static str,
    pub description: &'static str,
}

const fn flag(
    shader_bit: Option<u8>,
    feature_bit: Option<u8>,
    name: &'static str,
    description: &'static str,
) -> FlagInfo {
    FlagInfo { shader_bit, feature_bit, name, description }
}

const MINIMUM_PRECISION_FEATURE: u64 = 1 << 4;
const NATIVE_LOW_PRECISION_FEATURE: u64 = 1 << 18;

/// Every flag: features in the order of their bits, then those that only the metadata has.
#[rustfmt::skip]
pub const FLAGS: &[FlagInfo] = &[
    flag(Some(2), Some(0), "Doubles", "Double-precision floating point"),
    flag(Some(17), Some(1), "ComputeShadersPlusRawAndStructuredBuffers", "CS4 raw and structured buffers"),
    flag(Some(16), Some(2), "UAVsAtEveryStage", "UAVs at every shader stage"),
    flag(Some(15), Some(3), "Max64UAVs", "64 UAV slots"),
    flag(None, Some(4), "MinimumPrecision", "Minimum-precision data types"),
    flag(Some(6), Some(5), "DX11_1_DoubleExtensions", "Double-precision extensions for 11.1"),
    flag(Some(7), Some(6), "DX11_1_ShaderExtensions", "Shader extensions for 11.1"),
    flag(Some(14), Some(7), "LEVEL9ComparisonFiltering", "Comparison filtering for feature level 9"),
    flag(Some(12), Some(8), "TiledResources", "Tiled resources"),
    flag(Some(11), Some(9), "StencilRef", "PS Output Stencil Ref"),
    flag(Some(10), Some(10), "InnerCoverage", "PS Inner Coverage"),
    flag(Some(13), Some(11), "TypedUAVLoadAdditionalFormats", "Typed UAV Load Additional Formats"),
    flag(Some(18), Some(12), "ROVs", "Raster Ordered UAVs"),
    flag(Some(9), Some(13), "ViewportAndRTArrayIndexFromAnyShaderFeedingRasterizer", "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer"),
    flag(Some(19), Some(14), "WaveOps", "Wave level operations"),
    flag(Some(20), Some(15), "Int64Ops", "64-Bit integer"),
    flag(Some(21), Some(16), "ViewID", "View Instancing"),
    flag(Some(22), Some(17), "Barycentrics", "Barycentrics"),
    flag(None, Some(18), "NativeLowPrecision", "Native low-precision data types"),
    flag(Some(24), Some(19), "ShadingRate", "Shading Rate"),
    flag(Some(25), Some(20), "Raytracing_Tier_1_1", "Raytracing tier 1.1 features"),
    flag(Some(26), Some(21), "SamplerFeedback", "Sampler feedback"),
    flag(Some(27), Some(22), "AtomicInt64OnTypedResource", "64-bit Atomics on Typed Resources"),
    flag(Some(28), Some(23), "AtomicInt64OnGroupShared", "64-bit Atomics on Group Shared"),
    flag(Some(29), Some(24), "DerivativesInMeshAndAmpShaders", "Derivatives in mesh and amplification shaders"),
    flag(Some(30), Some(25), "ResourceDescriptorHeapIndexing", "Resource descriptor heap indexing"),
    flag(Some(31), Some(26), "SamplerDescriptorHeapIndexing", "Sampler descriptor heap indexing"),
    flag(Some(32), Some(28), "AtomicInt64OnHeapResource", "64-bit Atomics on Heap Resources"),
    flag(Some(34), Some(29), "AdvancedTextureOps", "Advanced Texture Ops"),
    flag(Some(35), Some(30), "WriteableMSAATextures", "Writeable MSAA Textures"),
    flag(Some(37), Some(31), "SampleCmpWithGradientOrBias", "SampleCmp with gradient or bias"),
    flag(Some(38), Some(32), "ExtendedCommandInfo", "Extended command information"),
    flag(Some(0), None, "DisableOptimizations", "Disable shader optimizations"),
    flag(Some(1), None, "DisableMathRefactoring", "Disable math refactoring"),
    flag(Some(3), None, "ForceEarlyDepthStencil", "Force early depth-stencil test"),
    flag(Some(4), None, "EnableRawAndStructuredBuffers", "Raw and structured buffers"),
    flag(Some(5), None, "LowPrecisionPresent", "Low-precision data types present"),
    flag(Some(8), None, "AllResourcesBound", "All resources bound for the duration of shader execution"),
    flag(Some(23), None, "NativeLowPrecisionMode", "Enable native low-precision data types"),
    flag(Some(33), None, "ResMayNotAlias", "Any UAV may not alias any other UAV"),
];

fn is_set(bits: u64, bit: Option<u8>) -> bool {
    bit.is_some_and(|bit| bits >> bit & 1 == 1)
}

impl ShaderFlags {
    /// The flags that are set.
    pub fn described(self) -> impl Iterator<Item = &'static FlagInfo> {
        FLAGS.iter().filter(move |flag| is_set(self.bits(), flag.shader_bit))
    }

    /// What the shader asks of a device.
    pub fn features(self) -> FeatureFlags {
        let shared = self.described().filter_map(|flag| flag.feature_bit).fold(0, |bits, bit| bits | 1 << bit);
        let precision =
            match (self.contains(Self::LOW_PRECISION_PRESENT), self.contains(Self::NATIVE_LOW_PRECISION_MODE)) {
                (false, _) => 0,
                (true, false) => MINIMUM_PRECISION_FEATURE,
                (true, true) => NATIVE_LOW_PRECISION_FEATURE,
            };
        let of_function = (self & (Self::USES_DERIVATIVES | Self::REQUIRES_GROUP)).bits() << 1;
        FeatureFlags(shared | precision | of_function)
    }
}

/// The contents of the SFI0 part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FeatureFlags(pub u64);

impl FeatureFlags {
    /// The features that are set.
    pub fn described(self) -> impl Iterator<Item = &'static FlagInfo> {
        FLAGS.iter().filter(move |flag| is_set(self.0, flag.feature_bit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn features(flags: ShaderFlags) -> Vec<&'static str> {
        flags.features().described().map(|flag| flag.name).collect()
    }

    #[test]
    fn low_precision_is_one_of_two_features() {
        let (present, native) = (ShaderFlags::LOW_PRECISION_PRESENT, ShaderFlags::NATIVE_LOW_PRECISION_MODE);
        assert_eq!(features(present), ["MinimumPrecision"]);
        assert_eq!(features(present | native | ShaderFlags::DOUBLES), ["Doubles", "NativeLowPrecision"]);
        assert!(features(native).is_empty());
    }
}
