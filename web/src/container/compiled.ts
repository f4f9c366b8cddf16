/** Keeps the compiled container, and the bits of the followed instruction in it, in view. */

import { batch } from "@preact/signals";
import { compilation, settled } from "../state/compilation";
import { followedBits } from "../state/follow";
import { files, name } from "../state/session";
import { type Doc, docs, keyOf, read, reader, setDoc, show, skim, skimmed, view } from "./documents";
import { carryOver, followedIn, inTurn, select, selectStart } from "./selection";

/** The last container that compiled, whose place an error in between should not lose. */
let previous: Doc | undefined;

/** A container of fewer bytes is read whole in a few ms. */
const worthSkimming = 8000;

/** Whether all that is open in the tree is a part, so that no field of the bitcode is in view. */
const isShallow = ({ expanded, selection }: Doc) =>
  expanded.peek().length <= 1 && (selection.peek()?.path.length ?? 0) <= 2;

function showCompiled(doc: Doc | undefined): void {
  batch(() => {
    skimmed.value = doc?.isSkimmed ? doc : undefined;
    if (!doc?.isSkimmed) setDoc("compiled", doc);
  });
}

async function readCompiled(): Promise<void> {
  const current = compilation.peek();
  if (!current?.container) return showCompiled(undefined);
  const canWait =
    current !== settled.peek() && view.peek() === "bytes" && current.container.length >= worthSkimming;
  const skims = canWait && previous && docs.peek().compiled && isShallow(previous);
  // While one container was being read, several compiles may have ended. Only the last is read.
  if (previous?.compilationId === current.id && (skims || !previous.isSkimmed)) return;
  const opened = await (skims ? skim : read)(`${name.peek()}.dxo`, current.container);
  const doc = { ...opened, compilationId: current.id, source: current.input };
  await (previous ? carryOver(doc, previous) : selectStart(doc));
  previous = doc;
  showCompiled(doc);
}

async function selectFollowed(): Promise<void> {
  const doc = docs.peek().compiled;
  const followed = doc ? followedIn(doc) : [];
  const [bits] = followed;
  if (!doc || !bits) return;
  const cursor = doc.selection.peek()?.cursor ?? -1;
  // The user may have come to the instruction from one of its operands, which stays selected.
  if (followed.some(({ start, end }) => start <= cursor && cursor < end)) return;
  const path = await reader.call("pathAround", keyOf(doc), { start: bits.end - 1, end: bits.end });
  select(doc, path.slice(0, path.findIndex((field) => field.bits.start >= bits.start) + 1 || undefined));
}

export function startReadingCompiled(): () => void {
  const stops = [
    ...[compilation, settled].map((compile) =>
      compile.subscribe(() => {
        inTurn(readCompiled);
        inTurn(selectFollowed);
      }),
    ),
    // An opened file belongs in view only until the editor holds something else.
    files.subscribe(() => show("compiled")),
    followedBits.subscribe(() => inTurn(selectFollowed)),
  ];
  return () => stops.forEach((stop) => stop());
}
