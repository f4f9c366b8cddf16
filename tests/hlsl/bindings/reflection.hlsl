// The members of a constant buffer keep their names, offsets and initial values.
// PASSES: verify
// CHECK: !{!"$Globals", i32 44,
// CHECK: !{!"speed", !"float", !"float", i32 0, i32 4, i32 1, i32 1, i32 0, i32 0, i32 16, null, float 2.5
// CHECK: !{!"lamps", !"Lamp[2]", !"", i32 16, i32 28, i32 0, i32 0, i32 0, i32 2, i32 16,
// CHECK: !{!"color", !"float3", !"float", i32 0, i32 12, i32 1, i32 3,
struct Lamp { float3 color; };
float speed = 2.5;
Lamp lamps[2];
RWBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { result[0] = speed; }
