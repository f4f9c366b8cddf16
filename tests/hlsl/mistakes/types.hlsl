// Conversions, initializers, operands and assignments that the language refuses.
struct A { int x; };
struct B { int x; };
float gain;
Texture2D<float> heights;
void set(out int x) { x = 1; }
int either(int) { return 0; }
int either(uint) { return 1; }
int unfinished(int x) { if (x) return 1; } // ERROR: control reaches end of non-void function
int finished(int x) { for (;;) if (x) return 1; }
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  A a;
  B b = a; // ERROR: cannot convert from 'A' to 'B' without a cast
  float3 v = float3(1, 2); // ERROR: too few elements
  float4 w = v; // ERROR: cannot convert from 'float3' to 'float4'
  float2 u = v; // WARNING: implicit truncation
  gain = 1; // ERROR: a constant from the application
  v.xx = 1; // ERROR: repeats a component
  heights[id.xy] = 0; // ERROR: read-only
  float h = heights[id]; // ERROR: takes a 'uint2', not 'uint3'
  set(1); // ERROR: no matching function for call to 'set'
  either(1); // ERROR: ambiguous
  int bits = h & 1; // ERROR: '&' takes integers
  if (v > 0) {} // ERROR: must evaluate to a scalar
  int table[id.x]; // ERROR: must be an integer constant expression
  switch (id.x) { case 1: case 2 - 1: break; } // ERROR: duplicate case value '1'
  continue; // ERROR: not in loop
}
