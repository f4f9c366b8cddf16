// FLAGS: -T vs_6_1 -E vertex
// FLAGS: -T hs_6_0 -E hull
// FLAGS: -T ds_6_0 -E domain -pack-optimized
// FLAGS: -T gs_6_0 -E geometry
// FLAGS: -T ps_6_0 -E pixel -Od

struct Point {
  float4 position : SV_Position;
  float2 uv : TEXCOORD0;
  nointerpolation uint tag : TAG;
};

struct Patch {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
  float2 drift : DRIFT;
};

cbuffer Frame : register(b0) { float4 eyes[2]; float detail; };
Texture2D<float4> albedo : register(t0);
SamplerState smooth : register(s0);

[RootSignature("CBV(b0), RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT)")]
Point vertex(float3 position : POSITION, float2 uv : TEXCOORD, uint view : SV_ViewID) {
  Point result = { float4(position, 1) - eyes[view], uv, uv.x > 0.5 };
  return result;
}

Patch factors(InputPatch<Point, 3> corners) {
  Patch patch = { detail, detail, detail, detail, corners[0].uv - corners[1].uv };
  return patch;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 3> corners, uint id : SV_OutputControlPointID) {
  return corners[id];
}

[domain("tri")]
Point domain(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> corners) {
  Point result = corners[0];
  result.position = at.x * corners[0].position + at.y * corners[1].position + at.z * corners[2].position;
  result.uv += patch.drift;
  return result;
}

[maxvertexcount(3)]
void geometry(triangle Point corners[3], inout TriangleStream<Point> stream) {
  for (int i = 2; i >= 0; i--) stream.Append(corners[i]);
}

[RootSignature("DescriptorTable(SRV(t0)), StaticSampler(s0)")]
float4 pixel(Point from) : SV_Target {
  return from.tag ? albedo.Sample(smooth, from.uv) : 0;
}
