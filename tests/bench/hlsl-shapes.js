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

/** Functions that each call the one before. `body` takes that one's name and its index. */
const callChain =
  (body, around = "") =>
  (size) =>
    shader(
      `uint f0(uint v) { return v; }\n${lines(size, (i) => `uint f${i + 1}(uint v) { ${body(`f${i}`, i)} }`)}`,
      `${around} v = f${size}(v);`,
    );

const inBranch = (f, i) => `uint r; if (v > ${i}) r = ${f}(${mix(i)}); else r = Out[0]; return r * v;`;
const withArray = (f, i) =>
  `uint a[2] = { v, 1 }; if (v > ${i}) a[v & 1] = ${f}(${mix(i)}); return a[v >> 31];`;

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
  "many ifs": [
    5000,
    (size) =>
      shader(
        "",
        lines(size, (i) => `if (v & ${i + 1}) v = ${mix(i)}; else v += id;`),
      ),
  ],
  "many loops": [
    2000,
    (size) =>
      shader(
        "",
        lines(size, (i) => `for (uint i${i} = 0; i${i} < id; i${i}++) v = ${mix(i)};`),
      ),
  ],
  "many unrolled loops": [
    2000,
    (size) =>
      shader(
        "",
        lines(size, (i) => `[unroll] for (uint i${i} = 0; i${i} < 3; i${i}++) v = ${mix(i)};`),
      ),
  ],
  "many early returns": [
    2000,
    (size) =>
      shader(
        `uint f(uint v) {\n${lines(size, (i) => `if (v == ${i}) return Out[${i}]; v = ${mix(i)};`)}\nreturn v; }`,
        "v = f(v);",
      ),
  ],
  "many returns of a call that branches": [
    2000,
    (size) =>
      shader(
        `uint g(uint v) { if (v & 1) Out[v] = 1; return v * 3; }
uint f(uint v) {\n${lines(size, (i) => `if (v == ${i}) return g(Out[${i}]); v = ${mix(i)};`)}\nreturn v; }`,
        "v = f(v);",
      ),
  ],
  "deep call tree": [2000, callChain((f, i) => `return ${f}(${mix(i)}) + v;`)],
  "deep call tree, in branches": [2000, callChain(inBranch)],
  "deep call tree, with arrays": [2000, callChain(withArray)],
  "deep call tree, in branches in a loop": [2000, callChain(inBranch, "while (v > id)")],
  "deep call tree, with arrays in a loop": [2000, callChain(withArray, "while (v > id)")],
  "deep call tree, in loops": [2000, callChain((f, i) => `while (v > ${i}) v = ${f}(${mix(i)}); return v;`)],
  "deep call tree, in loops with invariants": [
    2000,
    callChain(
      (f, i) => `for (uint i = 0; i < v; i++) v = ${f}(v + WaveGetLaneCount() * ${i + 2}); return v;`,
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
