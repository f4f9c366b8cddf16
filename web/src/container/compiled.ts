/** Keeps the compiled container, and the bits of the followed instruction in it, in view. */

import { compilation } from "../state/compilation";
import { followedBits } from "../state/follow";
import { files, name } from "../state/session";
import { type Doc, docs, keyOf, read, reader, setDoc, show } from "./documents";
import { carryOver, followedIn, inTurn, select, selectStart } from "./selection";

/** The last container that compiled, whose place an error in between should not lose. */
let previous: Doc | undefined;

async function readCompiled(): Promise<void> {
  const current = compilation.peek();
  if (!current?.container) return setDoc("compiled", undefined);
  // While one container was being read, several compiles may have ended. Only the last is read.
  if (previous?.compilationId === current.id) return;
  const doc = { ...(await read(`${name.peek()}.dxo`, current.container)), compilationId: current.id };
  await (previous ? carryOver(doc, previous) : selectStart(doc));
  previous = doc;
  setDoc("compiled", doc);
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
    compilation.subscribe(() => {
      inTurn(readCompiled);
      inTurn(selectFollowed);
    }),
    // An opened file belongs in view only until the editor holds something else.
    files.subscribe(() => show("compiled")),
    followedBits.subscribe(() => inTurn(selectFollowed)),
  ];
  return () => stops.forEach((stop) => stop());
}
