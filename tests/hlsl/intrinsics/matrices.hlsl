// A vector is a row on the left of mul and a column on the right, and a longer one is cut.
// IN: 1 2 3 4 5 6
// OUT: 9 12 15 14 32 14 32 32 77 4 -3 -3 54 -9 12
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  int2x3 m = int2x3(In[0], In[1], In[2], In[3], In[4], In[5]);
  int3 row = mul(int2(1, 2), m);
  int2 column = mul(m, m[0]);
  float2x2 square = mul((float2x3)m, transpose(m));
  Out[0] = row.x;
  Out[1] = row.y;
  Out[2] = row.z;
  Out[3] = column.x;
  Out[4] = column.y;
  Out[5] = square._11;
  Out[6] = square._12;
  Out[7] = square._21;
  Out[8] = square._22;
  Out[9] = transpose(m)[0].y;
  Out[10] = determinant((float2x2)m);
  Out[11] = determinant(float3x3(m[0], m[1], 7, 8, 10));
  Out[12] = determinant(square);
  Out[13] = determinant(float4x4(m[0], 0, m[1], 0, 7, 8, 10, 0, 1, 1, 1, 3));
  Out[14] = mul(2, m)._23;
}
