// Only an input itself can be interpolated anew.
// ARGS: -T ps_6_0
float main(float a : A, float b : B) : SV_Target {
  return EvaluateAttributeCentroid(a + b); // ERROR: values taken directly from inputs
}
