/** The rows of the pass list: headings, stages, and folds that stand for runs of idle passes. */

import type { Phase } from "../api";
import type { KeyedStage } from "../state/stages";
import { phaseTitles } from "./phases";

export type Entry =
  | { kind: "heading"; phase: Phase }
  | { kind: "stage"; stage: KeyedStage }
  | { kind: "fold"; stages: KeyedStage[] };

export const isIdle = (stage: KeyedStage) => stage.index > 0 && !stage.changed && !stage.failed;

/** Whether each word of the query is in the stage's name, its title or its phase's. */
export function isMatch({ key, title, phase }: KeyedStage, query: string): boolean {
  const text = `${key} ${title} ${phaseTitles[phase]}`.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

type Test = (stage: KeyedStage) => boolean;

/** Lists some of the stages, and folds each run of two or more for which `canFold` holds. */
export function entriesOf(all: readonly KeyedStage[], isListed: Test, canFold: Test): Entry[] {
  const stages = all.filter(isListed);
  const entries: Entry[] = [];
  const hasPhases = all.some(({ phase }) => phase === "frontEnd" || phase === "optimizer");
  stages.forEach((stage, index) => {
    if (hasPhases && stage.phase !== stages[index - 1]?.phase)
      entries.push({ kind: "heading", phase: stage.phase });
    const last = entries.at(-1);
    if (!canFold(stage)) entries.push({ kind: "stage", stage });
    else if (last?.kind === "fold") last.stages.push(stage);
    else entries.push({ kind: "fold", stages: [stage] });
  });
  return entries.map((entry) =>
    entry.kind === "fold" && entry.stages.length === 1 ? { kind: "stage", stage: entry.stages[0]! } : entry,
  );
}
