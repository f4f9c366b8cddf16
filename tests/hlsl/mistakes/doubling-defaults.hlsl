// Defaults that double at each level are found once for templates, and meet a limit for functions.
#define LEVEL(name, inner) template <int N = inner<>::one + inner<>::one> struct name { static const int one = 1; };
#define FOUR(name, inner) LEVEL(name##a, inner) LEVEL(name##b, name##a) LEVEL(name##c, name##b) LEVEL(name, name##c)
template <int N = 1> struct A { static const int one = 1; };
FOUR(B, A) FOUR(C, B) FOUR(D, C) FOUR(E, D) FOUR(F, E) FOUR(G, F) FOUR(H, G) FOUR(I, H) FOUR(J, I) FOUR(K, J)
#define EIGHT(call) call + call + call + call + call + call + call + call
static const int one = K<>::one;
int a(int x = one) { return x; }
int b(int x = EIGHT(a())) { return x; }
int c(int x = EIGHT(b())) { return x; }
int d(int x = c() + c() + c() + c() + c() + c() + c() + c()) { return x; } // ERROR: more parts than the limit
[numthreads(1, 1, 1)]
void main() { d(); }
