// Bit-fields wrap, keep their neighbours, and are packed alike in constants and in variables.
// IN: 9 -3 1
// OUT: 1 -3 1 0 -16 5 -2 8
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Packed { uint low : 3; int mid : 5; uint wide : 30; };
static const Packed table[2] = { 1, 2, 3, 5, -2, 7 };
[numthreads(1, 1, 1)]
void main() {
  Packed p = { In[0], In[1], In[2] };
  Out[0] = p.low;
  Out[1] = p.mid;
  Out[2] = p.wide;
  Out[3] = (p.low += 7);
  p.mid = 15 + In[2];
  Out[4] = p.mid;
  Out[5] = table[In[2]].low;
  Out[6] = table[In[2]].mid;
  Out[7] = sizeof(Packed);
}
