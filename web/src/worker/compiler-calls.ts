/** The compiler's calls, as they run in the worker. */

import * as dixel from "../../../wasm/pkg/dixel.js";
import type { DiffRequest, Place, RowRange, Side } from "../api";
import type { Job } from "../state/compilation";
import { Cancelled } from "./protocol";

const mostFollowedLines = 2000;

let held: { id: number; trace: dixel.Trace } | undefined;

/** Stage and line numbers mean something only in the trace that they came from. */
function trace(id: number): dixel.Trace {
  if (held?.id !== id) throw new Cancelled();
  return held.trace;
}

export const compilerCalls = {
  about: () => ({ version: dixel.version(), passes: dixel.listPasses() }),
  optionsFromRunLine: dixel.optionsFromRunLine,
  dumpAfterPass: dixel.dumpAfterPass,

  readText(bytes: Uint8Array) {
    const { text, diagnostics } = dixel.decode(bytes);
    if (text == null) throw new Error(diagnostics[0]?.message);
    return text;
  },

  trace(id: number, { files, options }: Job) {
    held?.trace.free();
    held = undefined;
    held = { id, trace: new dixel.Trace(files[0].text, options) };
    return { summary: held.trace.summary(), container: held.trace.container() };
  },

  text: (id: number, stage: number) => trace(id).text(stage) ?? "",

  /** The changes come as start, end, start, end, ...: as objects they would take the page long to receive. */
  diff(id: number, request: DiffRequest) {
    const diff = trace(id).diff(request) ?? { rowCount: 0, changes: [], added: 0, removed: 0 };
    return { ...diff, changes: Uint32Array.from(diff.changes.flatMap(({ start, end }) => [start, end])) };
  },

  follow(id: number, place: Place) {
    const followed = trace(id).follow(place);
    for (const { uses, related } of followed?.stages ?? []) {
      for (const lines of [uses, related]) lines.splice(mostFollowedLines);
    }
    followed?.sourceUses.splice(mostFollowedLines);
    return followed;
  },

  /** The text of some lines of a stage. */
  lines(id: number, stage: number, numbers: number[]) {
    const request = { before: stage, after: stage };
    return numbers.map((number) => trace(id).rows(request, number - 1, 1)[0]?.after?.text ?? "");
  },

  /** Each row of `ranges`, with its index. */
  rows(id: number, request: DiffRequest, ranges: RowRange[]) {
    return ranges.flatMap(({ start, end }) =>
      trace(id)
        .rows(request, start, end - start)
        .map((row, offset) => [start + offset, row] as const),
    );
  },

  rowOfLine: (id: number, request: DiffRequest, side: Side, line: number) =>
    trace(id).rowOfLine(request, side, line),
  hover: (id: number, place: Place) => trace(id).hover(place),
  graph: (id: number, stage: number, name: string) => trace(id).graph(stage, name),
  bitsOf: (id: number, place: Place) => trace(id).bitsOf(place),
  locateBit: (id: number, bit: number) => trace(id).locateBit(bit),
};
