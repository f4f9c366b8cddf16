// In HLSL 202x a literal is an int, a uint or a 64-bit integer by its size, and a float has 32 bits.
// ARGS: -HV 202x
// IN: -33554432
// OUT: 254 4 8 4 16777216
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
[numthreads(1, 1, 1)]
void main() {
  Out[0] = (In[0] & 0xff000000) >> 24;
  Out[1] = sizeof(1);
  Out[2] = sizeof(4294967296);
  Out[3] = sizeof(1.0);
  Out[4] = (double)(16777216.0 + 1.0);
}
