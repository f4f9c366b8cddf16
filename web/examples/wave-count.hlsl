// Title: Counting in a wave
// Group: HLSL
// Pass: output
// About: A wave operation stays in its branch

StructuredBuffer<float> Depths : register(t0);
RWStructuredBuffer<uint> Counts : register(u0);

[numthreads(32, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint all = WaveActiveCountBits(true);
    uint near = 0;
    if (Depths[id] < 0.5)
    {
        near = WaveActiveCountBits(true);
    }
    Counts[id] = all - near;
}
