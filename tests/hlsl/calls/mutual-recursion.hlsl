// A cycle is refused through any number of functions.
RWStructuredBuffer<int> Out;
int odd(int n);
int even(int n) { return n == 0 ? 1 : odd(n - 1); } // ERROR: recursive functions are not allowed
int odd(int n) { return n == 0 ? 0 : even(n - 1); }
[numthreads(1, 1, 1)]
void main() { Out[0] = even(Out[1]); }
