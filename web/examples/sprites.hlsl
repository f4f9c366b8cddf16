// Title: Sprites
// Group: HLSL stages
// Pass: output
// About: A geometry shader makes a quad of a point

struct Corner
{
    float4 position : SV_Position;
    float2 uv : TEXCOORD;
};

[maxvertexcount(4)]
void main(point float4 centre[1] : SV_Position,
          inout TriangleStream<Corner> strip)
{
    for (uint i = 0; i < 4; i++)
    {
        Corner corner;
        corner.uv = float2(i & 1, i >> 1);
        corner.position = centre[0];
        corner.position.xy += corner.uv / 8;
        strip.Append(corner);
    }
}
