// A count that is not whole sets no limit on the loop.
// IN: 3
// OUT: 12
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
[numthreads(1, 1, 1)]
void main() {
  int sum = 0;
  [unroll(1.5)] for (int i = 0; i < 4; i++) sum += In[0];
  Out[0] = sum;
}
