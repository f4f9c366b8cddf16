// The components that the parameter lacks would have no value.
void set(out float number) { number = 1; }
[numthreads(1, 1, 1)]
void main() {
  float2 pair;
  set(pair); // ERROR: more components than its parameter
}
