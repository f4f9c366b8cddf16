// An argument is a copy wherever the callee, or a later argument, can reach the original.
// IN: 1 2
// OUT: 1 50 3 1 1 8
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Pair {
  int v[2];
  int swapWith(Pair other) { v[0] = 9; return other.v[0]; }
};
static Pair kept;
int peek(Pair p) { kept.v[0] = 50; return p.v[0]; }
void add(inout int x) { kept.v[1] = 70; x += 1; }
int first(Pair p, int ignored) { return p.v[0]; }
[numthreads(1, 1, 1)]
void main() {
  Pair p = { In[0], In[1] };
  kept = p;
  Out[0] = peek(kept);
  Out[1] = kept.v[0];
  add(kept.v[1]);
  Out[2] = kept.v[1];
  Out[3] = p.swapWith(p);
  p.v[0] = In[0];
  Out[4] = first(p, p.v[0] = 8);
  Out[5] = p.v[0];
}
