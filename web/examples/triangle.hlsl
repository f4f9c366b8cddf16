// Title: One triangle
// Group: HLSL stages
// Pass: output
// About: A mesh shader

struct Vertex
{
    float4 position : SV_Position;
};

[outputtopology("triangle")]
[numthreads(3, 1, 1)]
void main(uint id : SV_GroupThreadID,
          out vertices Vertex corners[3],
          out indices uint3 faces[1])
{
    SetMeshOutputCounts(3, 1);
    float s, c;
    sincos(id * 2.0944, s, c);
    corners[id].position = float4(s, c, 0, 1);
    if (id == 0)
        faces[0] = uint3(0, 1, 2);
}
