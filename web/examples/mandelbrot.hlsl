// Title: The Mandelbrot set
// Group: HLSL
// Pass: mem2reg
// About: A compute shader whose variables become phis

RWTexture2D<float4> Output : register(u0);

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID)
{
    uint width, height;
    Output.GetDimensions(width, height);
    float2 c = id * 2.6 / width - float2(2, 1.3);

    float2 z = 0;
    uint steps = 0;
    while (steps < 32 && dot(z, z) < 4)
    {
        z = c + float2(z.x * z.x - z.y * z.y,
                       2 * z.x * z.y);
        steps++;
    }

    float t = steps % 32 / 16.0;
    Output[id] = float4(t * t, t, sqrt(t), 1);
}
