/** The pointer and the keyboard in the diff. */

import type { Spot, Side } from "../api";
import { hideHelp, hoverDelay, showHelp } from "../help/state";
import { tokenize } from "../ir/tokenize";
import { followedPlace } from "../state/follow";
import { reportFailure } from "../state/notices";
import { type Cursor, cursor, list, model, moveCursor, scrollRequest } from "./controller";
import type { DiffModel } from "./model";

/** The line, and the token if any, that a pointer event is on. */
function hit(event: MouseEvent): { row: number; side: Side; place: Spot; token?: Element } | undefined {
  const target = event.target as HTMLElement;
  const line = target.closest<HTMLElement>("[data-line]");
  const diff = model.peek();
  if (!line || !diff) return undefined;
  const token = target.closest<HTMLElement>("[data-column]") ?? undefined;
  const side = line.dataset.side as Side;
  const place = {
    stage: diff.stageOf(side),
    line: Number(line.dataset.line),
    column: Number(token?.dataset.column ?? 1),
  };
  return { row: Number(line.parentElement?.dataset.row), side, place, token };
}

export function onClick(event: MouseEvent): void {
  const found = hit(event);
  const isSelectingText = !event.shiftKey && getSelection()?.isCollapsed === false;
  if (!found || isSelectingText) return;
  moveCursor(found.row, found.side, event.shiftKey).catch(reportFailure);
  if (!event.shiftKey) followedPlace.value = found.place;
}

/** Keeps a selection of text to the side on which it starts. */
export function onMouseDown(event: MouseEvent): void {
  (event.currentTarget as HTMLElement).dataset.selecting = hit(event)?.side ?? "";
  if (event.shiftKey) event.preventDefault();
}

export function onMouseOver(event: MouseEvent): void {
  const found = event.buttons === 0 ? hit(event) : undefined;
  if (found?.token) showHelp(found.place, found.token.getBoundingClientRect(), hoverDelay);
  else hideHelp(hoverDelay);
}

function lineAt(diff: DiffModel, { row, side, column = 1 }: Cursor) {
  const found = diff.row(row);
  const present = found?.[side] ? side : side === "after" ? "before" : "after";
  const line = found?.[present];
  return (
    line && {
      side: present,
      text: line.text,
      place: { stage: diff.stageOf(present), line: line.number, column },
    }
  );
}

function stepToken(diff: DiffModel, at: Cursor, direction: 1 | -1): void {
  const line = lineAt(diff, at);
  if (!line) return;
  const columns = tokenize(line.text)
    .filter(({ kind }) => kind !== "comment")
    .map(({ from }) => from + 1);
  const current = columns.indexOf(at.column ?? 0);
  const column = columns.at(direction > 0 ? (current + 1) % columns.length : Math.max(current, 0) - 1);
  const token = document.querySelector(`#row-${at.row} [data-side="${line.side}"] [data-column="${column}"]`);
  cursor.value = { ...at, side: line.side, column };
  if (token && column) showHelp({ ...line.place, column }, token.getBoundingClientRect());
}

function indexAfterKey(key: string, index: number, count: number): number | undefined {
  const page = Math.max(1, (list.current?.pageSize() ?? 0) >> 1);
  const steps: Record<string, number> = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -page,
    PageDown: page,
    Home: -count,
    End: count,
  };
  const step = steps[key];
  return step && Math.max(0, Math.min(count - 1, index + step));
}

export function onKeyDown(event: KeyboardEvent): void {
  const diff = model.peek();
  if (!diff || event.ctrlKey || event.metaKey || event.altKey) return;
  const folds = diff.folds.peek();
  const at = cursor.peek();
  const index = at ? folds.indexOf(at.row) : (list.current?.top() ?? 0) - 1;
  const next = indexAfterKey(event.key, index, folds.itemCount);

  if (next !== undefined) {
    const row = folds.item(next).start;
    hideHelp();
    scrollRequest.value = { row, align: "nearest" };
    moveCursor(row, at?.side ?? "after", event.shiftKey).catch(reportFailure);
  } else if (at && event.key === "Enter") {
    if (folds.item(index).isFold) diff.open(folds.item(index));
    else followedPlace.value = lineAt(diff, at)?.place;
  } else if (at && (event.key === "," || event.key === ".")) {
    stepToken(diff, at, event.key === "." ? 1 : -1);
  } else if (at && event.key === "s") {
    moveCursor(at.row, at.side === "after" ? "before" : "after").catch(reportFailure);
  } else {
    return;
  }
  event.preventDefault();
}
