// A tbuffer is packed as a cbuffer is, and read as rows of words.
// IN: 1 0 7 1 1077936128 0 0 0 1084227584 9 0 0
// ALSO: Buffer t0 4
// OUT: 1 7 1 5 9
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
tbuffer Numbers : register(t0) { bool flag; uint64_t wide; float list[2]; int tail; };
[numthreads(1, 1, 1)]
void main() {
  Out[0] = flag;
  Out[1] = (int)wide;
  Out[2] = (int)(wide >> 32);
  Out[3] = list[In[0]];
  Out[4] = tail;
}
