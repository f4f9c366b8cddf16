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
