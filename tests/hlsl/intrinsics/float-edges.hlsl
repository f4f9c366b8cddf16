// Signs, halves and zeros, where HLSL's functions differ from their namesakes in C. Results are in quarters.
// IN: -22 8 0
// OUT: -6 2 -2 -20 -24 121 0 0 4 -4 2 11 12 -88 1
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);

[numthreads(1, 1, 1)]
void main() {
  float x = In[0] / 4.0, two = In[1] / 4.0, zero = In[2], whole, exponent;
  Out[0] = round(4 * fmod(x, two));
  Out[1] = 4 * frac(x);
  Out[2] = 4 * modf(x, whole);
  Out[3] = 4 * whole;
  Out[4] = 4 * round(x);
  Out[5] = 4 * pow(x, 2);
  Out[6] = 4 * frexp(zero, exponent);
  Out[7] = 4 * exponent;
  Out[8] = 4 * step(two, two);
  Out[9] = round(4 * normalize(x));
  Out[10] = 4 * smoothstep(zero, 2 * two, two);
  Out[11] = 16 * frexp(x, exponent);
  Out[12] = 4 * exponent;
  Out[13] = round(4 * ldexp(x, two));
  Out[14] = isfinite(x) && !isnormal(zero);
}
