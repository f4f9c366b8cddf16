// Threads that write different components of one group-shared vector keep each other's.
// IN: 5 6 7 8
// OUT: 5 6 7 8
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Cell { bool flag; int4 lanes; };
groupshared Cell cell;
[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane == 0) cell.lanes.x = In[0];
  else cell.lanes[lane] = In[lane];
  GroupMemoryBarrierWithGroupSync();
  Out[3 - lane] = cell.lanes.wzyx[lane];
}
