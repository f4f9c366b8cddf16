// A literal has 64 bits until it meets a type, also through a condition and in integer division.
// IN: 1 -8
// OUT: 1 -4 2147483644 1 0 -1 3 16777217 2
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
[numthreads(1, 1, 1)]
void main() {
  bool yes = In[0];
  float halved = (yes ? 3 : 5) / 2;
  uint quotient = (yes ? -2 : 2) / 2;
  double exact = 16777216.0 + 1.0;
  Out[0] = halved;
  Out[1] = In[1] >> 1;
  Out[2] = (In[1] + 0u) >> 1;
  Out[3] = (1 << 40) >> 40;
  Out[4] = 0xffffffff < In[1] + 1;
  Out[5] = quotient;
  Out[6] = (yes ? 1.5 : 2) * 2;
  Out[7] = exact;
  Out[8] = true + yes;
}
