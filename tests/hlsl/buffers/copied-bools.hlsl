// A struct is copied as memory, so its bools keep their words. A bool that is read as a value is 0 or 1.
// IN: 7 0 9 0 0 0
// OUT: 7 0 9 1 0 1

struct Switches { bool each[2]; bool last; };
RWStructuredBuffer<Switches> In : register(u0);
RWStructuredBuffer<Switches> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  Out[0] = In[0];
  Switches local = In[0];
  Out[1].each[0] = local.each[0];
  Out[1].each[1] = local.each[1];
  Out[1].last = local.last;
}
