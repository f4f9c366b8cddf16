// Labels that share a body, a variable that a later case sees, and continue in a do loop.
// IN: 0 1 2 3
// OUT: 10 10 7 -1 4
RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);
[numthreads(1, 1, 1)]
void main() {
  for (int k = 0; k < 4; k++) {
    switch (In[k]) {
    case 0:
    case 1: Out[k] = 10; break; int late;
    case 2: late = 7; Out[k] = late; break;
    default: Out[k] = -1;
    }
  }
  int n = 0, sum = 0;
  do {
    if (++n == 2) continue;
    sum += n;
  } while (n < In[3]);
  Out[4] = sum;
}
