globallycoherent RWStructuredBuffer<uint> queue; // ERROR: cannot be globallycoherent
[numthreads(1, 1, 1)]
void main() { queue[queue.IncrementCounter()] = 1; }
