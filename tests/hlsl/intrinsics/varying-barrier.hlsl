// ARGS: -T cs_6_8
[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  Barrier(ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
  Barrier(UAV_MEMORY, thread); // ERROR: flags must be constant
}
