//! The methods of textures and typed buffers.

use dixel_dxil::ops::DxilOp;

use crate::builtins::pattern::Size::{Axes, Coordinates, Fixed};
use crate::builtins::pattern::*;
use crate::emit::builtins::{sampling, texels};
use crate::types::ObjectKind::*;
use crate::types::Scalar::{Float, Int};

const PLANES: Kinds = Kinds::of(&[Texture2D, Texture2DArray]);
const GATHERED: Kinds = PLANES.and(CUBES);
const COMPARED: Kinds = GATHERED.and(Kinds::of(&[Texture1D, Texture1DArray]));
/// Those with mip levels.
const SAMPLED: Kinds = COMPARED.and(Kinds::of(&[Texture3D]));
const WRITABLE_MULTISAMPLED: Kinds = Kinds::of(&[RwTexture2DMs, RwTexture2DMsArray]);
const MULTISAMPLED: Kinds = WRITABLE_MULTISAMPLED.and(Kinds::of(&[Texture2DMs, Texture2DMsArray]));
const WRITABLE: Kinds = Kinds::of(&[RwTexture1D, RwTexture1DArray, RwTexture2D, RwTexture2DArray, RwTexture3D])
    .and(Kinds::of(&[RovTexture1D, RovTexture1DArray, RovTexture2D, RovTexture2DArray, RovTexture3D]));
const TYPED_BUFFERS: Kinds = Kinds::of(&[Buffer, RwBuffer, RovBuffer]);
const FEEDBACK: Kinds = Kinds::of(&[FeedbackTexture2D, FeedbackTexture2DArray]);
pub const TYPED_UAVS: Kinds = WRITABLE.and(WRITABLE_MULTISAMPLED).and(Kinds::of(&[RwBuffer, RovBuffer]));

const SAMPLER: Pattern = object(&[Sampler]);
const COMPARER: Pattern = object(&[ComparisonSampler]);
const ANY_SAMPLER: Pattern = object(&[Sampler, ComparisonSampler]);
const PAIRED: Pattern = Pattern::new(Class::Paired);
const POINT: Pattern = numeric(Lane::Fixed(Float), Form::Vector(Coordinates(0)));
const DIRECTION: Pattern = numeric(Lane::Fixed(Float), Form::Vector(Axes));
const TEXEL: Pattern = numeric(Lane::Fixed(Int), Form::Vector(Coordinates(0)));
const TEXEL_AND_LEVEL: Pattern = numeric(Lane::Fixed(Int), Form::Vector(Coordinates(1)));
const OFFSET: Pattern = numeric(Lane::Fixed(Int), Form::Vector(Axes)).unless(CUBES);
const CORNERS: Pattern = numeric(Lane::OfObject, Form::Vector(Fixed(4)));
const SIZE: Pattern = out(UINT);
const HEIGHT: Pattern = SIZE.unless(LINES);
const DEPTH: Pattern = SIZE.on(VOLUMES);
const SLICES: Pattern = SIZE.on(LAYERED);

