// As in DXC, a matching intrinsic hides a function of its name, and other overloads stay.
// IN: -4
// OUT: 4 9
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Box { int x; };
int abs(int x) { return 42; }
int abs(Box box) { return 9; }
[numthreads(1, 1, 1)]
void main() {
  Box box = { 0 };
  Out[0] = abs(In[0]); // WARNING: calls the intrinsic
  Out[1] = abs(box);
}
