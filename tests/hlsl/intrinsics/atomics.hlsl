// The destination's type says whether a minimum is signed, and the old value is converted on its way out.
// IN: 5 -1 7
// OUT: 5 -1 5 7 9 9 1065353216 12
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
groupshared uint unsignedSlot;
groupshared int2 pair[2];
groupshared float number;

[numthreads(1, 1, 1)]
void main() {
  int old;
  float wasFloat;
  unsignedSlot = In[0];
  pair[1] = In[0];
  InterlockedMin(unsignedSlot, In[1]);
  InterlockedMin(pair[1].y, In[1], wasFloat);
  Out[0] = unsignedSlot;
  Out[1] = pair[1].y;
  Out[2] = wasFloat;
  InterlockedCompareExchange(In[2], 7, 9, old);
  Out[3] = old;
  InterlockedCompareStore(In[2], 7, 11);
  InterlockedAdd(In[2], 3, Out[4]);
  Out[5] = In[2] - 3;
  number = 1;
  InterlockedExchange(number, 2.0, wasFloat);
  Out[6] = asint(wasFloat);
  Out[7] = number * 6;
}