rows! {
    /// Filters the texture at a point, with the mip level chosen from the quad's derivatives.
    Sample[SAMPLED](sampler: SAMPLER, coord: POINT; offset: OFFSET, clamp: FLOAT, status: STATUS) -> ELEMENT
        => |c| sampling::sample(c, DxilOp::Sample);
    /// Filters the texture at a point, with a bias added to the mip level.
    SampleBias[SAMPLED](sampler: SAMPLER, coord: POINT, bias: FLOAT; offset: OFFSET, clamp: FLOAT, status: STATUS)
        -> ELEMENT => |c| sampling::sample(c, DxilOp::SampleBias);
    /// Filters the texture at a point of a given mip level.
    SampleLevel[SAMPLED](sampler: SAMPLER, coord: POINT, lod: FLOAT; offset: OFFSET, status: STATUS) -> ELEMENT
        => |c| sampling::sample(c, DxilOp::SampleLevel);
    /// Filters the texture at a point, with the mip level chosen from given gradients.
    SampleGrad[SAMPLED](sampler: SAMPLER, coord: POINT, ddx: DIRECTION, ddy: DIRECTION; offset: OFFSET, clamp: FLOAT,
        status: STATUS) -> ELEMENT => |c| sampling::sample(c, DxilOp::SampleGrad);
    /// Compares the texels around a point with a value, and filters the outcomes.
    SampleCmp[COMPARED](sampler: COMPARER, coord: POINT, compareValue: FLOAT; offset: OFFSET, clamp: FLOAT,
        status: STATUS) -> FLOAT => |c| sampling::sample(c, DxilOp::SampleCmp);
    /// Compares and filters, with a bias added to the mip level.
    SampleCmpBias[COMPARED](sampler: COMPARER, coord: POINT, compareValue: FLOAT, bias: FLOAT; offset: OFFSET,
        clamp: FLOAT, status: STATUS) -> FLOAT => |c| sampling::sample(c, DxilOp::SampleCmpBias);
    /// Compares and filters, with the mip level chosen from given gradients.
    SampleCmpGrad[COMPARED](sampler: COMPARER, coord: POINT, compareValue: FLOAT, ddx: DIRECTION, ddy: DIRECTION;
        offset: OFFSET, clamp: FLOAT, status: STATUS) -> FLOAT => |c| sampling::sample(c, DxilOp::SampleCmpGrad);
    /// Compares and filters in a given mip level.
    SampleCmpLevel[COMPARED](sampler: COMPARER, coord: POINT, compareValue: FLOAT, lod: FLOAT; offset: OFFSET,
        status: STATUS) -> FLOAT => |c| sampling::sample(c, DxilOp::SampleCmpLevel);
    /// Compares and filters in the largest mip level.
    SampleCmpLevelZero[COMPARED](sampler: COMPARER, coord: POINT, compareValue: FLOAT; offset: OFFSET, status: STATUS)
        -> FLOAT => |c| sampling::sample(c, DxilOp::SampleCmpLevelZero);
    /// The mip level that Sample would use.
    CalculateLevelOfDetail[SAMPLED](sampler: ANY_SAMPLER, coord: DIRECTION) -> FLOAT
        => |c| c.call(dixel_ir::Intrinsic::DxResourceCalculateLod);
    /// The mip level that Sample would use if every level existed.
    CalculateLevelOfDetailUnclamped[SAMPLED](sampler: ANY_SAMPLER, coord: DIRECTION) -> FLOAT
        => |c| c.call(dixel_ir::Intrinsic::DxResourceCalculateLodUnclamped);

    /// One channel, red unless the name says another, of the four texels that a bilinear filter would blend.
    Gather | GatherRed | GatherGreen | GatherBlue | GatherAlpha[GATHERED](sampler: SAMPLER, coord: POINT;
        offset: OFFSET, status: STATUS) -> CORNERS => |c| sampling::sample(c, DxilOp::TextureGather);
    /// Gathers with an offset of its own for each of the four texels.
    GatherRed | GatherGreen | GatherBlue | GatherAlpha[PLANES](sampler: SAMPLER, coord: POINT, offset1: OFFSET,
        offset2: OFFSET, offset3: OFFSET, offset4: OFFSET; status: STATUS) -> CORNERS
        => |c| sampling::gather_apart(c, DxilOp::TextureGather);
    /// Compares one channel, red unless the name says another, of four neighbouring texels with a value.
    GatherCmp | GatherCmpRed | GatherCmpGreen | GatherCmpBlue | GatherCmpAlpha[GATHERED](sampler: COMPARER,
        coord: POINT, compareValue: FLOAT; offset: OFFSET, status: STATUS) -> CORNERS
        => |c| sampling::sample(c, DxilOp::TextureGatherCmp);
    /// Gathers and compares with an offset of its own for each of the four texels.
    GatherCmpRed | GatherCmpGreen | GatherCmpBlue | GatherCmpAlpha[PLANES](sampler: COMPARER, coord: POINT,
        compareValue: FLOAT, offset1: OFFSET, offset2: OFFSET, offset3: OFFSET, offset4: OFFSET; status: STATUS)
        -> CORNERS => |c| sampling::gather_apart(c, DxilOp::TextureGatherCmp);
    /// The bits of four neighbouring texels, with no conversion of their format.
    GatherRaw[PLANES](sampler: SAMPLER, coord: POINT; offset: OFFSET, status: STATUS) -> CORNERS
        => |c| sampling::sample(c, DxilOp::TextureGatherRaw);

    /// Records which part of a texture Sample would read.
    WriteSamplerFeedback[FEEDBACK](texture: PAIRED, sampler: SAMPLER, coord: POINT; clamp: FLOAT) -> VOID
        => |c| sampling::record(c, DxilOp::WriteSamplerFeedback);
    /// Records which part of a texture SampleBias would read.
    WriteSamplerFeedbackBias[FEEDBACK](texture: PAIRED, sampler: SAMPLER, coord: POINT, bias: FLOAT; clamp: FLOAT)
        -> VOID => |c| sampling::record(c, DxilOp::WriteSamplerFeedbackBias);
    /// Records which part of a texture SampleGrad would read.
    WriteSamplerFeedbackGrad[FEEDBACK](texture: PAIRED, sampler: SAMPLER, coord: POINT, ddx: DIRECTION,
        ddy: DIRECTION; clamp: FLOAT) -> VOID => |c| sampling::record(c, DxilOp::WriteSamplerFeedbackGrad);
    /// Records which part of a texture SampleLevel would read.
    WriteSamplerFeedbackLevel[FEEDBACK](texture: PAIRED, sampler: SAMPLER, coord: POINT, lod: FLOAT) -> VOID
        => |c| sampling::record(c, DxilOp::WriteSamplerFeedbackLevel);

    /// Reads one element without filtering. In a texture with mip levels, the last coordinate is the level.
    Load[SAMPLED.without(CUBES)](location: TEXEL_AND_LEVEL; offset: OFFSET, status: STATUS) -> ELEMENT
        by Places(texels::load);
    /// Reads one sample of a texel.
    Load[MULTISAMPLED](location: TEXEL, sample: INT; offset: OFFSET.unless(WRITABLE_MULTISAMPLED), status: STATUS)
        -> ELEMENT by Places(texels::load);
    /// Reads one texel.
    Load[WRITABLE](location: TEXEL; status: STATUS) -> ELEMENT by Places(texels::load);
    /// Reads one element.
    Load[TYPED_BUFFERS](location: vector(Int, 1); status: STATUS) -> ELEMENT by Places(texels::load);
    /// Whether all that was read by the access that gave this status was mapped to memory.
    CheckAccessFullyMapped(status: ONLY_UINT) -> BOOL => |c| c.arg(0).unsigned(1);

    /// Writes the size of a resource: of a texture, that of its largest mip level or of the one that is named.
    GetDimensions[SAMPLED.and(WRITABLE).and(MULTISAMPLED)](width: SIZE, height: HEIGHT, depth: DEPTH, slices: SLICES,
        samples: SIZE.on(MULTISAMPLED)) -> VOID => texels::dimensions;
    /// Writes the size of one mip level, and how many levels there are.
    GetDimensions[SAMPLED](level: UINT, width: SIZE, height: HEIGHT, depth: DEPTH, slices: SLICES, levels: SIZE)
        -> VOID => texels::dimensions;
    /// Writes how many elements there are.
    GetDimensions[TYPED_BUFFERS](count: out(ONLY_UINT)) -> VOID => texels::dimensions;
    /// Where a sample lies in its pixel, from the centre.
    GetSamplePosition[MULTISAMPLED](sample: INT) -> FLOAT2 => |c| c.flat_op(DxilOp::Texture2DMSGetSamplePosition);

    /// Samples in the manner of Direct3D 9, which DXIL cannot.
    tex1D | tex1Dbias | tex1Dgrad | tex1Dlod | tex1Dproj | tex2D | tex2Dbias | tex2Dgrad | tex2Dlod | tex2Dproj | tex3D
        | tex3Dbias | tex3Dgrad | tex3Dlod | tex3Dproj | texCUBE | texCUBEbias | texCUBEgrad | texCUBElod
        | texCUBEproj(sampler: SAMPLER, coord: ANYTHING; ddx: ANYTHING, ddy: ANYTHING) -> FLOAT4
        by Refused("it is from Direct3D 9; call a texture's Sample method");
}
