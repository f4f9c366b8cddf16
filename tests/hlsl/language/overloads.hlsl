// The cheapest conversions win: a splat, then a promotion, then a change of sign, a cast, and last a truncation.
// IN: 3
// OUT: 2 3 4 6 7 9 10 12 14 15
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
int a(int) { return 1; }       int a(float3) { return 2; }
int b(double) { return 3; }    int b(int) { return 0; }
int c(uint) { return 4; }      int c(float) { return 5; }
int d(int4) { return 6; }      int d(float2) { return 0; }
int e(int) { return 7; }       int e(float) { return 8; }
int f(int x, int y = 4) { return x + y; }
struct Base { int x; };
struct Middle : Base {};
struct Leaf : Middle {};
int g(Base) { return 0; }      int g(Leaf) { return 10; }
int h(min16float) { return 11; } int h(min10float) { return 12; }
int i(out int x) { x = 0; return 13; } int i(int x, int y) { return 14; }
namespace tools { struct Tag {}; int found(Tag) { return 15; } }
[numthreads(1, 1, 1)]
void main() {
  float one = In[0];
  float4 four = one;
  min10float small = one;
  Leaf leaf;
  tools::Tag tag;
  Out[0] = a(one); Out[1] = b(one); Out[2] = c(In[0]); Out[3] = d(four); Out[4] = e(1);
  Out[5] = f(5); Out[6] = g(leaf); Out[7] = h(small); Out[8] = i(1, 2); Out[9] = found(tag);
}
