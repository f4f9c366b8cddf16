// Each plane adds a clip distance after the other outputs.
// ARGS: -T vs_6_0
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0,
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0,
// CHECK: !"SV_ClipDistance"
float4 planes[2];
[clipplanes(planes[0], planes[1])]
float4 main(float4 position : POSITION) : SV_Position { return position; }
