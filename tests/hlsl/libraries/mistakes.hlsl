// ARGS: -T lib_6_3
struct Payload { float4 color; };
[shader("miss")] void copied(Payload payload) {} // ERROR: must be 'inout'
[shader("miss")] void plain(inout float4 color) {} // ERROR: must be a user-defined type
[shader("closesthit")] void lonely(inout Payload payload) {} // ERROR: takes two parameters
[shader("raygeneration")] int answers() { return 1; } // ERROR: must be void
export float4 fetch(Texture2D image) { return image[uint2(0, 0)]; } // ERROR: must not contain a resource
RaytracingShaderConfig sizes = { 16 }; // ERROR: the largest sizes
