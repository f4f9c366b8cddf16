// Title: A blur
// Group: HLSL
// Pass: loop-unroll
// About: A loop over a texture is unrolled
// Picture: {"values":{"Radius":[0.012]}}

Texture2D<float4> Image : register(t0);
SamplerState Linear : register(s0);

cbuffer Settings : register(b0)
{
    float Radius;
};

static const float Weights[5] =
    { 0.06, 0.24, 0.4, 0.24, 0.06 };

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float4 sum = 0;
    [unroll]
    for (int i = 0; i < 5; i++)
    {
        float2 at = uv + (i - 2) * Radius;
        sum += Weights[i] * Image.Sample(Linear, at);
    }
    return sum;
}
