// Every form that the parser knows.
#pragma pack_matrix(row_major)

namespace shapes {
struct Base { float size; };
enum class Side : uint { Left, Right = 4, };
namespace detail { typedef float3 Triple, Triples[2]; }
}
using namespace shapes;
using Count = unsigned int;
typedef struct { uint low : 4; uint : 4; uint high : 8; } Bits;

template <typename T = float, int N = (3 > 2) + 1>
struct Stack : Base {
    typedef T Element;
    static const int capacity = N;
    // A method may use a template that is declared after it.
    T first() { return at<0>(); }
    template <int I> T at() { return items[I]; }
    T operator[](int index) { return items[index]; }
    bool operator<(Stack other) { return size < other.size; }
    void clear();
    T items[N];
};
template <> struct Stack<bool, 1> { uint bits; };
template <typename T, int N> void Stack<T, N>::clear() { items[0] = (Element)0; }
template <typename T> typename T::Element top(T stack) { return stack.template at<0>(); }

cbuffer Frame : register(b1, space2) {
    column_major float4x4 view : packoffset(c0);
    float time : packoffset(c4.y);
}
[[vk::binding(0, 1)]] Texture2D<unorm float4> colors[] : register(ps, t0[2]) < string label = "a > b"; >;
StructuredBuffer<vector<float, 4> > points : register(space1);
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; };
ByteAddressBuffer bytes;
technique11 Old { pass { SetPixelShader(0); } }

struct [raypayload] Hit { float t : read(caller) : write(closesthit, miss); };

float4 main(float4 position : SV_Position, sample float2 center : CENTER, uint indices : INDEX) : SV_Target {
    detail::Triple sum = 1.0.xxx + 2.rrr, (other) = {1, .5e-1f, 0x1p2,};
    Stack<> stack = (Stack<>)0;
    float sample = 1.#INF, half3 = 2;
    sample = (half3) - bytes.Load<float>(0) * sizeof(Bits) + top(stack);
    [unroll(4)] for (int i = 0, j = 1; i < 4; ++i, j <<= 1) {
        if (int k = i & j) continue;
        else [branch] if (i > 2) break;
        else discard;
    }
    do sum.x--; while (sum.x > position.x);
    switch (indices) {
        case 'a': case (uint)Side::Right: return 0;
        default: ;
    }
    return float4(sum, ::time ? center.x : sample);
}
