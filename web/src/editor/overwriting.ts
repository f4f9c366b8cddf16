/** Edits that leave nothing of a text. They start a new input, and Undo leads back to the old one. */

import { redo, undo } from "@codemirror/commands";
import type { Transaction } from "@codemirror/state";
import type { EditorView, KeyBinding } from "@codemirror/view";
import { overwrite, returnIfCutFrom } from "../state/files";
import { activeFile, input, recentInput, reopen } from "../state/session";

/** More than this much text around an edit is taken to be more than blank lines. */
const longestMargin = 200;

function leavesNothing({ changes, startState: { doc } }: Transaction): boolean {
  let [start, end, count] = [0, 0, 0];
  changes.iterChangedRanges((from, to) => ([start, end, count] = [from, to, count + 1]));
  if (count !== 1 || end - start < 2 || start + doc.length - end > longestMargin) return false;
  return (doc.sliceString(0, start) + doc.sliceString(end)).trim() === "";
}

/** Takes over a transaction that overwrites the text, and says whether it did. */
export function divertOverwrite(transaction: Transaction): boolean {
  const kinds = [
    "input.type",
    "input.paste",
    "input.drop",
    "delete.selection",
    "delete.cut",
    "delete.backward",
    "delete.forward",
  ];
  if (!kinds.some((kind) => transaction.isUserEvent(kind))) return false;
  const { startState, newDoc } = transaction;
  if (startState.doc.length === 0) return returnIfCutFrom(newDoc.toString());
  if (transaction.isUserEvent("input.type.compose") || !leavesNothing(transaction)) return false;
  overwrite(activeFile.peek(), newDoc.toString());
  return true;
}

/** The inputs that Undo has left, the last one last. */
const undone: string[] = [];

function stepTo(id: string | undefined): boolean {
  const [target, file] = [recentInput(id), activeFile.peek()];
  if (!target) return false;
  reopen(target);
  if (file < target.session.files.length) activeFile.value = file;
  return true;
}

function undoAcrossInputs(view: EditorView): boolean {
  const current = input.peek();
  if (!undo(view) && current && stepTo(current.replaces)) undone.push(current.id);
  return true;
}

function redoAcrossInputs(view: EditorView): boolean {
  if (!redo(view) && recentInput(undone.at(-1))?.replaces === input.peek()?.id) stepTo(undone.pop());
  return true;
}

export const undoKeymap: KeyBinding[] = [
  { key: "Mod-z", run: undoAcrossInputs },
  { key: "Mod-y", run: redoAcrossInputs },
  { key: "Mod-Shift-z", run: redoAcrossInputs },
];
