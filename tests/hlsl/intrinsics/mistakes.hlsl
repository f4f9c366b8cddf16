// ARGS: -T ps_6_0
Texture2D<int> integers;
RWTexture2D<uint2> pairs;
SamplerState linearSampler;

float4 main(float2 uv : UV, uint3 n : N) : SV_Target {
  uint local = 0;
  InterlockedAdd(local, 1); // ERROR: works only on group-shared memory
  InterlockedOr(pairs[n.xy].x, 1); // ERROR: a typed UAV of single numbers
  local += AddUint64(n, n).x; // ERROR: only uint2 and uint4
  local += integers.Sample(linearSampler, uv); // ERROR: floats before shader model 6.7
  Barrier(UAV_MEMORY, 8); // ERROR: flags are GROUP_SYNC
  return local + tex2D(linearSampler, uv); // ERROR: call a texture's Sample method
}
