// Exports and ray-tracing entries are linked by DXC's mangled names; other functions stay inside.
// ARGS: -T lib_6_3
// CHECK: define ... @"\01?count@inner@outer@@YAHUItem@2@W4Kind@2@U32@@Z"
// CHECK: define ... @"\01?scale@@YA?AV?$vector@M$02@@V1@0AIAM_N@Z"
// CHECK: define ... @"\01?first@@YAMY02MU?$Row@V?$vector@M$01@@$0BB@@@@Z"
// CHECK: define ... @"\01?missed@@YAXUPayload@@@Z"
// CHECK-NOT: hidden
namespace outer {
  struct Item { int size; };
  enum Kind { Small };
  namespace inner { export int count(Item item, Kind kind, inout Item total) { return total.size += item.size; } }
}
template <typename T, int N> struct Row { T cells[N]; };
struct Payload { float4 color; };
float hidden(float x) { return x * 2; }
export float3 scale(float3 a, float3 b, inout float by, bool twice) { by = hidden(by); return a * b; }
export float first(float list[3], Row<float2, 17> row) { return list[0] + row.cells[1].y; }
[shader("miss")] void missed(inout Payload payload) { payload.color = 1; }
