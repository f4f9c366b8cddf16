// A struct without a name takes room in its host, and lends it its members.
// IN: 3
// OUT: 16 3 4 7 9
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Host { int first; struct { int u; struct { int v; }; }; int last; int sum() { return u + v; } };
[numthreads(1, 1, 1)]
void main() {
  Host host = { 1, In[0], 0, 9 };
  host.v = 4;
  Out[0] = sizeof(Host); Out[1] = host.u; Out[2] = host.v; Out[3] = host.sum(); Out[4] = host.last;
}
