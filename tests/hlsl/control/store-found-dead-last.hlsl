// The loop's store is found unreachable only by the last passes, after its vector has been hoisted.
// ARGS: -O3
// ARGS: -O2
// ARGS: -O1
// CHECK-NOT: insertelement
RWStructuredBuffer<uint2> Out : register(u1);
uint2 Limits;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    uint table[] = { Limits.x, 0, 1 };
    for (uint i = 0; table[id]; i++) {
        if (table[2] & 2 ? Limits.y : 6) continue;
        while (id) Out[id] = i.xx;
    }
}
