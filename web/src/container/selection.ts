/** Selecting fields and bits, whichever of the tree, the hex dump and a link asks for it. */

import { batch } from "@preact/signals";
import { compilation } from "../state/compilation";
import { followBit, followedBits } from "../state/follow";
import { reportFailure } from "../state/notices";
import { type Doc, docs, keyOf, reader, roles, show, view } from "./documents";
import type { Bits, Field } from "./types";

let queue: Promise<unknown> = Promise.resolve();

/** Runs after the steps before it, so that each of several quick key presses starts where the last one ended. */
export function inTurn(step: () => unknown): void {
  queue = queue.then(step).catch(reportFailure);
}

export function selectedField(doc: Doc): Field | undefined {
  return doc.selection.value?.path.at(-1);
}

/** Whether the compiler still holds the trace that `doc` came from. */
export function isTraced(doc: Doc): boolean {
  return doc.compilationId !== undefined && doc.compilationId === compilation.value?.id;
}

/** The bits of `doc` that the followed instruction became. */
export function followedIn(doc: Doc): Bits[] {
  if (!isTraced(doc)) return [];
  return followedBits.value.map(({ bitOffset, bitLength }) => ({
    start: bitOffset,
    end: bitOffset + bitLength,
  }));
}

export function setExpanded(doc: Doc, ids: readonly number[], expanded: boolean): void {
  const others = doc.expanded.peek().filter((id) => !ids.includes(id));
  const next = expanded ? [...others, ...ids] : others;
  if (next.length !== doc.expanded.peek().length) doc.expanded.value = next;
}

/** Selects the last field of `path`, and opens the groups above it. */
export function select(doc: Doc, path: Field[], bits = path.at(-1)?.bits, cursor = bits?.start): void {
  if (!bits || cursor === undefined || path.length === 0) return;
  batch(() => {
    setExpanded(
      doc,
      path.slice(0, -1).map(({ id }) => id),
      true,
    );
    doc.selection.value = { path, bits, cursor };
  });
}

/** Lights up the instruction and the source line that the selection came from. */
function follow(doc: Doc): void {
  const selection = doc.selection.peek();
  if (selection && isTraced(doc)) void followBit(selection.cursor);
}

export async function selectField(doc: Doc, id: number, bits?: Bits): Promise<void> {
  select(doc, await reader.call("pathOfField", keyOf(doc), id), bits);
  follow(doc);
}

export async function selectBit(doc: Doc, wanted: number): Promise<void> {
  const bit = Math.max(0, Math.min(wanted, doc.bytes.length * 8 - 1));
  select(doc, await reader.call("pathAround", keyOf(doc), { start: bit, end: bit + 1 }), undefined, bit);
  follow(doc);
}

export async function selectBits(doc: Doc, bits: Bits): Promise<void> {
  select(doc, await reader.call("pathAround", keyOf(doc), bits), bits);
  follow(doc);
}

/** Goes to the hex dump of `doc`, with `bits` selected. */
export function showBytes(doc: Doc, bits: Bits): void {
  inTurn(async () => {
    await selectBits(doc, bits);
    const role = roles.find((role) => docs.peek()[role] === doc);
    batch(() => {
      if (role) show(role);
      view.value = "bytes";
    });
  });
}

/** Opens the shader's part, and selects its header. */
export async function selectStart(doc: Doc): Promise<void> {
  select(doc, await reader.call("startOf", keyOf(doc)));
}

/** Opens and selects in `doc` the fields that have the same names as those in `previous`. */
export async function carryOver(doc: Doc, previous: Doc): Promise<void> {
  const expanded = previous.expanded.peek();
  const path = previous.selection.peek()?.path.map(({ id }) => id) ?? [];
  const ids = await reader.call("counterparts", keyOf(doc), keyOf(previous), [...expanded, ...path]);
  const found = (ids: (number | undefined)[]) => ids.filter((id) => id !== undefined);
  const selected = found(ids.slice(expanded.length)).at(-1);
  if (selected) select(doc, await reader.call("pathOfField", keyOf(doc), selected));
  doc.expanded.value = found(ids.slice(0, expanded.length));
}
