import { expect, test } from "vitest";
import { rowsOf } from "./registers";

test("runs and padding are cut at the ends of rows, and whole rows of one thing are drawn once", () => {
  const run = (label: string, offset: number, size: number) => ({
    label,
    offset,
    size,
    owner: 0,
    isFolded: false,
  });
  const rows = rowsOf([run("a", 8, 12), run("b", 68, 4)], 76).map(({ offset, count, cells }) => [
    offset,
    count,
    cells.map(({ run, size }) => `${run?.label ?? "-"}${size}`).join(" "),
  ]);
  expect(rows).toEqual([
    [0, 1, "-8 a8"],
    [16, 1, "a4 -12"],
    [32, 2, "-32"],
    [64, 1, "-4 b4 -4"],
  ]);
});
