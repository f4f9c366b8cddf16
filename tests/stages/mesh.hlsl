// FLAGS: -T as_6_5 -E amplify
// FLAGS: -T ms_6_5 -E build

struct Batch { uint first; float2 shift; float heights[4]; };
struct Vertex { float4 position : SV_Position; };
struct Face { uint layer : LAYER; bool hidden : SV_CullPrimitive; };

groupshared Batch batches[2];

[numthreads(4, 1, 1)]
void amplify(uint lane : SV_GroupIndex, uint group : SV_GroupID) {
  batches[group & 1].first = group;
  batches[group & 1].shift = float2(group, 1);
  batches[group & 1].heights[lane] = lane * 0.25;
  DispatchMesh(1, 1, 1, batches[group & 1]);
}

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void build(uint lane : SV_GroupIndex, in payload Batch given, out vertices Vertex vertices[3],
           out indices uint3 triangles[1], out primitives Face faces[1]) {
  SetMeshOutputCounts(3, 1);
  vertices[lane].position = float4(lane, given.heights[lane], given.shift);
  triangles[0] = uint3(0, 1, 2);
  faces[0].layer = given.first;
  faces[0].hidden = given.first > 8;
}
