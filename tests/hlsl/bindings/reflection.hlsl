// The members of a constant buffer keep their names, offsets and initial values.
// PASSES: verify
// CHECK: !{!"$Globals", i32 0, i32 -1, i32 44,
// CHECK: !{!"speed", !"float", i32 0, i32 4, null, i32 0, null, null, float 2.5
// CHECK: !{!"lamps", !"Lamp", i32 16, i32 12,
// CHECK-NEXT: !{i32 2}
// CHECK: !{!"color", !"float3", i32 0, i32 12,
struct Lamp { float3 color; };
float speed = 2.5;
Lamp lamps[2];
RWBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { result[0] = speed; }
