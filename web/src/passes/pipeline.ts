/** Edits of a pipeline's steps, which the compiler lists, and the options that ask for one. */

import type { Options, PipelineStep } from "../api";

export const pipelineText = (steps: readonly PipelineStep[]) =>
  steps.map(({ spelling }) => spelling).join(",");

/** The changes to the options that make them run just `text`, where `usual` is what runs otherwise. */
export function pipelineOptions(text: string, usual?: string): Options {
  return { passes: text === usual ? undefined : text, startAfter: undefined, stopAfter: undefined };
}

export function isCustomPipeline({ passes, startAfter, stopAfter }: Options): boolean {
  return (passes ?? startAfter ?? stopAfter) !== undefined;
}

export interface Slot extends PipelineStep {
  enabled: boolean;
}

/** The passes that run, and among them, each after its usual predecessor, those that are switched off. */
export function slotsOf(running: readonly PipelineStep[], usual: readonly PipelineStep[]): Slot[] {
  const slots = running.map((step) => ({ ...step, enabled: true }));
  const unmatched = new Set(slots);
  let previous = -1;
  usual.forEach((step, place) => {
    const { spelling } = step;
    const candidates = slots.filter((slot) => unmatched.has(slot) && slot.spelling === spelling);
    const runsToCome = usual.slice(place).filter((other) => other.spelling === spelling).length;
    // Of a pass that runs several times, the run that is off is the one that is not found in its place.
    const slot =
      candidates.length >= runsToCome
        ? candidates[0]
        : candidates.find((slot) => slot === slots[previous + 1]);
    if (slot && unmatched.delete(slot)) previous = slots.indexOf(slot);
    else slots.splice(++previous, 0, { ...step, enabled: false });
  });
  return slots;
}
