// Title: Skinning
// Group: HLSL
// Pass: inline
// About: A vertex shader with matrices and signatures

cbuffer Camera : register(b0)
{
    float4x4 ViewProjection;
};

StructuredBuffer<float3x4> Bones : register(t0);

struct Vertex
{
    float3 position : POSITION;
    uint2 bones : BLENDINDICES;
    float weight : BLENDWEIGHT;
};

float3 move(float3 position, uint bone)
{
    return mul(Bones[bone], float4(position, 1));
}

float4 main(Vertex v) : SV_Position
{
    float3 a = move(v.position, v.bones.x);
    float3 b = move(v.position, v.bones.y);
    float3 world = lerp(a, b, v.weight);
    return mul(ViewProjection, float4(world, 1));
}
