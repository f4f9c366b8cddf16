import { expect, test } from "vitest";
import { Folds } from "./folds";

function outline(folds: Folds): string {
  const items = Array.from({ length: folds.itemCount }, (_, index) => folds.item(index));
  return items.map(({ start, end, isFold }) => (isFold ? `[${start},${end})` : start)).join(" ");
}

test("changes keep three rows of context", () => {
  expect(outline(new Folds(30, [10, 11], []))).toBe("[0,7) 7 8 9 10 11 12 13 [14,30)");
});

test("a gap too short to save room is not folded", () => {
  expect(outline(new Folds(11, [0, 1, 9, 10], []))).toBe("0 1 2 3 4 5 6 7 8 9 10");
});

test("opened rows split a fold, in whatever order they were opened", () => {
  const opened = [
    { start: 28, end: 40 },
    { start: 10, end: 12 },
  ];
  expect(outline(new Folds(30, [0, 1], opened))).toBe("0 1 2 3 [4,10) 10 11 [12,28) 28 29");
});

test("every row is in the item that indexOf names", () => {
  const folds = new Folds(100, [5, 6, 40, 45, 99, 100], [{ start: 60, end: 61 }]);
  for (let row = 0; row < 100; row++) {
    const { start, end } = folds.item(folds.indexOf(row));
    expect(start <= row && row < end, `row ${row}`).toBe(true);
  }
});

test("only rows that are shown are asked for", () => {
  expect(new Folds(30, [0, 1, 20, 21], []).rowsOf(2, 7)).toEqual([
    { start: 2, end: 4 },
    { start: 17, end: 19 },
  ]);
});
