// A return that cannot be read, or a field of an unknown type, is one mistake.
int broken() {
  return 1 +; // ERROR: expected an expression
}
struct Pair { flot a; int b; }; // ERROR: unknown type name 'flot'
[numthreads(1, 1, 1)]
void main() {
  Pair pair = { 1, broken() };
  float2 both = (float2)pair * sizeof(Pair);
}
