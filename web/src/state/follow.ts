/** The value that is being followed through the stages, and the bits that it became. */

import { batch, effect, signal } from "@preact/signals";
import type { BitRange, Following, Spot, Side } from "../api";
import { compiler } from "../worker/client";
import { compilation, fileIndexOf } from "./compilation";
import { showPane } from "./layout";
import { reportFailure } from "./notices";
import { activeFile, inputId, setView } from "./session";
import { baseStage, selectedStage, selectStage } from "./stages";

/** Where the user last pointed, in the source or in a stage. */
export const followedPlace = signal<Spot>();
export const followed = signal<Following>();
/** The bits of the compiled container that the instruction at `followedPlace` became. */
export const followedBits = signal<readonly BitRange[]>([]);

/** In the main file, unless another is named. */
export interface SourcePlace {
  file?: string;
  line: number;
  column?: number;
}

/** Requests to scroll. Each is a new object, so asking twice scrolls twice. */
export const sourceTarget = signal<SourcePlace & { how?: "focus" | "top" }>();
export const diffTarget = signal<{ side: Side; line: number }>();

/** Puts the editor's cursor at a place in the source. */
export function goToSource(place: SourcePlace): void {
  showPane("source");
  revealSource(place, "focus");
}

export function revealSource({ file, line, column }: SourcePlace, how?: "focus"): void {
  const index = fileIndexOf(file);
  if (index < 0) return;
  batch(() => {
    activeFile.value = index;
    sourceTarget.value = { file, line, column, how };
  });
}

/** Selects a line of a stage in the diff, changing the pass only if that stage is not in view. */
export function goToLine(stage: number, line: number): void {
  const side =
    stage === baseStage.peek()?.index && stage !== selectedStage.peek()?.index ? "before" : "after";
  batch(() => {
    if (side === "after" && stage !== selectedStage.peek()?.index) selectStage(stage);
    setView({ lines: { side, from: line, to: line } });
    diffTarget.value = { side, line };
  });
}

/** Shows the instruction and the source line that a bit of the compiled container came from, if any. */
export async function followBit(bit: number): Promise<boolean> {
  const current = compilation.peek();
  const found = current && (await compiler.call("locateBit", current.id, bit).catch(reportFailure));
  if (!found) return false;
  batch(() => {
    goToLine(found.stage, found.line);
    followedPlace.value = { stage: found.stage, line: found.line, column: 1 };
    if (found.source) revealSource(found.source);
  });
  return true;
}

export function startFollowing(): void {
  inputId.subscribe(() => (followedPlace.value = sourceTarget.value = undefined));
  // Lines of a stage move when it is compiled again; the editor keeps its own place up to date.
  compilation.subscribe(() => {
    if (followedPlace.peek()?.stage !== undefined) followedPlace.value = undefined;
  });
  effect(() => {
    const [current, place] = [compilation.value, followedPlace.value];
    let wanted = true;
    const show = (value?: Following, bits: BitRange[] = []) => {
      batch(() => {
        followed.value = value;
        if (bits.length > 0 || followedBits.peek().length > 0) followedBits.value = bits;
      });
    };
    if (!current || !place) return show();
    Promise.all([
      compiler.call("follow", current.id, place),
      compiler.call("bitsOf", current.id, place),
    ]).then(([value, bits]) => wanted && show(value, bits), reportFailure);
    return () => void (wanted = false);
  });
}
