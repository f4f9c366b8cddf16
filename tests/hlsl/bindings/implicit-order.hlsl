// $Globals is first, resources in structs follow the plain ones, tbuffers are last, and unused ones take nothing.
// CHECK: single ... t0
// CHECK: material.normal ... t1
// CHECK: Table ... t2
// CHECK: pinned ... t3
// CHECK: grid ... t4
// CHECK: placed.normal ... t11
// CHECK: rest ... t0,space2
// CHECK: $Globals ... cb0
// CHECK: late ... cb1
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
