/** Keeps the diff on the screen in step with the selection, and moves its cursor. */

import { batch, computed, effect, signal } from "@preact/signals";
import { createRef } from "preact";
import type { DiffRequest, RowRange, Side } from "../api";
import { hideHelp } from "../help/state";
import { compilation } from "../state/compilation";
import { diffTarget, followed, followedPlace } from "../state/follow";
import { isPhone } from "../state/layout";
import { reportFailure } from "../state/notices";
import { setView, view } from "../state/session";
import { baseStage, diffRequest, selectedKey, selectedStage, showsOutput, stages } from "../state/stages";
import type { VirtualListHandle } from "../ui/VirtualList";
import { changeStep } from "./commands";
import { countAtMost } from "./folds";
import { DiffModel } from "./model";

export const model = signal<DiffModel>();
export const list = createRef<VirtualListHandle>();

export interface Cursor {
  row: number;
  side: Side;
  /** The token that the keyboard has stepped to. */
  column?: number;
}

export const cursor = signal<Cursor>();

/** How many items are fetched ahead of showing a diff. */
const firstItems = 50;
let drawnItems: RowRange = { start: 0, end: firstItems };

export function onDrawn(start: number, end: number): void {
  drawnItems = { start, end };
  model.peek()?.fetchItems(start, end).catch(reportFailure);
}

export type Role = "definition" | "related" | "use";

/** What each line of each side is to the followed value. */
export const roles = computed(() => {
  const of = (side: Side) => {
    const entry = followed.value?.stages.find(({ stage }) => stage === model.value?.stageOf(side));
    const as = (role: Role, lines: number[] = []) => lines.map((line) => [line, role] as const);
    return new Map([
      ...as("use", entry?.uses),
      ...as("related", entry?.related),
      ...as("definition", entry?.definitions),
    ]);
  };
  return { before: of("before"), after: of("after") };
});

const mostRevealedRows = 8;

/** A row to scroll to once the list has been drawn with the current folds, and how many `more` to bring along. */
export const scrollRequest = signal<{ row: number; align: "start" | "center" | "nearest"; more?: number }>();

/** The lines of a diff that deserve to be in view: those of the followed value, on the later side if it is there. */
function followedLines(diff: DiffModel): { side: Side; from: number; to: number } | undefined {
  for (const side of ["after", "before"] as const) {
    const entry = followed.peek()?.stages.find(({ stage }) => stage === diff.stageOf(side));
    const lines = entry ? [...entry.definitions, ...entry.related] : [];
    const from = Math.min(...lines);
    if (lines.length > 0) return { side, from, to: Math.max(...lines.filter((line) => line < from + 20)) };
  }
  return undefined;
}

function reveal(side: Side, from: number, to?: number): void {
  const diff = model.peek();
  diff?.uncover(side, from, to).then((row) => {
    if (row === undefined || diff !== model.peek()) return;
    cursor.value = { row, side };
    scrollRequest.value = { row, align: "center", more: Math.min((to ?? from) - from, mostRevealedRows) };
  }, reportFailure);
}

/** Fetches all that the first frame of a diff needs, so that it replaces the last one without a flicker. */
async function prepare(diff: DiffModel, isSameSubject: boolean): Promise<number | undefined> {
  if (isSameSubject) {
    diff.opened.value = model.peek()?.opened.peek() ?? [];
    const start = Math.max(0, Math.min(drawnItems.start, diff.folds.peek().itemCount - firstItems));
    return void (await diff.fetchItems(start, Math.min(drawnItems.end, start + 4 * firstItems)));
  }
  const offending = stages.peek()[diff.request.after]?.offendingLines[0];
  const fault = offending ? ({ side: "after", from: offending, to: offending } as const) : undefined;
  const wanted = view.peek().lines ?? followedLines(diff) ?? fault;
  const row =
    (wanted && (await diff.uncover(wanted.side, wanted.from, wanted.to))) ?? (await diff.firstRowOfCode());
  const index = diff.folds.peek().indexOf(row);
  await diff.fetchItems(Math.max(0, index - 15), index + firstItems);
  return row;
}

