/** One diff as the page holds it: its outline, and only those rows that have been in view. */

import { computed, signal } from "@preact/signals";
import type { Asides, DiffRequest, Row, RowRange, Side } from "../api";
import { foldUnchanged, showDeclarations, showOtherMetadata } from "../state/preferences";
import { compiler } from "../worker/client";
import { Folds } from "./folds";

const mostCachedRows = 2000;

interface Outline {
  rowCount: number;
  /** Start, end, start, end, ... of the runs of changed rows. */
  changes: Uint32Array;
  added: number;
  removed: number;
}

export class DiffModel {
  /** The folded rows that the user has opened. */
  readonly opened = signal<readonly RowRange[]>([]);
  readonly folds = computed(() => {
    const { rowCount, changes } = this.outline;
    if (this.asides) {
      const declarations = showDeclarations.value ? [] : this.asides.declarations;
      const metadata = showOtherMetadata.value ? [] : this.asides.metadata;
      return Folds.hiding(rowCount, [...declarations, ...metadata], this.opened.value);
    }
    const isFolded = foldUnchanged.value && changes.length > 0;
    return isFolded
      ? new Folds(rowCount, changes, this.opened.value)
      : new Folds(rowCount, [0, rowCount], []);
  });

  private readonly rows = new Map<number, Row>();
  private readonly arrivals = signal(0);

  private constructor(
    readonly compilationId: number,
    readonly request: DiffRequest,
    readonly outline: Outline,
    /** What the filters can hide, if this is the final listing. */
    readonly asides?: Asides,
  ) {}

  static async load(compilationId: number, request: DiffRequest, isOutput = false): Promise<DiffModel> {
    const [outline, asides] = await Promise.all([
      compiler.call("diff", compilationId, request),
      isOutput && !request.function ? compiler.call("asides", compilationId, request.after) : undefined,
    ]);
    return new DiffModel(compilationId, request, outline, asides);
  }

  /** The row, if it has been fetched. Whoever reads it is drawn again when more arrive. */
  row(index: number): Row | undefined {
    return this.arrivals.value > 0 ? this.rows.get(index) : undefined;
  }

  async fetch(ranges: RowRange[]): Promise<void> {
    const missing = ranges.flatMap(({ start, end }) => {
      while (start < end && this.rows.has(start)) start++;
      while (start < end && this.rows.has(end - 1)) end--;
      return start < end ? [{ start, end }] : [];
    });
    if (missing.length === 0) return;
    const fetched = await compiler.call("rows", this.compilationId, this.request, missing);
    if (this.rows.size > mostCachedRows) this.keepOnly(ranges);
    for (const [index, row] of fetched) this.rows.set(index, row);
    this.arrivals.value++;
  }

  private keepOnly(ranges: RowRange[]): void {
    for (const index of this.rows.keys()) {
      if (!ranges.some(({ start, end }) => start <= index && index < end)) this.rows.delete(index);
    }
  }

  fetchItems(start: number, end: number): Promise<void> {
    return this.fetch(this.folds.peek().rowsOf(start, end));
  }

  open(range: RowRange): void {
    this.opened.value = [...this.opened.peek(), range];
  }

  stageOf(side: Side): number {
    return this.request[side];
  }

  /** Where reading starts: at the first change inside a function, or without changes at the first function. */
  async firstRowOfCode(): Promise<number> {
    const { changes, rowCount } = this.outline;
    const ranges =
      changes.length > 0
        ? Array.from({ length: Math.min(changes.length / 2, 8) }, (_, run) => ({
            start: changes[2 * run]!,
            end: Math.min(changes[2 * run + 1]!, changes[2 * run]! + 20),
          }))
        : [{ start: 0, end: Math.min(rowCount, 80) }];
    await this.fetch(ranges);
    const pattern = changes.length > 0 ? /^(define | {2}\S)/ : /^define /;
    for (const { start, end } of ranges) {
      for (let index = start; index < end; index++) {
        const row = this.rows.get(index);
        if (pattern.test((row?.after ?? row?.before)?.text ?? "")) return index;
      }
    }
    return changes[0] ?? 0;
  }

  /** Unfolds the lines `from` to `to` of one side, and gives the row of the first. */
  async uncover(side: Side, from: number, to = from): Promise<number | undefined> {
    const rowOf = (line: number) => compiler.call("rowOfLine", this.compilationId, this.request, side, line);
    const [first, last] = await Promise.all([rowOf(from), rowOf(to)]);
    if (first == null) return undefined;
    const folds = this.folds.peek();
    const end = Math.max(first, last ?? first) + 1;
    const [top, bottom] = [folds.indexOf(first), folds.indexOf(end - 1)];
    const isHidden = bottom - top < end - 1 - first || folds.item(top).isFold || folds.item(bottom).isFold;
    if (isHidden) this.open({ start: first - 2, end: end + 2 });
    return first;
  }
}
