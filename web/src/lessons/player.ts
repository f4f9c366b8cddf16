/** Carries out a lesson's steps. */

import { batch, computed, effect, untracked } from "@preact/signals";
import { view as containerView, views } from "../container/documents";
import { spotWith } from "../examples/example";
import { stageText } from "../passes/actions";
import { upToDate } from "../state/compilation";
import { diffTarget, followedPlace, revealSource } from "../state/follow";
import { detailsTabs, showDetails, showGraph, showPane } from "../state/layout";
import { reportFailure } from "../state/notices";
import { inputId, replaceView, source } from "../state/session";
import { stages, stageWithKey } from "../state/stages";
import { linesOfStep, type Step } from "./lesson";
import { step, stepNumber } from "./state";

/** Changes when there is something new to do. A step's words are not part of that. */
const cue = computed(
  () => step.value && JSON.stringify([inputId.value, stepNumber.value, { ...step.value, text: "" }]),
);

async function perform(wanted: Step): Promise<void> {
  const [asked, after] = [cue.peek(), stageWithKey(wanted.pass)];
  const stage = after && wanted.side === "before" ? stages.peek()[after.index - 1] : after;
  const lines = stage && linesOfStep(wanted, await stageText(stage));
  if (cue.peek() !== asked) return;
  const spot = wanted.follow ? spotWith(source.peek(), wanted.follow) : undefined;
  const tab = detailsTabs.find((name) => name === wanted.tab);
  const containerTab = views.find((name) => name === wanted.tab);
  batch(() => {
    replaceView({ pass: wanted.pass, lines, step: stepNumber.peek() });
    diffTarget.value = lines && { side: lines.side, line: lines.from };
    followedPlace.value = spot;
    if (spot) revealSource(spot);
    showGraph.value = false;
    if (containerTab) containerView.value = containerTab;
    if (tab) showDetails(tab);
    else showPane(containerTab ? "container" : "diff");
  });
}

/** Returns the function that stops it. */
export function playLessons(): () => void {
  let performed: string | undefined;
  // A step waits for the compile of the lesson's shader.
  return effect(() => {
    const wanted = step.peek();
    if (cue.value === performed || !wanted || !upToDate.value) return;
    performed = cue.value;
    untracked(() => void perform(wanted).catch(reportFailure));
  });
}
