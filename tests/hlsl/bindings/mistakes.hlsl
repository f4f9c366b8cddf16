// Declarations are checked whether they are used or not.
RWBuffer<float> written : register(t0); // ERROR: expected 'u' binding
cbuffer Wrong : register(u1) { float a; }; // ERROR: expected 'b' binding
Texture2D twice : register(t1) : register(t2); // ERROR: conflicting register semantics
float spaced : register(c0, space1); // ERROR: register space cannot be specified
cbuffer Crossing { float3 v : packoffset(c0.z); }; // ERROR: offset bind not valid
cbuffer Overlapping {
  float4 whole : packoffset(c0);
  float part : packoffset(c0.y); // ERROR: overlap between 'part', 'whole'
};
[numthreads(1, 1, 1)]
void main() {}
