/** Pipelines as lists of pass spellings, which the compiler gives, and the options that ask for one. */

import type { Options, PassInfo } from "../api";

/** "scalarizer<load-store>" is spelled with parameters; "print<dxil-resources>" is a name in full. */
export function passSpelled(spelling: string, passes: readonly PassInfo[]): PassInfo | undefined {
  const named = (name: string) => passes.find((pass) => pass.name === name);
  return named(spelling) ?? named(spelling.replace(/<.*/, ""));
}

export const listOf = (spellings = "") => spellings.split(",").filter(Boolean);

/** The changes to the options that make them run just `spellings`, where `usual` is what runs otherwise. */
export function pipelineOptions(spellings: readonly string[], usual?: string): Options {
  const text = spellings.join(",");
  return { passes: text === usual ? undefined : text, startAfter: undefined, stopAfter: undefined };
}

export function isCustomPipeline({ passes, startAfter, stopAfter }: Options): boolean {
  return (passes ?? startAfter ?? stopAfter) !== undefined;
}

export interface Slot {
  spelling: string;
  enabled: boolean;
}

/** The passes that run, and among them, each after its usual predecessor, those that are switched off. */
export function slotsOf(running: readonly string[], usual: readonly string[]): Slot[] {
  const slots = running.map((spelling) => ({ spelling, enabled: true }));
  const unmatched = new Set(slots);
  let previous = -1;
  usual.forEach((spelling, place) => {
    const candidates = slots.filter((slot) => unmatched.has(slot) && slot.spelling === spelling);
    const runsToCome = usual.slice(place).filter((other) => other === spelling).length;
    // Of a pass that runs several times, the run that is off is the one that is not found in its place.
    const slot =
      candidates.length >= runsToCome
        ? candidates[0]
        : candidates.find((slot) => slot === slots[previous + 1]);
    if (slot && unmatched.delete(slot)) previous = slots.indexOf(slot);
    else slots.splice(++previous, 0, { spelling, enabled: false });
  });
  return slots;
}
