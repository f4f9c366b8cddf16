struct Light { float3 colour; uint kind; };
cbuffer Scene { Light lights[4]; };
RWStructuredBuffer<float4> Out : register(u1);

static const float2 corners[3] = {float2(0, 1), float2(2, 3), float2(4, 5)};
static uint calls = 1;
groupshared Light tile[4];

float3 pick(Light all[4], uint which) {
  calls *= 2;
  return all[which & 3].kind & 1 ? all[which & 3].colour : 0.5;
}

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  tile[id].colour = pick(lights, id + 1);
  tile[id].kind = id;
  GroupMemoryBarrierWithGroupSync();
  Light other = tile[3 - id];
  Out[id] = float4(other.colour + corners[other.kind % 3].xyx, calls);
}
