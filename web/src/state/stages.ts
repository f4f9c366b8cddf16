/** The stages of the newest compile, and which of them is selected. */

import { computed, signal } from "@preact/signals";
import type { DiffRequest, Stage } from "../api";
import { checkedKey, showsChecked } from "../lit/state";
import { type Compilation, compilation, countedStages } from "./compilation";
import { setView, view } from "./session";

/** In place of a pass's name in a view: the last stage, by itself. */
export const outputKey = "output";

export interface KeyedStage extends Stage {
  index: number;
  /** The name, with "#2" and so on when a pass runs again. */
  key: string;
}

/** Whether the newest compile failed before any pass, as it does in the middle of typing a line. */
export const isStale = computed(
  () => compilation.value?.summary.stages.some(({ name, failed }) => name === "input" && failed) ?? false,
);

let lastRead: Compilation | undefined;

/** The newest compile of the open session whose source could be read. It stays in view while `isStale`. */
export const readable = computed(() => {
  const newest = compilation.value;
  if (!isStale.value) lastRead = newest;
  else if (lastRead?.job.inputId !== newest?.job.inputId) lastRead = undefined;
  return lastRead;
});

export const stages = computed((): KeyedStage[] => {
  const counted = new Map(countedStages.value.map((stage) => [stage.id, stage]));
  return (readable.value?.summary.stages ?? []).map((stage, index) => {
    // For the moment until an edit's stages are counted, the last counts stay, so that the list does not jump.
    const { changed, added, removed } = (stage.likeness && stage.changed && counted.get(stage.id)) || stage;
    return { ...stage, changed, added, removed, index, key: stage.id };
  });
});

/** Whether a pass made the stage, and not the front end or the reader. */
export const isPass = (stage: KeyedStage) => isIr(stage) && stage.index > 0 && stage.name !== "input";

export const stageWithKey = (key?: string) =>
  key === outputKey ? stages.value.at(-1) : stages.value.find((stage) => stage.key === key);

/** HLSL opens on its DXIL, unless a stage was chosen or has failed. */
export const showsOutput = computed(
  () =>
    view.value.pass === outputKey ||
    (!stageWithKey(view.value.pass) &&
      readable.value?.summary.language === "hlsl" &&
      !stages.value.some((stage) => stage.failed)),
);
/** What a view calls the selected stage. */
export const selectedKey = computed(() =>
  showsChecked.value ? checkedKey : showsOutput.value ? outputKey : selectedStage.value?.key,
);

/** The chosen pass; failing that, the one that failed, or the first that changed anything. */
export const selectedStage = computed(
  (): KeyedStage | undefined =>
    stageWithKey(showsOutput.value ? outputKey : view.value.pass) ??
    stages.value.find((stage) => stage.failed) ??
    stages.value.find((stage) => stage.index > 0 && stage.changed) ??
    stages.value[0],
);

export const isIr = ({ language }: Stage) => language === "ir" || language === "log";

/** The stage that the selected one is compared with: itself, where there is nothing to compare. */
export const baseStage = computed((): KeyedStage | undefined => {
  const stage = selectedStage.value;
  if (!stage || showsOutput.value) return stage;
  const base = stageWithKey(view.value.base) ?? stages.value[stage.index - 1];
  return base && isIr(base) && isIr(stage) ? base : stage;
});

export const selectedFunction = computed(() =>
  readable.value?.summary.functions.find((name) => name === view.value.function),
);

export const diffRequest = computed((): DiffRequest | undefined => {
  const [before, after] = [baseStage.value, selectedStage.value];
  if (isStale.value || !before || !after) return undefined;
  return {
    before: before.index,
    after: after.index,
    function: isIr(after) ? selectedFunction.value : undefined,
  };
});

export function selectStage(index: number): void {
  const stage = stages.peek()[index];
  if (stage && !isStale.peek() && stage.key !== view.peek().pass)
    setView({ pass: stage.key, lines: undefined });
}

export function selectOutput(): void {
  setView({ pass: outputKey, lines: undefined });
}

/** Moves to the next or previous stage that changed something or failed. */
export function stepStage(direction: 1 | -1): void {
  const current = selectedStage.peek()?.index ?? 0;
  const stops = stages.peek().filter((stage) => stage.index === 0 || stage.changed || stage.failed);
  const next =
    direction > 0
      ? stops.find(({ index }) => index > current)
      : stops.findLast(({ index }) => index < current);
  if (next) selectStage(next.index);
}

export interface Verdict {
  outcome: "same" | "differs" | "not run";
  /** Shown as a tooltip. */
  detail?: string;
}

/** What running each stage showed, by stage index. The pass list shows it while the compile is the newest. */
export const verdicts = signal<{ compilationId: number; byStage: readonly (Verdict | undefined)[] }>();

/** The front end's stages go by their titles, and passes by their names. */
export const stageLabel = (stage: KeyedStage) =>
  isPass(stage) || readable.value?.summary.language !== "hlsl" ? stage.name : stage.title;

/** In the final listing, a line of the source and its instructions share one of the six hues. */
export const sourceHue = (line: number) => (line % 6) + 1;
