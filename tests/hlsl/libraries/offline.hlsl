// A library for offline linking exports each function that is not static or inline.
// ARGS: -T lib_6_x
// CHECK-NOT: kept_inside
// CHECK: define ... @"\01?twice@@YAMM@Z"
// CHECK-NOT: first_of
static float kept_inside(float x) { return x + x; }
float twice(float x) { return kept_inside(x); }
float first_of(Buffer<float> numbers) { return numbers[0]; } // WARNING: is not exported
