// packoffset in a cbuffer and register(c#) in $Globals, where the other members come last.
// IN: 0 1 2 3 4 5 6 7 8 9 10 11
// ALSO: ConstantBuffer b0
// ALSO: ConstantBuffer b1
// OUT: 7 1 9 8
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
cbuffer Placed : register(b1) { int2 late : packoffset(c1.z); int early : packoffset(c0.y); };
int free;
int pinned : register(c2);
[numthreads(1, 1, 1)]
void main() {
  Out[0] = late.y;
  Out[1] = early;
  Out[2] = free;
  Out[3] = pinned;
}
