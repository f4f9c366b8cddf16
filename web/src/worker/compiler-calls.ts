/** The calls of the worker that holds the trace. The core of the WebAssembly keeps each export that is named here. */

import * as dixel from "../../../wasm/pkg/dixel.js";
import type { DiffRequest, Input, Options, RowRange, Side, Spot } from "../api";

import { Cancelled } from "./protocol";

const mostFollowedLines = 2000;

let held: { id: number; trace: dixel.Trace } | undefined;

/** Stage and line numbers mean something only in the trace that they came from. */
function trace(id: number): dixel.Trace {
  if (held?.id !== id) throw new Cancelled();
  return held.trace;
}

interface TraceRequest {
  /** The input as it would be if it is HLSL. Otherwise its first file is all that counts. */
  hlsl: dixel.HlslInput;
  /** Told from the text if absent. */
  language?: "hlsl" | "ir";
  options: Options;
  /** Leaves the stages' counts of lines to `countStages`. */
  defersCounts?: boolean;
}

function withTrace<T>(made: dixel.Trace, read: (trace: dixel.Trace) => T): T {
  try {
    return read(made);
  } finally {
    made.free();
  }
}

/** After this many ms of counting, other calls get their turn. */
const countingTurn = 10;

const mostComparedRows = 5000;

export const compilerCalls = {
  /** The last stage of an input that is not the one on the screen. */
  outputOf: (input: Input, options: Options) =>
    withTrace(dixel.Trace.uncounted(input, options), (trace) => ({
      error: trace.summary().diagnostics.find(({ severity }) => severity === "error")?.message,
      cost: trace.cost(),
      container: trace.container(),
      text: trace.text(trace.summary().stages.length - 1) ?? "",
    })),

  compareTexts: (before: string, after: string) =>
    withTrace(dixel.Trace.ofVariants(before, after), (trace) => {
      const request = { before: 0, after: 1 };
      return { outline: trace.diff(request), rows: trace.rows(request, 0, mostComparedRows) };
    }),

  about: () => ({ version: dixel.version(), passes: dixel.listPasses() }),
  dumpAfterPass: dixel.dumpAfterPass,
  languageOf: dixel.languageOf,

  trace(id: number, { hlsl, language, options, defersCounts }: TraceRequest) {
    held?.trace.free();
    held = undefined;
    const text = hlsl.files[0]?.text ?? "";
    const isHlsl = (language ?? dixel.languageOf(text)) === "hlsl";
    held = { id, trace: dixel.Trace.uncounted(isHlsl ? hlsl : text, options) };
    if (!defersCounts) while (held.trace.countNext());
    return { summary: held.trace.summary(), container: held.trace.container(), isCounted: !defersCounts };
  },

  /** Counts for a while. Gives the stages once all are counted. */
  countStages(id: number) {
    const end = performance.now() + countingTurn;
    while (trace(id).countNext()) if (performance.now() > end) return undefined;
    return trace(id).summary().stages;
  },

  asides: (id: number, stage: number) => trace(id).asides(stage),

  cost: (id: number) => trace(id).cost(),

  text: (id: number, stage: number) => trace(id).text(stage) ?? "",

  /** The changes come as start, end, start, end, ...: as objects they would take the page long to receive. */
  diff(id: number, request: DiffRequest) {
    const diff = trace(id).diff(request) ?? { rowCount: 0, changes: [], added: 0, removed: 0 };
    return { ...diff, changes: Uint32Array.from(diff.changes.flatMap(({ start, end }) => [start, end])) };
  },

  follow(id: number, place: Spot) {
    const followed = trace(id).follow(place);
    for (const { uses, related } of followed?.stages ?? []) {
      for (const lines of [uses, related]) lines.splice(mostFollowedLines);
    }
    for (const uses of [followed?.sourceUses, followed?.usedAt]) uses?.splice(mostFollowedLines);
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
  hover: (id: number, place: Spot) => trace(id).hover(place),
  graph: (id: number, stage: number, name: string) => trace(id).graph(stage, name),
  bitsOf: (id: number, place: Spot) => trace(id).bitsOf(place),

  locateBit(id: number, bit: number) {
    const found = trace(id).locateBit(bit);
    return found && { ...found, source: trace(id).sourceOfBit(bit) };
  },
};
