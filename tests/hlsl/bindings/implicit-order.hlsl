// $Globals is first, resources in structs follow the plain ones, tbuffers are last, and unused ones take nothing.
// CHECK: t0... single
// CHECK: t1... material.normal
// CHECK: t2... Table
// CHECK: t3... pinned
// CHECK: t4... grid
// CHECK: t11... placed.normal
// CHECK: t0 and up, space2... rest
// CHECK: b0... $Globals
// CHECK: b1... late
struct Material { Buffer<float> albedo; Buffer<float> normal; };
tbuffer Table { float entry; };
cbuffer late { float scale; };
Material material;
Material placed : register(t10);
Buffer<float> unused;
Buffer<float> reserved : register(t0);
Buffer<float> grid[2][3];
Buffer<float> pinned : register(t3);
Buffer<float> single;
Buffer<float> rest[] : register(space2);
float bias;
RWBuffer<float> result;
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  result[0] = entry + scale + material.normal[0] + placed.normal[0] + grid[i][1][0] + pinned[0] + single[0] + rest[i][0] + bias;
}
