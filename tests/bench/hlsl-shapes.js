// HLSL that finds quadratic work. Each shape takes a size, and its large size is given beside it.

import { lines } from "./shapes.js";

/** A compute shader whose body changes `v`. */
const shader = (declarations, body) => `RWStructuredBuffer<uint> Out;
${declarations}
[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  uint v = Out[id];
${body}
  Out[id] = v;
}
`;

const mix = (index) => `(v ^ (v >> ${1 + (index % 13)})) * ${2 * index + 3}u`;

export const HLSL_SHAPES = {
  "many functions": [
    5000,
    (size) =>
      shader(
        lines(size, (i) => `uint f${i}(uint v) { return ${mix(i)}; }`),
        lines(size, (i) => `v = f${i}(v);`),
      ),
  ],
  "long function": [
    10_000,
    (size) =>
      shader(
        "",
        lines(size, (i) => (i % 4 ? `v = ${mix(i)};` : `if (v & ${i + 1}) { Out[id + ${i}] = v; v += id; }`)),
      ),
  ],
  "deep call tree": [
    2000,
    (size) =>
      shader(
        `uint f0(uint v) { return v; }\n${lines(size, (i) => `uint f${i + 1}(uint v) { return f${i}(${mix(i)}) + v; }`)}`,
        `v = f${size}(v);`,
      ),
  ],
  "long unrolled loop": [
    10_000,
    (size) =>
      shader("", `[unroll(${size})] for (uint i = 0; i < ${size}; i++) v = (v ^ (v >> 7)) * (2 * i + 3);`),
  ],
  "many macros": [
    10_000,
    (size) =>
      shader(
        lines(size, (i) => `#define K${i} ${2 * i + 3}u\n#define M${i}(x) ((x ^ (x >> 5)) * K${i})`),
        lines(size, (i) => `v = M${i}(v);`),
      ),
  ],
  "long header, little used": [
    20_000,
    (size) =>
      shader(
        lines(
          size / 5,
          (i) => `struct S${i} { float4 a; uint b; };
static const uint c${i} = ${i};
uint f${i}(S${i} s) {
  return s.b * c${i} + (uint)dot(s.a, normalize(s.a));
}`,
        ),
        "v += f1((S1)v);",
      ),
  ],
};
