// Rows, elements and swizzles of a matrix, by constant and variable indices, as values and as targets.
// IN: 0 1 2
// OUT: 6 4 1 2 30 40 5 66 40 2
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
[numthreads(1, 1, 1)]
void main() {
  int2x3 m = { 1, 2, 3, 4, 5, 6 };
  Out[0] = m[In[1]][In[2]];
  Out[1] = m[In[1]].zyx[In[2]];
  m._13_21 = int2(30, 40);
  m[In[1]].z += 60;
  for (int k = 0; k < 6; k++) Out[2 + k] = m[k / 3][k % 3];
  Out[8] = ((int2x2)m)[In[1]].x;
  Out[9] = (m + 0)[In[0]][In[1]];
}
