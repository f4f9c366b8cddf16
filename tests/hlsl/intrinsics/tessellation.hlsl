// Factors are clamped and rounded up as the hull shader's partitioning asks. The inside one is half of their mean, 20.
// ARGS: -T hs_6_0
// CHECK: @dx.op.storePatchConstant.f32(..., float 1.000000e+00)
// CHECK: @dx.op.storePatchConstant.f32(..., float 4.000000e+00)
// CHECK: @dx.op.storePatchConstant.f32(..., float 6.400000e+01)
// CHECK: @dx.op.storePatchConstant.f32(..., float 1.600000e+01)
struct Factors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};
struct Point {
  float4 position : P;
};

Factors constants() {
  float3 edges;
  float inside, unrounded;
  ProcessTriTessFactorsAvg(float3(-1, 4, 55), 0.5, edges, inside, unrounded);
  Factors factors = {edges, inside};
  return factors;
}

[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point main(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) { return points[id]; }
