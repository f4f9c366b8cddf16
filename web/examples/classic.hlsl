// Title: Classic optimizations
// Group: HLSL
// Pass: licm
// About: Folding, hoisting and dead code

RWStructuredBuffer<uint> Data : register(u0);

cbuffer Settings : register(b0)
{
    uint Count;
    uint Scale;
};

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint stride = 2 * 4;
    uint first = id * stride;
    uint unused = first / 3;

    uint sum = 0;
    for (uint i = 0; i < Count; i++)
    {
        uint bias = Scale * Scale;
        sum += Data[first + i] + bias;
    }
    Data[id * stride] = sum;
}
