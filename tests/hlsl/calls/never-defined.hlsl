// Only a function that is called needs a body.
void unused();
void missing();
[numthreads(1, 1, 1)]
void main() {
  missing(); // ERROR: 'missing' is called but never defined
}
