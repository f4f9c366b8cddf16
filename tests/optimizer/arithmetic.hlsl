RWStructuredBuffer<uint4> In : register(u0);
RWStructuredBuffer<float4> Out : register(u1);

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint4 words = In[id];
  float4 v = float4(words & 255) / 64 - 2;
  float blend = min(max(v.x * 2 + v.x, 0), 1) + (v.y * 3 + 1) * 0.25 - -v.z;
  precise float exact = (v.x + 4096) - 4096;
  uint packed = (words.x + 3) * 8 / 4 + (words.y >> 2 << 2) % 16 - (words.z - 5) + words.z;
  bool some = any(words.zw) && !(words.x > words.y);
  [flatten] if (some) blend *= step(v.w, 0.5);
  [branch] if (id == 2) packed += id * 7;
  switch (words.w & 3) {
    case 0: packed += 1; break;
    case 1: packed ^= 5;
    default: packed |= 64;
  }
  Out[id] = float4(blend, exact, packed & 0xffff, dot(v.xyz, float3(0, 2, 0)) + (v.x < v.y ? v.x : v.y));
}
