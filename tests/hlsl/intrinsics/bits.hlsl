// ARGS: -enable-16bit-types
// IN: -1 300 -200 67305985
// OUT: 16 -1 31 40 0 1 2139160575 -128 128 30 2 1
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  int all = In[0];
  uint bytes = In[3];
  Out[0] = countbits((int16_t)all);
  Out[1] = firstbithigh(all);
  Out[2] = firstbithigh((uint)all);
  Out[3] = firstbitlow((uint64_t)bytes << 40);
  uint2 sum = AddUint64(uint2(all, 0), uint2(1, 0));
  Out[4] = sum.x;
  Out[5] = sum.y;
  int8_t4_packed packed = pack_clamp_s8(int4(all, all, In[2], In[1]));
  Out[6] = (uint)packed;
  Out[7] = unpack_s8s32(packed).z;
  Out[8] = unpack_u8u16((uint)packed).z;
  Out[9] = dot4add_u8packed(bytes, bytes, 0);
  Out[10] = msad4(bytes, uint2(bytes, 5), uint4(2, 0, 0, 0)).x;
  Out[11] = msad4(bytes, uint2(bytes, 5), 0).y / 4;
}
