// Lengths, labels and attributes may use constant vectors, enums, sizeof and casts.
// IN: 6
// OUT: 24 1 12 3
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
static const uint2 tile = uint2(2, 3);
enum Flags { First = 1, Second = First << 1, Both = First | Second };
static const uint area = tile.x * tile.y;
[numthreads(Both - Second, 1, 1)]
void main() {
  const int local = (int)3.9f;
  float cells[area];
  int found[] = { 1, int2(2, 3) };
  Out[0] = sizeof(cells);
  switch (In[0]) {
    case local: Out[1] = 0; break;
    { case area: Out[1] = 1; break; }
  }
  Out[2] = sizeof(found);
  Out[3] = local;
}
