// Before their operations exist, these are made of older ones.
// ARGS: -T ps_6_0
// CHECK: @dx.op.discard
// CHECK: @dx.op.quadOp.i32(i32 123
// CHECK: @dx.op.coverage.i32
float4 main(float x : X) : SV_Target {
  clip(x);
  return QuadAny(x > 1) + IsHelperLane();
}
