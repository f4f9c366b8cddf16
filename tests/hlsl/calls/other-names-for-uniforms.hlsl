// An accessor, or a static that only repeats uniforms, reads the buffer in place.
// IN: 2 0 0 0 11 0 0 0 12 13 14 0
// ALSO: ConstantBuffer b0
// OUT: 12 11 14 12 3 1
// PASSES: verify
// CHECK-NOT: alloca [
// CHECK-NOT: %struct.Frame
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
struct Frame { int rows[3]; };
cbuffer Scene : register(b0) { Frame frames[1]; int2 size; };
static int calls;
Frame frameAt(int i) { return frames[i]; }
Frame frame() { return frameAt(calls++ / 8); }
int pick(Frame from, int i) { return from.rows[i]; }
static const struct { int2 size; int rows[3]; } view = { size, frames[0].rows };
[numthreads(1, 1, 1)]
void main() {
  Out[0] = frame().rows[In[0]];
  const Frame kept = frame();
  Out[1] = kept.rows[In[0] - 1];
  Out[2] = view.size.y;
  Out[3] = view.rows[In[0]];
  Out[5] = pick(frame(), In[0]) == 12;
  Out[4] = calls;
}
