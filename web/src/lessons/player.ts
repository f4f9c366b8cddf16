/** Carries out a lesson's steps. */

import { batch, effect } from "@preact/signals";
import { exampleById } from "../examples/all";
import { lineWith } from "../examples/example";
import { openExample } from "../examples/open";
import { stageText } from "../passes/actions";
import { compilation } from "../state/compilation";
import { diffTarget, followedPlace, sourceTarget } from "../state/follow";
import { showDetails, showGraph, showPane } from "../state/layout";
import { reportFailure } from "../state/notices";
import { inputId, replaceView, setFragment, source } from "../state/session";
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
    replaceView({ pass: step.pass, lines });
    diffTarget.value = lines && { side: lines.side, line: lines.from };
    followedPlace.value = followedLine ? { line: followedLine, column: 1 } : undefined;
    if (followedLine) sourceTarget.value = { line: followedLine };
    showGraph.value = false;

    if (step.tab) showDetails(step.tab);
    else showPane("diff");
  });
}

let performed: unknown;

// A step waits for the compile of the lesson's example.
effect(() => {
  const playing = lesson.value;
  const step = playing?.lesson.steps[playing.step];
  if (!step || playing === performed || compilation.value?.job.inputId !== playing.inputId) return;
  performed = playing;
  perform(step).catch(reportFailure);
});

export function startLesson(id: string, firstStep = 0): void {
  const found = lessons.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`There is no lesson called “${id.slice(0, 40)}”.`);
  openExample({ ...exampleById(found.example), pass: found.steps[0]?.pass ?? "" }, `#lesson=${id}`);
  const opened = inputId.peek();
  const goTo = (step: number) => {
    if (!found.steps[step]) return;
    progress.value = { lesson: found, step, inputId: opened, goTo };
    setFragment(`#lesson=${id}${step > 0 ? `&step=${step + 1}` : ""}`);
  };
  goTo(found.steps[firstStep] ? firstStep : 0);
}
