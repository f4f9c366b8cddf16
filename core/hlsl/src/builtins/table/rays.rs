//! Ray tracing: the stages of a pipeline, and ray queries.

use dixel_dxil::ops::DxilOp::*;

use crate::builtins::pattern::Size::Fixed;
use crate::builtins::pattern::*;
use crate::emit::builtins::rays;
use crate::types::{ObjectKind, Scalar};

const QUERY: Kinds = Kinds::of(&[ObjectKind::RayQuery]);
const SCENE: Pattern = object(&[ObjectKind::AccelerationStructure]);
const RAY: Pattern = Pattern::new(Class::RayDescription);
const UINT3: Pattern = vector(Scalar::Uint, 3);
const FLOAT3X4: Pattern = numeric(Lane::Fixed(Scalar::Float), Form::Matrix(Fixed(3), Fixed(4)));
const FLOAT4X3: Pattern = numeric(Lane::Fixed(Scalar::Float), Form::Matrix(Fixed(4), Fixed(3)));

rows! {
    /// Sends a ray through a scene, and runs the shaders of what it hits or misses on the payload.
    TraceRay(scene: SCENE, flags: UINT, instance_mask: UINT, hit_group_offset: UINT, geometry_multiplier: UINT,
        miss_shader: UINT, ray: RAY, payload: inout(STRUCT)) -> VOID
        by Places(|e, c| rays::with_struct(e, c, TraceRay));
    /// Runs a callable shader from the shader table on a struct.
    CallShader(index: UINT, parameter: inout(STRUCT)) -> VOID by Places(|e, c| rays::with_struct(e, c, CallShader));
    /// Offers a hit at a distance along the ray, and tells whether it was accepted.
    ReportHit(t: FLOAT, kind: UINT, attributes: STRUCT) -> BOOL by Places(|e, c| rays::with_struct(e, c, ReportHit));
    /// Rejects this hit and ends the any-hit shader.
    IgnoreHit() -> VOID => |c| c.flat_op(IgnoreHit);
    /// Accepts this hit and ends the search for a closer one.
    AcceptHitAndEndSearch() -> VOID => |c| c.flat_op(AcceptHitAndEndSearch);

    /// This thread's place in the grid of DispatchRays.
    DispatchRaysIndex() -> UINT3 => |c| rays::read(c, DispatchRaysIndex);
    /// The size of the grid of DispatchRays.
    DispatchRaysDimensions() -> UINT3 => |c| rays::read(c, DispatchRaysDimensions);
    /// Where the ray starts, in the world's space.
    WorldRayOrigin() -> FLOAT3 => |c| rays::read(c, WorldRayOrigin);
    /// The ray's direction, in the world's space.
    WorldRayDirection() -> FLOAT3 => |c| rays::read(c, WorldRayDirection);
    /// Where the ray starts, in the instance's space.
    ObjectRayOrigin() -> FLOAT3 => |c| rays::read(c, ObjectRayOrigin);
    /// The ray's direction, in the instance's space.
    ObjectRayDirection() -> FLOAT3 => |c| rays::read(c, ObjectRayDirection);
    /// The distance along the ray before which hits do not count.
    RayTMin() -> FLOAT => |c| rays::read(c, RayTMin);
    /// The distance along the ray of the current hit, or of its end.
    RayTCurrent() -> FLOAT => |c| rays::read(c, RayTCurrent);
    /// The flags that the ray was traced with.
    RayFlags() -> UINT => |c| rays::read(c, RayFlags);
    /// The primitive's place in its geometry.
    PrimitiveIndex() -> UINT => |c| rays::read(c, PrimitiveIndex);
    /// The geometry's place in its bottom-level structure.
    GeometryIndex() -> UINT => |c| rays::read(c, GeometryIndex);
    /// The instance's place in the top-level structure.
    InstanceIndex() -> UINT => |c| rays::read(c, InstanceIndex);
    /// The number that the application gave the instance.
    InstanceID() -> UINT => |c| rays::read(c, InstanceID);
    /// Which face of a triangle was hit, or the kind that ReportHit gave.
    HitKind() -> UINT => |c| rays::read(c, HitKind);
    /// The transform from the instance's space to the world's.
    ObjectToWorld | ObjectToWorld3x4() -> FLOAT3X4 => |c| rays::read(c, ObjectToWorld);
    /// The transform from the instance's space to the world's, transposed.
    ObjectToWorld4x3() -> FLOAT4X3 => |c| rays::read(c, ObjectToWorld);
    /// The transform from the world's space to the instance's.
    WorldToObject | WorldToObject3x4() -> FLOAT3X4 => |c| rays::read(c, WorldToObject);
    /// The transform from the world's space to the instance's, transposed.
    WorldToObject4x3() -> FLOAT4X3 => |c| rays::read(c, WorldToObject);

    /// Starts a search along a ray, which Proceed carries on.
    TraceRayInline[QUERY](scene: SCENE, flags: UINT, instance_mask: UINT, ray: RAY) -> VOID
        => |c| c.flat_op(RayQuery_TraceRayInline);
    /// Searches on, and tells whether it stopped at a candidate that the shader must judge.
    Proceed[QUERY]() -> BOOL => |c| c.flat_op(RayQuery_Proceed);
    /// Ends the search.
    Abort[QUERY]() -> VOID => |c| c.flat_op(RayQuery_Abort);
    /// Accepts the candidate triangle as the closest hit so far.
    CommitNonOpaqueTriangleHit[QUERY]() -> VOID => |c| c.flat_op(RayQuery_CommitNonOpaqueTriangleHit);
    /// Accepts a hit on the candidate procedural primitive, at a distance along the ray.
    CommitProceduralPrimitiveHit[QUERY](t: FLOAT) -> VOID => |c| c.flat_op(RayQuery_CommitProceduralPrimitiveHit);
    /// The flags of the search.
    RayFlags[QUERY]() -> UINT => |c| rays::read(c, RayQuery_RayFlags);
    /// Where the ray starts, in the world's space.
    WorldRayOrigin[QUERY]() -> FLOAT3 => |c| rays::read(c, RayQuery_WorldRayOrigin);
    /// The ray's direction, in the world's space.
    WorldRayDirection[QUERY]() -> FLOAT3 => |c| rays::read(c, RayQuery_WorldRayDirection);
    /// The distance along the ray before which hits do not count.
    RayTMin[QUERY]() -> FLOAT => |c| rays::read(c, RayQuery_RayTMin);

    /// Whether the candidate is a triangle or a procedural primitive.
    CandidateType[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CandidateType);
    /// Whether the candidate procedural primitive is not opaque.
    CandidateProceduralPrimitiveNonOpaque[QUERY]() -> BOOL
        => |c| rays::read(c, RayQuery_CandidateProceduralPrimitiveNonOpaque);
    /// The distance along the ray of the candidate triangle.
    CandidateTriangleRayT[QUERY]() -> FLOAT => |c| rays::read(c, RayQuery_CandidateTriangleRayT);
    /// Whether the candidate is on the front of its triangle.
    CandidateTriangleFrontFace[QUERY]() -> BOOL => |c| rays::read(c, RayQuery_CandidateTriangleFrontFace);
    /// The weights of the triangle's second and third vertex at the candidate.
    CandidateTriangleBarycentrics[QUERY]() -> FLOAT2 => |c| rays::read(c, RayQuery_CandidateTriangleBarycentrics);
    /// The place of the candidate's primitive in its geometry.
    CandidatePrimitiveIndex[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CandidatePrimitiveIndex);
    /// The place of the candidate's geometry in its bottom-level structure.
    CandidateGeometryIndex[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CandidateGeometryIndex);
    /// The place of the candidate's instance in the top-level structure.
    CandidateInstanceIndex[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CandidateInstanceIndex);
    /// The number that the application gave the candidate's instance.
    CandidateInstanceID[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CandidateInstanceID);
    /// What the candidate's instance adds to the index of its hit group.
    CandidateInstanceContributionToHitGroupIndex[QUERY]() -> UINT
        => |c| rays::read(c, RayQuery_CandidateInstanceContributionToHitGroupIndex);
    /// Where the ray starts, in the space of the candidate's instance.
    CandidateObjectRayOrigin[QUERY]() -> FLOAT3 => |c| rays::read(c, RayQuery_CandidateObjectRayOrigin);
    /// The ray's direction, in the space of the candidate's instance.
    CandidateObjectRayDirection[QUERY]() -> FLOAT3 => |c| rays::read(c, RayQuery_CandidateObjectRayDirection);
    /// The transform from the instance's space to the world's, for the candidate.
    CandidateObjectToWorld3x4[QUERY]() -> FLOAT3X4 => |c| rays::read(c, RayQuery_CandidateObjectToWorld3x4);
    /// The transform from the instance's space to the world's, for the candidate, transposed.
    CandidateObjectToWorld4x3[QUERY]() -> FLOAT4X3 => |c| rays::read(c, RayQuery_CandidateObjectToWorld3x4);
    /// The transform from the world's space to the instance's, for the candidate.
    CandidateWorldToObject3x4[QUERY]() -> FLOAT3X4 => |c| rays::read(c, RayQuery_CandidateWorldToObject3x4);
    /// The transform from the world's space to the instance's, for the candidate, transposed.
    CandidateWorldToObject4x3[QUERY]() -> FLOAT4X3 => |c| rays::read(c, RayQuery_CandidateWorldToObject3x4);

    /// Whether the accepted hit is nothing, a triangle or a procedural primitive.
    CommittedStatus[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CommittedStatus);
    /// The distance along the ray of the accepted hit.
    CommittedRayT[QUERY]() -> FLOAT => |c| rays::read(c, RayQuery_CommittedRayT);
    /// Whether the accepted hit is on the front of its triangle.
    CommittedTriangleFrontFace[QUERY]() -> BOOL => |c| rays::read(c, RayQuery_CommittedTriangleFrontFace);
    /// The weights of the triangle's second and third vertex at the accepted hit.
    CommittedTriangleBarycentrics[QUERY]() -> FLOAT2 => |c| rays::read(c, RayQuery_CommittedTriangleBarycentrics);
    /// The place of the accepted hit's primitive in its geometry.
    CommittedPrimitiveIndex[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CommittedPrimitiveIndex);
    /// The place of the accepted hit's geometry in its bottom-level structure.
    CommittedGeometryIndex[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CommittedGeometryIndex);
    /// The place of the accepted hit's instance in the top-level structure.
    CommittedInstanceIndex[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CommittedInstanceIndex);
    /// The number that the application gave the accepted hit's instance.
    CommittedInstanceID[QUERY]() -> UINT => |c| rays::read(c, RayQuery_CommittedInstanceID);
    /// What the accepted hit's instance adds to the index of its hit group.
    CommittedInstanceContributionToHitGroupIndex[QUERY]() -> UINT
        => |c| rays::read(c, RayQuery_CommittedInstanceContributionToHitGroupIndex);
    /// Where the ray starts, in the space of the accepted hit's instance.
    CommittedObjectRayOrigin[QUERY]() -> FLOAT3 => |c| rays::read(c, RayQuery_CommittedObjectRayOrigin);
    /// The ray's direction, in the space of the accepted hit's instance.
    CommittedObjectRayDirection[QUERY]() -> FLOAT3 => |c| rays::read(c, RayQuery_CommittedObjectRayDirection);
    /// The transform from the instance's space to the world's, for the accepted hit.
    CommittedObjectToWorld3x4[QUERY]() -> FLOAT3X4 => |c| rays::read(c, RayQuery_CommittedObjectToWorld3x4);
    /// The transform from the instance's space to the world's, for the accepted hit, transposed.
    CommittedObjectToWorld4x3[QUERY]() -> FLOAT4X3 => |c| rays::read(c, RayQuery_CommittedObjectToWorld3x4);
    /// The transform from the world's space to the instance's, for the accepted hit.
    CommittedWorldToObject3x4[QUERY]() -> FLOAT3X4 => |c| rays::read(c, RayQuery_CommittedWorldToObject3x4);
    /// The transform from the world's space to the instance's, for the accepted hit, transposed.
    CommittedWorldToObject4x3[QUERY]() -> FLOAT4X3 => |c| rays::read(c, RayQuery_CommittedWorldToObject3x4);
}
