// ARGS: -T lib_6_6
// A function that stays a call must suit the stage of each entry that reaches it.
RWBuffer<float> values;
groupshared float tile[4];
[noinline] float slope(float x) { return ddx(x); } // ERROR: derivatives need a group of quads
[noinline] void kill() { discard; } // ERROR: not allowed in this stage
[noinline] void share(uint i) { tile[i] = 1; } // ERROR: have group-shared memory
[noinline] void relay(uint i) { share(i); }
[shader("compute")] [numthreads(4, 1, 1)] void even(uint i : SV_GroupIndex) { relay(i); values[0] = slope(tile[i + 1]); }
[shader("compute")] [numthreads(3, 1, 1)] void odd() { values[0] = slope(values[1]); }
[shader("raygeneration")] void rays() { kill(); relay(values[2]); }
