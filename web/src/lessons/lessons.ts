import type { Lesson } from "./lesson";

const scalarization: Lesson = {
  id: "scalarization",
  title: "Scalarization",
  about: "How one float4 operation becomes four",
  example: "vector-math",
  steps: [
    {
      pass: "input",
      lines: ["%sq = fmul", "%sum = fadd"],
      text: "HLSL’s `v * v + v` arrives as two instructions on `<4 x float>`. A GPU runs many threads side by side, each on scalars, so DXIL has no vector arithmetic. These two must go.",
    },
    {
      pass: "scalarizer",
      lines: ["%sq.i0 = fmul", "%sq.i3 = fmul"],
      follow: "%sq = fmul",
      text: "The scalarizer makes one `fmul` for each lane, named `.i0` to `.i3`. Each takes its operand out of the vector with `extractelement`. Click any vector operation to light up its scalars.",
    },
    {
      pass: "scalarizer",
      lines: ["%sum.i0 = fadd", "%sum.i3 = fadd"],
      follow: "%sum = fadd",
      text: "The additions use `%sq.i0` to `%sq.i3` directly. The vector `%sq` is never built, because nothing needs it any more.",
    },
    {
      pass: "scalarizer",
      lines: ["%sum.upto0 = ", "%sum = insertelement"],
      text: "The store is an intrinsic that still takes a vector, so a chain of `insertelement` puts `%sum` together again.",
    },
    {
      pass: "dxil-op-lower",
      lines: ["call void @dx.op.bufferStore"],
      text: "DXIL’s store takes four scalars and a mask, so the chain goes too, and no vector is left. Hover the call for its arguments. Then make the source’s `fadd` an `fsub`, and watch.",
    },
  ],
};

const arrays: Lesson = {
  id: "arrays",
  title: "Vectors in memory",
  about: "From a table of uint2 to a flat array",
  example: "vector-table",
  steps: [
    {
      pass: "input",
      lines: ["= getelementptr", "%corner = load"],
      text: "`corners` is an array of vectors. Hover the `getelementptr`: each step of `%which` is 8 bytes. In DXIL, memory holds only one-dimensional arrays of scalars.",
    },
    {
      pass: "dxil-data-scalarization",
      lines: ["@corners.scalarized = "],
      text: "First the type changes: each `<2 x i32>` becomes `[2 x i32]`. The bytes stay where they were, and the load still reads a vector.",
    },
    {
      pass: "scalarizer",
      lines: ["%corner.i0 = load", "%corner.i1 = load"],
      follow: "%corner = load",
      text: "With `load-store`, the scalarizer splits that load in two. The second needs its own address, one element further on.",
    },
    {
      pass: "dxil-flatten-arrays",
      lines: ["= mul i32 %which", "%corner.i1 = load"],
      text: "Now `[4 x [2 x i32]]` becomes `[8 x i32]`, and the arithmetic that the type stood for is written out: `which * 2 + lane`. Hover these addresses: they name the same bytes as before.",
    },
  ],
};

const resources: Lesson = {
  id: "resources",
  title: "The life of a buffer",
  about: "Pointers, registers, metadata and handles",
  example: "implicit-binding",
  steps: [
    {
      pass: "input",
      lines: ["%old = call", "%new = call"],
      text: "A buffer is a handle whose type says what it holds; hover `dx.RawBuffer`. `Old` asks for register `u0`. `New` names no register, so its binding is implicit.",
    },
    {
      pass: "dxil-resource-access",
      side: "before",
      lines: ["%src = call", "%x = load"],
      follow: "%x = load",
      text: "Clang reads a buffer through a pointer, so that LLVM’s optimizer understands it. DXIL has no pointers into buffers, so the pointer and its `load` become one call.",
    },
    {
      pass: "dxil-resource-implicit-binding",
      lines: ["(i32 0, i32 1, i32 1, i32 0"],
      text: "`New` gets the first free register of its class. The first two arguments are the space and the register: `u1` in space 0.",
    },
    {
      pass: "dxil-translate-metadata",
      lines: ['!"Old"', '!"New"'],
      text: "The driver learns of the buffers from `!dx.resources`, with one record for each. Hover a record for the meaning of its fields.",
    },
    {
      pass: "dxil-op-lower",
      lines: ["@dx.op.createHandleFromBinding", "@dx.op.annotateHandle"],
      text: "Every handle now has the same opaque type. From shader model 6.6, `annotateHandle` carries what the type used to say. Choose shader model 6.5 to see the older `createHandle`.",
    },
  ],
};

