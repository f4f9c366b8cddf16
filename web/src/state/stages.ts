/** The stages of the newest compile, and which of them is selected. */

import { computed, signal } from "@preact/signals";
import type { DiffRequest, Stage } from "../api";
import { type Compilation, compilation } from "./compilation";
import { setView, view } from "./session";

export type Phase = "source" | "frontEnd" | "optimizer" | "backend";

/** In place of a pass's name in a view: the last stage, by itself. */
export const outputKey = "output";

export interface KeyedStage extends Stage {
  phase: Phase;
  language: "hlsl" | "tree" | "ir";
  index: number;
  /** The name, with "#2" and so on when a pass runs again. */
  key: string;
}

/** Whether the newest compile failed before any pass, as it does in the middle of typing a line. */
export const isStale = computed(() => compilation.value?.summary.stages[0]?.failed ?? false);

let lastRead: Compilation | undefined;

/** The newest compile of the open session whose source could be read. It stays in view while `isStale`. */
export const readable = computed(() => {
  const newest = compilation.value;
  if (!isStale.value) lastRead = newest;
  else if (lastRead?.job.inputId !== newest?.job.inputId) lastRead = undefined;
  return lastRead;
});

export const stages = computed((): KeyedStage[] => {
  const runs = new Map<string, number>();
  return (readable.value?.summary.stages ?? []).map((stage, index) => {
    const run = (runs.get(stage.name) ?? 0) + 1;
    runs.set(stage.name, run);
    return {
      ...stage,
      phase: index === 0 ? ("source" as const) : ("backend" as const),
      language: "ir" as const,
      index,
      key: run === 1 ? stage.name : `${stage.name}#${run}`,
    };
  });
});

const stageWithKey = (key?: string) =>
  key === outputKey ? stages.value.at(-1) : stages.value.find((stage) => stage.key === key);

export const showsOutput = computed(() => view.value.pass === outputKey);
/** What a view calls the selected stage. */
export const selectedKey = computed(() => (showsOutput.value ? outputKey : selectedStage.value?.key));

/** The chosen pass; failing that, the one that failed, or the first that changed anything. */
export const selectedStage = computed(
  (): KeyedStage | undefined =>
    stageWithKey(view.value.pass) ??
    stages.value.find((stage) => stage.failed) ??
    stages.value.find((stage) => stage.index > 0 && stage.changed) ??
    stages.value[0],
);

/** The stage that the selected one is compared with: itself, where there is nothing to compare. */
export const baseStage = computed((): KeyedStage | undefined => {
  const stage = selectedStage.value;
  if (!stage || showsOutput.value) return stage;
  const base = stageWithKey(view.value.base) ?? stages.value[stage.index - 1];
  return base?.language === "ir" && stage.language === "ir" ? base : stage;
});

export const selectedFunction = computed(() =>
  readable.value?.summary.functions.find((name) => name === view.value.function),
);

export const diffRequest = computed((): DiffRequest | undefined => {
  const [before, after] = [baseStage.value, selectedStage.value];
  if (isStale.value || !before || !after) return undefined;
  return { before: before.index, after: after.index, function: selectedFunction.value };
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
