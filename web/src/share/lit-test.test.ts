import { expect, test } from "vitest";
import { litTest } from "./lit-test";

const command = ["opt", "-S", "-passes=scalarizer<load-store>"];
const input = "@gone = global i32 0\ndefine i32 @f() {\n  ret i32 0\n}\n";

test("values become variables, and what the pass deleted must stay away", () => {
  const output =
    "define i32 @f() {\n  %0 = add i32 1, 2\n  br label %b\n\nb:  ; preds = %a\n  ret i32 %0\n}\n";
  const lines = litTest({ command, input, result: { output } }).split("\n");
  expect(lines[0]).toBe(
    "; RUN: opt -S -passes='scalarizer<load-store>' %s | FileCheck %s --implicit-check-not='@gone ='",
  );
  expect(lines.filter((line) => line.startsWith("; CHECK"))).toEqual([
    "; CHECK-LABEL: define i32 @f() {",
    "; CHECK-NEXT:   [[TMP0:%[-a-zA-Z0-9_.$]+]] = add i32 1, 2",
    "; CHECK-NEXT:   br label %b",
    "; CHECK:      b:",
    "; CHECK-NEXT:   ret i32 [[TMP0]]",
    "; CHECK-NEXT: }",
  ]);
});

test("text that FileCheck would interpret is escaped", () => {
  const output = `${input}@a = global [1 x [1 x i8]] [[1 x i8] c"x"]\n`;
  expect(litTest({ command, input, result: { output } })).toContain('{{\\[}}[1 x i8] c"x"]');
  expect(litTest({ command, input: `${input}!0 = !{!"CHECK: x"}`, result: { output } })).toContain(
    "--check-prefix=CHECKX",
  );
});

test("a pass that fails gives a test of its error", () => {
  const text = litTest({ command, input, result: { error: "no good" } });
  expect(text).toMatch(/^; RUN: not opt .* %s 2>&1 \| FileCheck %s\n/);
  expect(text).toContain("; CHECK: no good\n");
});
