RWStructuredBuffer<uint> In : register(u0);
RWStructuredBuffer<uint> Out : register(u1);

// Each round serves the lanes that agree with the first one left.
uint lanes_with(uint key) {
  uint count;
  while (true) {
    if (key == WaveReadLaneFirst(key)) {
      count = WaveActiveSum(1);
      break;
    }
  }
  return count;
}

[numthreads(8, 1, 1)]
void main(uint id : SV_GroupIndex) {
  uint first = lanes_with(id % 3);
  uint second = lanes_with(In[id] & 1);
  uint third = 0;
  [unroll] for (uint i = 0; i < 3; i++) {
    if (id % 4 == i) {
      third = WaveActiveSum(id);
      break;
    }
  }
  Out[id] = first + 10 * second + 100 * third;
}
