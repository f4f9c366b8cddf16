// Methods see later members, and may be defined outside; statics, enums and operators belong to their struct.
// IN: 4
// OUT: 9 5 2 12 7 6 3
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
namespace shapes {
  enum class Side : uint { Left = 1, Right = Left + 1 };
  struct Counter {
    int twice() { return once() + count; }
    int once();
    Counter operator+(int more) { Counter sum = { count + more }; return sum; }
    int operator[](uint times) { return count * times; }
    static int made;
    enum { Limit = 7 };
    int count;
  };
  int Counter::made = 5;
  int Counter::once() { return count + 1; }
}
using namespace shapes;
struct Named : Counter { int once() { return Counter::once() + 1; } };
[numthreads(1, 1, 1)]
void main() {
  Counter counter = { In[0] };
  Named named = { In[0] };
  __decltype(counter.count) steps = 1;
  Out[0] = counter.twice(); Out[1] = Counter::made; Out[2] = (uint)Side::Right; Out[3] = counter[3];
  Out[4] = Counter::Limit; Out[5] = named.once(); Out[6] = ++(++steps) + (counter + -4).count;
}
