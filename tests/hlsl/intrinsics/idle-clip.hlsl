// A clip that can never discard leaves nothing behind, and a square that shows only after inlining is a product.
// ARGS: -T ps_6_0
// CHECK-NOT: @dx.op.discard
// CHECK: fmul fast float
// CHECK-NOT: @dx.op.unary
float shade(float x, float alpha, float exponent) {
  clip(alpha - 0.5);
  return pow(x, exponent);
}

float main(float x : X) : SV_Target { return shade(x, 1, 2); }
