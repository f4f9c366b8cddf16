import { expect, test } from "vitest";
import { longestColouredLine, tokenize } from "./tokenize";

const kinds = (line: string) => tokenize(line).map(({ kind, from, to }) => `${kind} ${line.slice(from, to)}`);

test("an instruction", () => {
  expect(kinds("  %a.i0 = fmul fast float %1, -1.5e+00, !dbg !7 ; why")).toEqual([
    "local %a.i0",
    "opcode fmul",
    "keyword fast",
    "type float",
    "local %1",
    "number -1.5e+00",
    "metadata !dbg",
    "metadata !7",
    "comment ; why",
  ]);
});

test("quotes hide semicolons and spaces", () => {
  expect(kinds('@"a b" = c";" undef')).toEqual(['global @"a b"', 'string c";"', "number undef"]);
});

test("labels", () => {
  expect(kinds("for.body:")).toEqual(["label for.body:"]);
  expect(kinds("12:")).toEqual(["label 12:"]);
});

test("a huge line costs no more than a long one", () => {
  expect(tokenize("i32 1, ".repeat(1e6)).at(-1)?.to).toBeLessThanOrEqual(longestColouredLine);
});
