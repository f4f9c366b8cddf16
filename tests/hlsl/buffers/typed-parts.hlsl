// Writing a part of a typed element keeps the rest.
// IN: 1 2 3 4 5 6 7 8
// ALSO: RWBuffer u2 4
// OUT: 20 2 3 10 5 106 7 8
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
RWBuffer<int4> texels : register(u2);
[numthreads(1, 1, 1)]
void main() {
  texels[0].wx = int2(10, 20);
  texels[1][In[0]] += 100;
  for (int k = 0; k < 8; k++) Out[k] = texels[k / 4][k % 4];
}
