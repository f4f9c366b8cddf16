// `Load<T>` takes a lone matrix row by row, and a struct's in its own order. `Store<T>` writes in the order of `T`,
// and a matrix that was computed has the default order.
// ARGS: -Zpr
// IN: 1 2 3 4
// OUT: 2 3 1 3 2 4 1 2 3 4 1 3 2 4

RWByteAddressBuffer In : register(u0);
RWByteAddressBuffer Out : register(u1);

struct Holder { column_major int2x2 m; };

[numthreads(1, 1, 1)]
void main() {
  int2x2 m = In.Load<column_major int2x2>(0);
  Out.Store2(0, uint2(m._12, In.Load<Holder>(0).m._12));
  Out.Store<column_major int2x2>(8, m);
  Out.Store(24, int2x2(1, 2, 3, 4));
  Out.Store(40, transpose(m));
}
