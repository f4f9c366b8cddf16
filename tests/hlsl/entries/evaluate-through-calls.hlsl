// An evaluated value is traced to its input through a call, a swizzle and a variable row.
// ARGS: -T ps_6_1 -Od
// CHECK: @dx.op.evalSampleIndex.f32(i32 88, i32 0, i32 %..., i8 1, i32 3)
// CHECK: @dx.op.attributeAtVertex.i32(i32 137, i32 1, i32 0, i8 0, i8 2)
float second(float2 pair) { return EvaluateAttributeAtSample(pair.yx, 3).x; }
float main(float2 pairs[2] : PAIR, nointerpolation bool flag : FLAG, uint row : ROW) : SV_Target {
  return second(pairs[row]) + GetAttributeAtVertex(flag, 2);
}
