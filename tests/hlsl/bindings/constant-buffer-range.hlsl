// The validator reads a range of constant buffers only if its symbol is an array, however it is indexed.
// ARGS: -T cs_6_0
// ARGS: -T cs_6_6
// CHECK: @views = external constant [3 x
struct View { float scale; };
ConstantBuffer<View> views[3];
RWBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { result[0] = views[1].scale; }
