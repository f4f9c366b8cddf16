RWStructuredBuffer<int> In : register(u0);
RWStructuredBuffer<int> Out : register(u1);

int search(int wanted) {
  int total = 0;
  [unroll] for (int row = 0; row < 3; row++) {
    [unroll] for (int column = 0; column <= row; column++) {
      int cell = In[3 * row + column] & 3;
      if (cell == 0) continue;
      if (cell == wanted) return total - row;
      if (cell == 3) break;
      total += cell << column;
    }
    for (int n = In[row] & 3; n > 0; n--) total += n * row;
  }
  return total;
}

[numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) {
  int bounds[2] = {2, 3};
  int sum = 0;
  [unroll] for (int i = 0; i < 2; i++)
    [unroll] for (int j = 0; j < bounds[i] && sum < 9; j++) sum += In[j + id] & 7;
  int steps = 0;
  [unroll(3)] while (steps < (In[id] & 7)) steps++;
  uint bits = 8;
  do { sum ^= bits; } while (bits >>= 1);
  [loop] for (int k = 0; k < 4; k++) {
    if ((In[id] & 3) == k) {
      sum += WaveActiveSum(k + 1);
      break;
    }
  }
  Out[3 * id] = search(id & 3);
  Out[3 * id + 1] = sum;
  Out[3 * id + 2] = steps;
}
