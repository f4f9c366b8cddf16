// In a cast, a bit-field stands for the whole word that holds it.
// IN: 26
// OUT: 17 2 3 3 17 26
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Packed { uint low : 3; uint high : 5; };
struct Words { uint first, second; };
static const Packed fixed = (Packed)26;
[numthreads(1, 1, 1)]
void main() {
  Packed made = { 1, 2 }, read = (Packed)In[0];
  Out[0] = (uint)made; Out[1] = read.low; Out[2] = read.high; Out[3] = fixed.high;
  Out[4] = ((Words)made).second; Out[5] = (uint)read;
}
