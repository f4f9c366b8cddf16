/** HLSL that nests up to the limits fits the stack of a worker, which is smaller than a program's. */

import { expect, test } from "vitest";
import { downloadContainer, usePlayground } from "./harness";

const { open } = usePlayground();

const shader = (body: string, declarations = "") => `RWStructuredBuffer<int> values;
${declarations}
[numthreads(1, 1, 1)]
void main() {
  int x = values[0];
  ${body}
}
`;

const repeat = (count: number, part: (index: number) => string, separator: string) =>
  Array.from({ length: count }, (_, index) => part(index)).join(separator);

const sums = `template <int N> struct Sum {
  static const int total = N + Sum<N - 1>::total;
  static int of(int x) { return total * x + Sum<N - 1>::of(x); }
};
template <> struct Sum<0> {
  static const int total = 0;
  static int of(int x) { return x; }
};`;

const openHlsl = (text: string) =>
  open({ session: { language: "hlsl", flags: "-T cs_6_0", files: [{ name: "deep.hlsl", text }] } });

test.each(
  Object.entries({
    "a sum of 1,000 terms": shader(`values[0] = ${repeat(1000, (n) => `values[${n}]`, "\n + ")};`),
    "a chain of 1,000 else if": shader(repeat(1000, (n) => `if (x == ${n}) values[${n}] = x;`, "\nelse ")),
    "250 brackets": shader(`values[1] = ${"(".repeat(250)}x${")".repeat(250)};`),
    "250 calls": shader(`values[1] = ${"abs(".repeat(250)}x${")".repeat(250)};`),
    "250 blocks": shader(`${"{".repeat(250)}values[1] = x;${"}".repeat(250)}`),
    "templates 127 deep": shader("values[1] = Sum<127>::of(x);", sums),
  }),
)("%s compiles", async (_, text) => {
  const container = await downloadContainer(await openHlsl(text));
  expect(container.subarray(0, 4).toString()).toBe("DXBC");
});

test.each([
  ["a sum", "1100", shader(`values[1] = ${repeat(5000, () => "x", "\n + ")};`)],
  ["brackets", "256", shader(`values[1] = ${"(".repeat(5000)}x${")".repeat(5000)};`)],
  ["templates", "128", shader("values[1] = Sum<5000>::of(x);", sums)],
])("%s past the limit of %s: the error names it", async (_, limit, text) => {
  const page = await openHlsl(text);
  expect(await page.getByRole("alert").first().textContent()).toContain(limit);
});