const constantBuffers: Lesson = {
  id: "constant-buffers",
  title: "Constant buffers",
  about: "Why members are read in rows of 16 bytes",
  example: "constant-buffer",
  steps: [
    {
      pass: "input",
      lines: ["%gain = load", "%bias = load"],
      text: "Clang makes each member a global in address space 2. Their offsets are in the buffer’s type: `gain` at 0, `tint` at 4 and `bias` at 16.",
    },
    {
      pass: "dxil-cbuffer-access",
      lines: ["%gain.load = ", "%gain.extract = "],
      follow: "%gain = load",
      text: "DXIL reads a constant buffer a row of 16 bytes at a time. `gain` is element 0 of row 0.",
    },
    {
      pass: "dxil-cbuffer-access",
      lines: ["%tint.load = ", "%tint.upto2 = "],
      follow: "%tint = load",
      text: "`tint` fills the rest of that row, elements 1 to 3. HLSL packs members so that no vector crosses into the next row, so one load is always enough for it.",
    },
    {
      pass: "dxil-cbuffer-access",
      lines: ["%bias.load = ", "%bias.extract = "],
      follow: "%bias = load",
      text: "`bias` starts row 1: the last argument of the call is the row.",
    },
    {
      pass: "dxil-forward-handle-accesses",
      side: "before",
      lines: ["%Fade.cb = load"],
      text: "Each access loaded the handle from a global. DXIL cannot keep a handle in memory, so each load is replaced by the handle that was stored there.",
    },
  ],
};

const intrinsics: Lesson = {
  id: "intrinsics",
  title: "From intrinsics to DXIL operations",
  about: "What becomes of normalize, dot and lerp",
  example: "lighting",
  steps: [
    {
      pass: "input",
      lines: ["%n = call", "%light = call"],
      text: "Each HLSL function arrives as an intrinsic. DXIL has an operation for some of them. The others must be built from those that it has.",
    },
    {
      pass: "dxil-intrinsic-expansion",
      lines: ["@llvm.dx.dot3", "fmul <3 x float>"],
      follow: "%n = call",
      text: "There is no `normalize`. It becomes `v * rsqrt(dot(v, v))`, and the dot product takes its six operands as scalars.",
    },
    {
      pass: "dxil-intrinsic-expansion",
      lines: ["fmul float %facing", "%dx.lerp = "],
      follow: "%light = call",
      text: "`lerp(a, b, t)` is `a + t * (b - a)`. Here `b - a` is constant, so it was folded to 0.75 as it was built.",
    },
    {
      pass: "dxil-op-lower",
      lines: ["@dx.op.unary.f32(i32 7"],
      follow: "%facing = call",
      text: "`saturate` does exist, as operation 7. Operations with the same signature share one function, here `dx.op.unary`, and the first argument says which is meant. Hover to see its name.",
    },
  ],
};

const metadata: Lesson = {
  id: "metadata",
  title: "What the driver is told",
  about: "Entry points, thread counts and shader flags",
  example: "shader-flags",
  steps: [
    {
      pass: "input",
      lines: ['"hlsl.numthreads"'],
      text: "To LLVM, a shader is a function with two string attributes, and the shader model is part of the target triple. A driver reads neither.",
    },
    {
      pass: "dxil-translate-metadata",
      lines: ["!dx.shaderModel", "!dx.entryPoints"],
      text: "It reads named metadata, which this pass writes. `!dx.entryPoints` lists each entry’s function, name, signatures, resources and properties.",
    },
    {
      pass: "dxil-translate-metadata",
      lines: ["= !{i32 0, i64 ", "!{i32 32, i32 1, i32 1}"],
      text: "Properties are pairs of a tag and a value. Tag 4 is the thread count, and tag 0 the shader flags. Hover them: dividing doubles needs a feature of its own, beyond having doubles.",
    },
    {
      pass: "dxil-prepare",
      side: "before",
      lines: ['"hlsl.numthreads"'],
      text: "The attributes have done their job, and DXIL does not allow them, so they are removed. The container repeats the features in its `SFI0` part, and the thread count in `PSV0`.",
    },
  ],
};

const miscompile: Lesson = {
  id: "miscompile",
  title: "Catch a miscompile",
  about: "Run every stage of a log to find the wrong pass",
  example: "miscompile",
  steps: [
    {
      pass: "dxil-data-scalarization",
      lines: ["@corners.scalarized = "],
      text: "This is no compile but a `-print-after-all` log, as your own LLVM would write it. Every stage is valid IR and looks plausible, yet the shader writes wrong corners.",
    },
    {
      pass: "scalarizer",
      lines: ["%corner.i0 = load", "%corner.i1 = load"],
      tab: "run",
      text: "Press **Check** in the Run tab. Every stage runs on the same inputs, and the pass list marks each as same or differs. The first that differs is at fault.",
    },
    {
      pass: "dxil-flatten-arrays",
      lines: ["= mul i32 %which, 1", "%corner.i1 = load"],
      tab: "run",
      text: "Here it is. A row has two elements, but the second lane’s index multiplies `%which` by 1. Hover the addresses on both sides: 8 bytes a step before, and 4 after.",
    },
  ],
};

export const lessons = [scalarization, arrays, resources, constantBuffers, intrinsics, metadata, miscompile];
