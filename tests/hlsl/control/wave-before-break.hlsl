// A wave operation in front of a break sees only the lanes that leave in that iteration.
// IN: 7 3 7 7
// OUT: 3 1 3 3
// CHECK: @dx.break.cond
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  int key = In[lane], count;
  for (;;) {
    if (key == WaveReadLaneFirst(key)) {
      count = WaveActiveCountBits(true);
      break;
    }
  }
  Out[lane] = count;
}
