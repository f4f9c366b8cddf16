// What a branch tells of a value never makes a constant index that DXIL would refuse.
// CHECK: dx.op.createHandleFromBinding
RWBuffer<int> lists[4];
uint count;
[numthreads(1, 1, 1)]
void main() {
  [branch] if (count == 9) lists[count - 1][0] = 1;
}
