// A call also looks in the namespaces of its arguments' types, a template sees what came before it, and a used
// namespace hides nothing.
// IN: 3
// OUT: 1 2 3 4 5 6 7 8 9 10
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
int width(float3) { return 1; }
namespace inner { int width(float2) { return 0; } int ask(float3 v) { return width(v); } }
struct Tag { int x; };
int name(Tag) { return 0; }
struct Owner { int name(Tag) { return 2; } int ask(Tag tag) { return name(tag); } };
namespace tools {
template <typename T> struct Box { T x; };
struct Base { int x; };
int open(Box<int> box) { return box.x; }
int based(Base) { return 4; }
static int hidden = 0;
int pick(int) { return 0; }
}
struct Derived : tools::Base {};
int early(float) { return 5; }
int wide(float2) { return 0; }
template <typename T> int scalar(T x) { return early(x); }
template <typename T> int lanes(T x) { return wide(x); }
int early(int) { return 0; }
int wide(float3) { return 6; }
static int level = 7;
namespace late { template <typename T> int read() { return level; } static int level = 0; }
int pick(float) { return 9; }
struct Counter { static int start; };
static int seed = In[0] + 7;
int Counter::start = seed;
[numthreads(1, 1, 1)]
void main() {
  float3 v = In[0];
  Tag tag = { 0 };
  Owner owner;
  tools::Box<int> box = { In[0] };
  Derived derived = (Derived)0;
  Out[0] = inner::ask(v); Out[1] = owner.ask(tag); Out[2] = open(box); Out[3] = based(derived);
  Out[4] = scalar(In[0]); Out[5] = lanes(v); Out[6] = late::read<int>();
  int hidden = 8;
  { using namespace tools; Out[7] = hidden; Out[8] = pick(v.x); }
  Out[9] = Counter::start;
}
