// A method works on its object in place: in a variable, in group-shared memory, in a buffer.
// IN: 5 6
// ALSO: RWStructuredBuffer u2
// ALSO: ConstantBuffer b0
// OUT: 12 17 8 11 13
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Tally {
  int a, b;
  void add(int n) { b += n; }
  int sum() { return a + b; }
};
RWStructuredBuffer<Tally> tallies : register(u2);
cbuffer Fixed : register(b0) { Tally fixed; };
groupshared Tally common;
[numthreads(1, 1, 1)]
void main() {
  Tally local = { In[0], In[1] };
  common = local;
  local.add(1);
  common.add(In[1]);
  tallies[0].add(2);
  Out[0] = local.sum();
  Out[1] = common.sum();
  Out[2] = tallies[0].b;
  Out[3] = fixed.sum();
  Out[4] = tallies[0].sum();
}
