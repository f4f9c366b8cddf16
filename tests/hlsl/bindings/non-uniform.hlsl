// NonUniformResourceIndex marks the handle through calls and arithmetic, and a heap's handle takes its local's type.
// CHECK: @dx.op.createHandleFromBinding(...i1 true)
// CHECK: @dx.op.createHandleFromHeap(...i1 false, i1 false)
// CHECK: ResourceProperties { i32 20490, i32 270 }
Buffer<float> pool[] : register(t0);
float read(Buffer<float> buffers[], uint i) { return buffers[i + 1][0]; }
[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
  float value = read(pool, NonUniformResourceIndex(i));
  globallycoherent RWBuffer<unorm float> result = ResourceDescriptorHeap[3];
  result[i] = value;
}
