// A table in a constant buffer is not copied to be read, in a local or in a parameter. One that is changed is.
// IN: 2 0 0 0 11 0 0 0 12 0 0 0
// ALSO: ConstantBuffer b0
// OUT: 12 12 13 12
// PASSES: verify
// CHECK: define...@pick(target("dx.CBuffer"
// CHECK-NOT: alloca [
// CHECK: define...@bump(ptr
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Table { int rows[3]; };
ConstantBuffer<Table> table : register(b0);
int pick(int rows[3], int i) { int same[3] = rows; return same[i]; }
int bump(int rows[3], int i) { return ++rows[i]; }
[numthreads(1, 1, 1)]
void main() {
  Out[0] = pick(table.rows, In[0]);
  Out[1] = pick(table.rows, 2);
  Out[2] = bump(table.rows, In[0]);
  Out[3] = table.rows[In[0]];
}
