/** Registers of 16 bytes, as the page draws and names them. */

import type { ByteRun, SignatureElement } from "./types";

export const rowBytes = 16;

/** The part of a run that lies in one row. Padding has no run. */
export interface Cell {
  run?: ByteRun;
  offset: number;
  size: number;
}

/** One row, or several that one run or one stretch of padding fills. */
export interface Row {
  offset: number;
  count: number;
  cells: Cell[];
}

export function rowsOf(runs: ByteRun[], size: number): Row[] {
  const rows: Row[] = [];
  let offset = 0;
  function fill(end: number, run?: ByteRun) {
    while (offset < end) {
      const column = offset % rowBytes;
      const count = column === 0 ? Math.floor((end - offset) / rowBytes) : 0;
      if (column === 0) rows.push({ offset, count: Math.max(1, count), cells: [] });
      const size = count > 0 ? count * rowBytes : Math.min(end - offset, rowBytes - column);
      rows.at(-1)?.cells.push({ run, offset, size });
      offset += size;
    }
  }
  for (const run of runs) {
    fill(run.offset);
    fill(run.offset + run.size, run);
  }
  fill(size);
  return rows;
}

/** "1.xy" */
export function placeOf({ register, components, stream }: SignatureElement): string {
  if (register === undefined) return "none";
  return `${register}.${components}${stream > 0 ? `, stream ${stream}` : ""}`;
}
