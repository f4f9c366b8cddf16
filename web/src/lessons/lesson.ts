/** A lesson is an example and a list of steps. Steps find their lines by text, so they outlive small edits. */

import type { Side } from "../api";
import { lineWith } from "../examples/example";
import type { LineRange } from "../share/session";
import type { DetailsTab } from "../state/layout";

export interface Step {
  pass: string;
  /** The side of the diff that `lines` is on; "after" if absent. */
  side?: Side;
  /** Text in the first line to select, and in the last if there are several. */
  lines: [first: string, last?: string];
  /** Text in the source line whose value is followed. */
  follow?: string;
  tab?: DetailsTab;
  /** What to notice, with `code` in backticks. */
  text: string;
}

export interface Lesson {
  id: string;
  title: string;
  about: string;
  example: string;
  steps: Step[];
}

/** The lines that `step` points at, given the IR on its side of the diff. */
export function linesOfStep(
  { side = "after", lines: [first, last] }: Step,
  ir: string,
): LineRange | undefined {
  const from = lineWith(ir, first);
  const to = from && last ? lineWith(ir, last, from) : from;
  return from && to ? { side, from, to } : undefined;
}
