// Initializers run in the order of their declarations, whatever the order of first use, and even if unused.
// IN: 3
// OUT: 31 4 3
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
static int count = In[0];
static int before = count;
static int unused = count++;
static int after = before > 0 ? 10 * before + 1 : count;
[numthreads(1, 1, 1)]
void main() {
  Out[0] = after;
  Out[1] = count;
  Out[2] = before;
}
