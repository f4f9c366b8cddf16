// A local may be either of two elements of one array, but not either of two globals.
RWBuffer<int> left, right, both[2];
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  RWBuffer<int> element = both[0], global = left;
  if (i > 1) { element = both[1]; global = right; } // ERROR: not guaranteed to map to unique global resource
  element[0] = 1;
  global[0] = 2;
}