function keepModelCurrent(): () => void {
  let shown: { origin?: string; subject: string } | undefined;
  // A string, so that selecting lines does not count as a change.
  const subject = computed(
    () => `${baseStage.value?.key} ${selectedStage.value?.key} ${diffRequest.value?.function}`,
  );
  return effect(() => {
    const next = { origin: compilation.value?.job.inputId, subject: subject.value };
    const [id, request] = [compilation.value?.id, diffRequest.peek()];
    let isWanted = true;
    hideHelp();
    // While the source does not parse, the last diff stays in view.
    if (id === undefined || (!request && next.origin !== shown?.origin)) model.value = undefined;
    if (id === undefined || !request) return;

    async function load(id: number, request: DiffRequest) {
      const diff = await DiffModel.load(id, request, showsOutput.peek());
      const linesAtStart = view.peek().lines;
      const row = await prepare(
        diff,
        !!model.peek() && next.origin === shown?.origin && next.subject === shown?.subject,
      );
      if (!isWanted) return;
      shown = next;
      batch(() => {
        model.value = diff;
        if (row === undefined) return;
        const side = view.peek().lines?.side;
        cursor.value = side && { row, side };
        // Some lines above give context, where that leaves the row itself in view.
        const lead = (side || diff.outline.changes.length > 0) && !isPhone.peek() ? 4 : 0;
        scrollRequest.value = { row: Math.max(0, row - lead), align: "start" };
      });
      // Lines may have been selected while the diff was on its way.
      const { lines } = view.peek();
      if (lines && lines !== linesAtStart) reveal(lines.side, lines.from, lines.to);
    }
    load(id, request).catch(reportFailure);
    return () => void (isWanted = false);
  });
}

function isCurrent(): boolean {
  const [diff, request] = [model.peek(), diffRequest.peek()];
  return (
    diff?.compilationId === compilation.peek()?.id &&
    diff?.request.before === request?.before &&
    diff?.request.after === request?.after
  );
}

/** Moves the cursor to a row and selects its line, or with `extend`, every line from the selection to it. */
export async function moveCursor(row: number, preferred: Side, extend = false): Promise<void> {
  const diff = model.peek();
  if (!diff) return;
  const folds = diff.folds.peek();
  cursor.value = { row, side: preferred };
  if (folds.item(folds.indexOf(row)).isFold) return;
  await diff.fetch([{ start: row, end: row + 1 }]);
  const found = diff.row(row);
  if (cursor.peek()?.row !== row || !found || (extend && !found[preferred])) return;
  const side = found[preferred] ? preferred : preferred === "after" ? "before" : "after";
  const line = found[side]?.number ?? 1;
  const old = view.peek().lines;
  const anchor = extend && old?.side === side ? (anchorLine === old.to ? old.to : old.from) : line;
  anchorLine = anchor;
  setView({
    pass: selectedKey.peek(),
    lines: { side, from: Math.min(anchor, line), to: Math.max(anchor, line) },
  });
}

/** The end of the selection that stays put when it is extended. */
let anchorLine = 0;

function goToChange(direction: 1 | -1): void {
  const diff = model.peek();
  const starts = diff?.outline.changes.filter((_, index) => index % 2 === 0);
  if (!starts?.length) return;
  const from = cursor.peek()?.row ?? -1;
  const index = direction > 0 ? countAtMost(starts, from) : countAtMost(starts, from - 1) - 1;
  const row = starts.at(index % starts.length) ?? 0;
  scrollRequest.value = { row, align: "center" };
  moveCursor(row, "after").catch(reportFailure);
}

/** Returns the function that stops it. */
export function startDiff(): () => void {
  const subscriptions = [
    keepModelCurrent(),
    changeStep.subscribe((step) => step && goToChange(step.direction)),
    diffTarget.subscribe(
      (target) => target && isCurrent() && reveal(target.side, target.line, view.peek().lines?.to),
    ),
    followed.subscribe(() => {
      const diff = model.peek();
      const lines = diff && followedPlace.peek()?.stage === undefined && followedLines(diff);
      if (lines && isCurrent()) reveal(lines.side, lines.from, lines.to);
    }),
  ];
  return () => subscriptions.forEach((stop) => stop());
}
