// A byte address is only known to be a multiple of 4.
// CHECK: @dx.op.rawBufferLoad.i64(..., i8 1, i32 4)
// CHECK: @dx.op.rawBufferStore.i64(..., i8 1, i32 8)
ByteAddressBuffer bytes;
RWStructuredBuffer<uint64_t> numbers;

[numthreads(1, 1, 1)]
void main() { numbers[0] = bytes.Load<uint64_t>(4); }
