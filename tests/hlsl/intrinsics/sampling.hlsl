// A cube takes no offset, an absent one is zero, and four offsets make four gathers.
// ARGS: -T ps_6_8
// CHECK: @dx.op.sampleBias.f32(i32 61, ..., float undef, i32 undef, i32 undef, i32 undef, float -1.600000e+01, float 2.000000e+00)
// CHECK: @dx.op.sampleCmpGrad.f32(i32 254, ..., i32 0, i32 0, i32 undef, float 5.000000e-01, ..., float undef, float undef)
// CHECK: @dx.op.textureGather.f32(i32 73, ..., i32 1, i32 1, i32 2)
// CHECK: @dx.op.checkAccessFullyMapped.i32
// CHECK: @dx.op.textureGather.f32(i32 73, ..., i32 4, i32 4, i32 2)
TextureCube cube;
Texture2DArray<float> layers;
SamplerState plain;
SamplerComparisonState comparer;

float4 main(float3 at : AT) : SV_Target {
  uint status;
  float4 sum = cube.SampleBias(plain, at, -100, 2);
  sum += layers.SampleCmpGrad(comparer, at, 0.5, at.xy, at.yx);
  sum += layers.GatherBlue(plain, at, 1, 2, 3, 4, status);
  return CheckAccessFullyMapped(status) ? sum : 0;
}
