// A struct from a read-only raw buffer is read where it is used. One from a writable buffer is read at once.
// IN: 1 20 30
// ALSO: ByteAddressBuffer t0
// ALSO: RWByteAddressBuffer u2
// OUT: 20 20 99
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
ByteAddressBuffer fixed : register(t0);
RWByteAddressBuffer changing : register(u2);
struct Table { int rows[3]; };
Table load(uint address) { return fixed.Load<Table>(address); }
[numthreads(1, 1, 1)]
void main() {
  Table first = load(0), second = changing.Load<Table>(0);
  changing.Store(4, 99);
  Out[0] = first.rows[In[0]];
  Out[1] = second.rows[In[0]];
  Out[2] = changing.Load<Table>(0).rows[In[0]];
}
