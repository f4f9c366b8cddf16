// A local array of resources may be indexed at run time only if all its elements come from one global.
RWBuffer<int> left, right, both[2];
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  RWBuffer<int> swapped[2] = { both[1], both[0] }, mixed[2];
  mixed[0] = left;
  mixed[1] = right; // ERROR: not guaranteed to map to unique global resource
  swapped[i][0] = 1;
  mixed[i][0] = 2;
}
