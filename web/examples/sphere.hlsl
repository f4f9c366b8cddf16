// Title: A lit sphere
// Group: HLSL
// Pass: instcombine
// About: A pixel shader that you can see and adjust
// Picture: {"values":{"Colour":[0.2,0.45,1],"Shine":[40]}}

cbuffer Material : register(b0)
{
    float3 Colour;
    float Shine;
};

float3 shade(float3 normal)
{
    float3 sun = normalize(float3(-3, -4, 5));
    float light = saturate(dot(normal, sun));
    float gleam = pow(light, Shine);
    return Colour * (0.15 + light) + gleam / 2;
}

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float2 p = (uv - 0.5) / 0.4;
    float depth = saturate(1 - dot(p, p));
    float3 ball = shade(float3(p, sqrt(depth)));
    float edge = smoothstep(0, 0.04, depth);
    return float4(lerp(0.08, ball, edge), 1);
}
