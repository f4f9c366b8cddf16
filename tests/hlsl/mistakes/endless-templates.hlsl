// Templates that never end meet a limit.
template <int N> struct Deeper { static const int value = Deeper<N + 1>::value; }; // ERROR: nest deeper than the limit
template <int N> int further() { return further<N + 1>(); } // ERROR: no matching function
[numthreads(1, 1, 1)]
void main() { int sum = Deeper<0>::value + further<0>(); }
