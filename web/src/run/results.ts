/** What the newest compile's shader makes of the inputs. */

import { batch, signal } from "@preact/signals";
import { type Compilation, compilation } from "../state/compilation";
import { inputId } from "../state/session";
import { selectStage, verdicts } from "../state/stages";
import { messageOf } from "../ui/format";
import { Cancelled } from "../worker/protocol";
import { inputs } from "./inputs";
import { createLab, type Preview, type Report } from "./lab";

/** The buffers on show. They stay while newer ones are computed, or if an edit is refused. */
export const preview = signal<Preview>();
/** The check of exactly what is on show, if there has been one. */
export const report = signal<Report>();
/** Why the source or the inputs could not be read. */
export const refusal = signal<string>();
export const activity = signal<"running" | "checking">();

inputId.subscribe(() => (preview.value = report.value = refusal.value = undefined));

const lab = createLab();
/** Work younger than this many ms is left to finish: that is quicker than a new worker. */
const cancelAfter = 1000;
let current: { since: number } | undefined;

async function perform<T>(
  what: typeof activity.value,
  ask: (compiled: Compilation) => Promise<T>,
  show: (answer: T, compiled: Compilation) => void,
): Promise<void> {
  const compiled = compilation.peek();
  if (!compiled) return;
  if (current && performance.now() - current.since > cancelAfter) lab.cancel();
  const job = (current = { since: performance.now() });
  batch(() => {
    activity.value = what;
    report.value = verdicts.value = undefined;
  });
  try {
    const answer = await ask(compiled);
    if (job !== current) return;
    refusal.value = undefined;
    show(answer, compiled);
  } catch (error) {
    if (job === current && !(error instanceof Cancelled)) refusal.value = messageOf(error);
  } finally {
    if (job === current) activity.value = current = undefined;
  }
}

export function runInput(): Promise<void> {
  return perform(
    "running",
    ({ input, job }) => lab.call("preview", input, job.options, inputs.peek()),
    (answer) => (preview.value = answer),
  );
}

export function checkStages(): Promise<void> {
  return perform(
    "checking",
    ({ input, job }) => lab.call("check", input, job.options, inputs.peek()),
    showReport,
  );
}

function showReport(answer: Report, compiled: Compilation): void {
  // The report starts at the first IR.
  const first = Math.max(
    0,
    compiled.summary.stages.findIndex(({ name }) => name === "input"),
  );
  const checked = answer.stages.map(({ verdict, detail }) => ({
    outcome: verdict === "notRun" ? ("not run" as const) : verdict,
    detail: detail || undefined,
  }));
  const byStage = [...Array<undefined>(first), ...checked];
  batch(() => {
    report.value = answer;
    preview.value = answer.preview;
    verdicts.value = { compilationId: compiled.id, byStage };
    if (answer.finding) selectStage(first + answer.finding.stage);
  });
}

export function cancel(): void {
  lab.cancel();
}
