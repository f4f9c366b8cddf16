// Title: A first shader
// Group: HLSL
// Pass: mem2reg
// About: A macro, a branch and a vector

#define DAMPING 0.5

RWStructuredBuffer<float2> Velocities : register(u0);

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    float2 velocity = Velocities[id];
    // What falls, bounces.
    if (velocity.y < 0)
        velocity = velocity * -DAMPING;
    Velocities[id] = velocity;
}
