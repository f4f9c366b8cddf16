// Each faulty line gets one error, and no other line gets any.
struct First { float a; }
struct Second { float a float b; float c; };
float4 tint : register(x0);
float lost(int a, { return a; }
Buffer<vector<float, 2>> pairs;
}
float main(float &x) {
    int a = 1
    int b = (a + ;
    int c[2] = { 1, + };
    for (int i = 0; i < ; i++) { a++; }
    if (a b) { a = 2; } else { a = 3; }
    float3 point;
    long wide = 1;
    a = 09 + 1;
    a = 1.5q;
    a = b @ c;
    a = "open;
    a = 1;
    void inner() { }
    return a;
