// FLAGS: -T lib_6_3
// FLAGS: -T lib_6_6

struct Light { float3 color; float bounces[3]; uint depth; };

RaytracingAccelerationStructure scene : register(t0);
Texture2D<float4> skies[4] : register(t1);
RWTexture2D<float4> image : register(u0);

GlobalRootSignature everything = { "DescriptorTable(SRV(t0, numDescriptors = 5), UAV(u0))" };
TriangleHitGroup surface = { "", "hit" };
RaytracingPipelineConfig depth = { 2 };

float3 tint(float3 color);

export float brightness(float3 color) { return dot(color, 0.33); }

[shader("raygeneration")]
void cast() {
  uint2 pixel = DispatchRaysIndex().xy;
  RayDesc ray = { float3(pixel, 0), 0, float3(0, 0, 1), 100 };
  Light light = (Light)0;
  TraceRay(scene, 0, 255, 0, 1, 0, ray, light);
  image[pixel] = float4(tint(light.color), light.bounces[light.depth]);
}

[shader("closesthit")]
void hit(inout Light light, BuiltInTriangleIntersectionAttributes at) {
  Light next = light;
  next.bounces[next.depth++] = at.barycentrics.y;
  light = next;
}

[shader("miss")]
void sky(inout Light light) {
  light.color = skies[NonUniformResourceIndex(light.depth)][uint2(0, 0)].rgb;
}
