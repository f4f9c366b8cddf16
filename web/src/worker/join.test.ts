import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { join } from "./join";

const built = (name: string) =>
  readFileSync(new URL(`../../../wasm/pkg/dixel_${name}.wasm`, import.meta.url));

test("the core and the rest join to the very bytes that were cut", () => {
  expect(built("whole").equals(join(built("bg"), built("rest")))).toBe(true);
});
