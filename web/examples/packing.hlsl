// Title: Packing a cbuffer
// Group: HLSL
// Pass: output
// About: Members, rows of 16 bytes, and padding

cbuffer Light : register(b0)
{
    float2 Offset;
    float3 Colour;
    float Range;
    float Falloff[2];
};

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float d = length(uv - Offset) / Range;
    float fade = Falloff[0] - d * Falloff[1];
    return float4(Colour * saturate(fade), 1);
}
