// Title: Shadow rays
// Group: HLSL stages
// Pass: output
// About: A ray-tracing library with two shaders
// Flags: -T lib_6_6

RaytracingAccelerationStructure Scene : register(t0);
RWTexture2D<float3> Light : register(u0);

struct Payload
{
    float3 light;
    uint blockers[8];
};

[shader("raygeneration")]
void cast()
{
    uint2 at = DispatchRaysIndex().xy;
    RayDesc ray = { float3(at, 0), 0.01,
                    float3(0, 0, 1), 100 };
    Payload payload = (Payload)0;
    TraceRay(Scene, RAY_FLAG_SKIP_CLOSEST_HIT_SHADER,
             0xff, 0, 1, 0, ray, payload);
    Light[at] = payload.light;
}

[shader("miss")]
void sky(inout Payload payload)
{
    Payload clear = (Payload)0;
    payload = clear;
    payload.light.b = WorldRayDirection().y;
}
