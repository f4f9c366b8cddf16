/** Which rows of a diff are shown, and which are folded away. */

import type { RowRange } from "../api";

/** One entry of the list on the screen: a row, or a fold that stands for several. */
export interface Item extends RowRange {
  isFold: boolean;
}

/** Changes have some rows around them, and folding fewer than three saves no room. */
const forDiffs = { context: 3, shortestFold: 3 };

/** How many of the ascending `values` are at most `value`. */
export function countAtMost(values: ArrayLike<number>, value: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Folds {
  readonly itemCount: number;
  /** For each fold: its first row, the row after it, and its index among the items. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly indices: number[] = [];

  /** Folds all but `changes` (start, end, start, end, ...), their context and `opened`. */
  constructor(
    rowCount: number,
    changes: ArrayLike<number>,
    opened: readonly RowRange[],
    { context, shortestFold } = forDiffs,
  ) {
    const extra = opened.toSorted((a, b) => b.start - a.start);
    let [shownUpTo, hidden] = [0, 0];
    const show = (start: number, end: number) => {
      const foldEnd = Math.min(start, rowCount);
      if (foldEnd - shownUpTo >= shortestFold) {
        this.starts.push(shownUpTo);
        this.ends.push(foldEnd);
        this.indices.push(shownUpTo - hidden);
        hidden += foldEnd - shownUpTo - 1;
      }
      shownUpTo = Math.max(shownUpTo, end);
    };
    const showOpenedBefore = (row: number) => {
      for (let next = extra.at(-1); next && next.start < row; next = extra.at(-1))
        show(next.start, extra.pop()!.end);
    };
    for (let index = 0; index < changes.length; index += 2) {
      showOpenedBefore(changes[index]! - context);
      show(changes[index]! - context, changes[index + 1]! + context);
    }
    showOpenedBefore(Infinity);
    show(rowCount, rowCount);
    this.itemCount = rowCount - hidden;
  }

  /** Folds just the rows `hidden`, but for those in `opened`. */
  static hiding(rowCount: number, hidden: readonly RowRange[], opened: readonly RowRange[]): Folds {
    const edges = hidden.toSorted((a, b) => a.start - b.start).flatMap(({ start, end }) => [start, end]);
    return new Folds(rowCount, [0, ...edges, rowCount], opened, { context: 0, shortestFold: 1 });
  }

  item(index: number): Item {
    const fold = countAtMost(this.indices, index) - 1;
    if (this.indices[fold] === index)
      return { start: this.starts[fold]!, end: this.ends[fold]!, isFold: true };
    const start = fold < 0 ? index : this.ends[fold]! + index - this.indices[fold]! - 1;
    return { start, end: start + 1, isFold: false };
  }

  /** The index of the item that shows `row`, or of the fold that hides it. */
  indexOf(row: number): number {
    const fold = countAtMost(this.starts, row) - 1;
    return fold < 0 ? row : this.indices[fold]! + Math.max(0, row - this.ends[fold]! + 1);
  }

  /** The rows that the items from `start` up to `end` show. */
  rowsOf(start: number, end: number): RowRange[] {
    const ranges: RowRange[] = [];
    for (let index = start; index < Math.min(end, this.itemCount); index++) {
      const item = this.item(index);
      const last = ranges.at(-1);
      if (item.isFold) continue;
      if (last?.end === item.start) last.end = item.end;
      else ranges.push({ start: item.start, end: item.end });
    }
    return ranges;
  }
}
