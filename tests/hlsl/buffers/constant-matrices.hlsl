// A constant buffer's matrices in both orders, by constant and variable indices.
// ARGS: -DKIND=cbuffer -DSLOT=b0
// IN: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
// ALSO: ConstantBuffer b0
// OUT: 9 9 4 18 13 19 21
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
KIND Numbers : register(SLOT) {
  column_major int2x3 byColumn;
  row_major int2x3 byRow;
  int after;
  int2 pair;
};
[numthreads(1, 1, 1)]
void main() {
  Out[0] = byColumn[1][2];
  Out[1] = byColumn[In[1]][In[2]];
  Out[2] = byColumn[In[0]].y;
  Out[3] = byRow[In[1]][In[2]];
  Out[4] = byRow._12;
  Out[5] = after;
  Out[6] = pair[In[1]];
}
