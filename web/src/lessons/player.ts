/** Carries out a lesson's steps. */

import { batch, effect } from "@preact/signals";
import { exampleById } from "../examples/all";
import { lineWith } from "../examples/example";
import { openExample } from "../examples/open";
import { stageText } from "../passes/actions";
import { compilation } from "../state/compilation";
import { diffTarget, followedPlace, sourceTarget } from "../state/follow";
import { detailsTab, showDetails, showGraph, showPane } from "../state/layout";
import { reportFailure } from "../state/notices";
import { origin, source, view } from "../state/session";
import { stages } from "../state/stages";
import { linesOfStep, type Step } from "./lesson";
import { lessons } from "./lessons";
import { lesson, progress } from "./state";

async function perform(step: Step): Promise<void> {
  const index = stages.peek().findIndex(({ key }) => key === step.pass);
  const stage = stages.peek()[step.side === "before" ? index - 1 : index];
  const lines = stage && linesOfStep(step, await stageText(stage));
  const playing = lesson.peek();
  if (playing?.lesson.steps[playing.step] !== step) return;
  const followedLine = step.follow && lineWith(source.peek(), step.follow);
  batch(() => {
    view.value = { pass: step.pass, lines };
    diffTarget.value = lines && { side: lines.side, line: lines.from };
    followedPlace.value = followedLine ? { line: followedLine, column: 1 } : undefined;
    if (followedLine) sourceTarget.value = { line: followedLine };
    showGraph.value = false;
    detailsTab.value = "pass";
    if (step.tab) showDetails(step.tab);
    else showPane("diff");
  });
}

let performed: unknown;

// A step waits for the compile of the lesson's example.
effect(() => {
  const playing = lesson.value;
  const step = playing?.lesson.steps[playing.step];
  if (!step || playing === performed || compilation.value?.origin !== playing.origin) return;
  performed = playing;
  perform(step).catch(reportFailure);
});

export function startLesson(id: string): void {
  const found = lessons.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`There is no lesson called “${id.slice(0, 40)}”.`);
  openExample({ ...exampleById(found.example), pass: found.steps[0]?.pass ?? "" }, `#lesson=${id}`);
  const opened = origin.peek();
  const goTo = (step: number) => {
    if (found.steps[step]) progress.value = { lesson: found, step, origin: opened, goTo };
  };
  goTo(0);
}
