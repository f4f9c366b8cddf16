/** Sources for the browser tests. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readExample } from "../../web/src/examples/example";
import { root } from "./site";

export function example(file: string): string {
  return readExample(file, readFileSync(join(root, "web/examples", file), "utf8")).source;
}

export const vectorMath = example("vector-math.ll");

/** The first example, with `count` more lines of vector arithmetic. */
export function longShader(count: number): string {
  const lines = Array.from({ length: count }, (_, index) =>
    index % 4 === 0
      ? `  %t${index + 1} = fmul <4 x float> %t${index}, %v`
      : index % 4 === 1
        ? `  %t${index + 1} = extractelement <4 x float> %t${index}, i32 1`
        : index % 4 === 2
          ? `  %t${index + 1} = fadd float %t${index}, ${index}.0`
          : `  %t${index + 1} = insertelement <4 x float> %t${index - 2}, float %t${index}, i32 2`,
  );
  const chain = `  %t0 = fsub <4 x float> %v, %sq\n${lines.join("\n")}\n  %sum = fadd <4 x float> %t${count}, %v`;
  return vectorMath.replace("  %sum = fadd <4 x float> %sq, %v", chain);
}

export const litTest = `; RUN: opt -S -passes='function(scalarizer<load-store>)' -mtriple=dxil-pc-shadermodel6.3-library %s | FileCheck %s

; CHECK: add i32
define <2 x i32> @twice(<2 x i32> %v) {
  %sum = add <2 x i32> %v, %v
  ret <2 x i32> %sum
}

define i32 @other(i32 %x) {
  ret i32 %x
}
`;

/** Its runs hold, hold, lack a tool, fail on purpose, and fail because LLVM's expansion of powi is wrong. */
export const splitTest = `; RUN: split-file %s %t
; RUN: opt -disable-output -passes='require<dxil-metadata>,print<dxil-metadata>' %t/square.ll 2>&1 | FileCheck %s --check-prefix=INFO
; RUN: not opt -S -dxil-op-lower %t/double.ll 2>&1 | FileCheck %t/double.ll --check-prefix=ERROR
; RUN: llc --filetype=obj %t/square.ll -o - | llvm-bcanalyzer | FileCheck %s --check-prefix=INFO
; RUN: opt -S -dxil-finalize-linkage %t/double.ll | FileCheck %s --check-prefix=KEPT
; RUN: opt -S -dxil-resource-type -dxil-intrinsic-expansion \\
; RUN:   %t/square.ll | FileCheck %t/square.ll
; INFO: Shader Model Version : 6.6
; KEPT: @hidden_var = hidden global i8

;--- double.ll
target triple = "dxil-pc-shadermodel6.6-library"
@hidden_var = hidden global b8 0
; ERROR: Cannot create Sin operation: Invalid overload type
define double @f(double %x) {
  %y = call double @llvm.sin(double %x)
  ret double %y
}

;--- square.ll
target triple = "dxil-pc-shadermodel6.6-library"
%Floats = type target("dx.RawBuffer", float, 1, 0)

; CHECK: [[X:%.*]] = load float
; CHECK-NOT: llvm.log2
; CHECK: store float {{.*}} %first
; CHECK-NEXT: ret void
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %data = call %Floats @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %first = call ptr @llvm.dx.resource.getpointer(%Floats %data, i32 0)
  %second = call ptr @llvm.dx.resource.getpointer(%Floats %data, i32 1)
  %x = load float, ptr %first
  %noise = fadd float %x, 1.0
  store float %noise, ptr %second
  %square = call float @llvm.powi.f32.i32(float %x, i32 2)
  store float %square, ptr %first
  ret void
}
`;
