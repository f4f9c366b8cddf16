// Deduction, specialization, recursion, defaults, and a failed substitution that only drops its candidate.
// IN: 5
// OUT: 120 3 6 1 2 3 10 20 7 11 4 8 55
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename T, int N> int lanes(vector<T, N>) { return N; }
template <typename T, int R, int C> int lanes(matrix<T, R, C>) { return R * C; }
template <typename A, typename B> struct Kind { static const int value = 1; };
template <typename A> struct Kind<A, A> { static const int value = 2; };
template <typename A, int N> struct Kind<vector<A, N>, A> { static const int value = N; };
template <bool Holds, typename T> struct Only {};
template <typename T> struct Only<true, T> { using Type = T; };
template <typename T> typename Only<sizeof(T) == 4, int>::Type size(T) { return 10; }
template <typename T> typename Only<sizeof(T) == 8, int>::Type size(T) { return 20; }
template <typename T> T next(T x) { return x + 2; }
template <> uint next<uint>(uint x) { return x + 6; }
template <typename T = int, int N = 4> struct Stack {
  T items[N];
  int capacity();
  // Never called, and so never checked.
  T broken() { return items.nothing; }
};
template <typename T, int N> int Stack<T, N>::capacity() { return N; }
template <int N> int triangular() { return N + triangular<N - 1>(); }
template <> int triangular<0>() { return 0; }
[numthreads(1, 1, 1)]
void main() {
  Stack<> plain;
  Stack<float, 8> large;
  Out[0] = Factorial<5>::value;
  Out[1] = lanes((float3)0); Out[2] = lanes((int2x3)0);
  Out[3] = Kind<int, float>::value; Out[4] = Kind<int, int>::value; Out[5] = Kind<int3, int>::value;
  Out[6] = size(In[0]); Out[7] = size((int2)0);
  Out[8] = next(In[0]); Out[9] = next((uint)In[0]);
  Out[10] = plain.capacity(); Out[11] = large.capacity();
  Out[12] = triangular<10>();
}
