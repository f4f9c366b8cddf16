//! What belongs to one stage of the graphics pipeline, and what only debuggers of old had.

use dixel_dxil::ops::DxilOp;
use dixel_ir::Intrinsic::DxDiscard;

use crate::builtins::pattern::*;
use crate::emit::builtins::{rays, tessellation};
use crate::types::ObjectKind::{LineStream, PointStream, TriangleStream};
use crate::types::Scalar::{Float, Int};

const STREAMS: Kinds = Kinds::of(&[PointStream, LineStream, TriangleStream]);
const FLOAT1: Pattern = vector(Float, 1);

rows! {
    /// Discards the pixel if any component is below zero.
    clip(x: each(Float)) -> VOID
        => |c| c.intrinsic(DxDiscard, c.result, &[c.arg(0).less(0).reduce(&|any, lane| any | lane)]);
    /// How many samples each pixel of the render target has.
    GetRenderTargetSampleCount() -> UINT => |c| c.flat_op(DxilOp::RenderTargetGetSampleCount);
    /// Where a sample of the render target lies in its pixel, from the centre.
    GetRenderTargetSamplePosition(sample: INT) -> FLOAT2 => |c| c.flat_op(DxilOp::RenderTargetGetSamplePosition);
    /// Interpolates an input at one of the pixel's samples.
    EvaluateAttributeAtSample(input: T, sample: UINT) -> T where NUMBERS by Signature;
    /// Interpolates an input at the middle of the part of the pixel that is covered.
    EvaluateAttributeCentroid(input: T) -> T where NUMBERS by Signature;
    /// Interpolates an input at an offset from the pixel's centre, in sixteenths of a pixel.
    EvaluateAttributeSnapped(input: T, offset: vector(Int, 2)) -> T where NUMBERS by Signature;
    /// The value that a nointerpolation input has at one vertex of the triangle.
    GetAttributeAtVertex(input: T, vertex: UINT) -> T where NUMBERS by Signature;

    /// Adds a vertex to the stream.
    Append[STREAMS](vertex: ELEMENT) -> VOID by Signature;
    /// Ends the strip, so that the next vertex starts another.
    RestartStrip[STREAMS]() -> VOID by Signature;

    /// Says how many vertices and primitives the group puts out.
    SetMeshOutputCounts(vertices: UINT, primitives: UINT) -> VOID => |c| c.flat_op(DxilOp::SetMeshOutputCounts);
    /// Starts a grid of mesh shader groups, each of which gets the payload.
    DispatchMesh(x: UINT, y: UINT, z: UINT, payload: place(STRUCT)) -> VOID
        by Places(|e, c| rays::with_struct(e, c, DxilOp::DispatchMesh));

    /// Clamps and rounds the two factors of an isoline patch, as its partitioning asks.
    ProcessIsolineTessFactors(detail: FLOAT1, density: FLOAT1, rounded_detail: out(FLOAT1),
        rounded_density: out(FLOAT1)) -> VOID => tessellation::isoline;
    /// Rounds a triangle's edge factors, and makes the inside one from their mean, greatest or least.
    ProcessTriTessFactorsAvg | ProcessTriTessFactorsMax | ProcessTriTessFactorsMin(edges: FLOAT3, scale: FLOAT1,
        rounded_edges: out(FLOAT3), rounded_inside: out(FLOAT1), inside: out(FLOAT1)) -> VOID => tessellation::patch;
    /// Rounds a quad's edge factors, and makes both inside ones from their mean, greatest or least.
    ProcessQuadTessFactorsAvg | ProcessQuadTessFactorsMax | ProcessQuadTessFactorsMin(edges: FLOAT4, scale: FLOAT1,
        rounded_edges: out(FLOAT4), rounded_inside: out(FLOAT2), inside: out(FLOAT2)) -> VOID => tessellation::patch;
    /// Rounds a quad's edge factors, and makes each inside one from the mean, greatest or least of two edges.
    Process2DQuadTessFactorsAvg | Process2DQuadTessFactorsMax | Process2DQuadTessFactorsMin(edges: FLOAT4,
        scale: FLOAT2, rounded_edges: out(FLOAT4), rounded_inside: out(FLOAT2), inside: out(FLOAT2)) -> VOID
        => tessellation::patch;

    /// Talks to a debugger, which DXIL cannot.
    abort | source_mark() -> VOID by Refused("DXIL has no debugger to talk to");
    /// Prints a message, which DXIL cannot.
    printf(format: ANYTHING; a: ANYTHING, b: ANYTHING, c: ANYTHING, d: ANYTHING, e: ANYTHING, f: ANYTHING,
        g: ANYTHING, h: ANYTHING) -> VOID by Refused("DXIL has nowhere to print to");
}
