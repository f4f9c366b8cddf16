// One ConstantBuffer may hold a resource, but an array of them may not.
struct Material { Texture2D<float> image; float tint; };
ConstantBuffer<Material> one;
ConstantBuffer<Material> many[2]; // ERROR: cannot hold resources
[numthreads(1, 1, 1)]
void main() {}
