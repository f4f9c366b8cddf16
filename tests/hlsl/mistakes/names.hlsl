// Each mistake is reported once, with what was likely meant, and what is made of it is not reported again.
struct Light { float3 direction; };
Texture2D albedo;
flaot3 tint; // ERROR: unknown type name 'flaot3'; did you mean 'float3'?
float exposure;
float exposure; // ERROR: redefinition of 'exposure'
[numthreads(1, 1, 1)]
void main() {
  Light light;
  float3 a = light.direciton; // ERROR: did you mean 'direction'?
  float b = exposre * 2; // ERROR: did you mean 'exposure'?
  float c = saturate(exposre + tint.x).y;
  float d = normalise(a).x; // ERROR: did you mean 'normalize'?
  albedo.Lood(0); // ERROR: did you mean 'Load'?
  float e = a.w; // ERROR: invalid swizzle 'w' for 'float3'
}
