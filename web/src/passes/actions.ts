/** Experiments that start from the selected stage. Each can be undone. */

import type { Options } from "../api";
import { compact, sessionOf } from "../share/session";
import { about, compilation, upToDate } from "../state/compilation";
import { notify, reportFailure } from "../state/notices";
import { deriveSession, name, options, replaceView, setOptions, setView, view } from "../state/session";
import { isPass, isStale, type KeyedStage, stages } from "../state/stages";
import { compiler } from "../worker/client";
import { pipelineOptions, pipelineText } from "./pipeline";

const passOf = (stage: KeyedStage) => about.peek()?.passes.find(({ name }) => name === stage.name);
const withOptions = (changes: Options) => compact({ ...options.peek(), ...changes });

/** How to ask for the pass of `stage`. A log may name one that Dixel does not have. */
export function spellingOf(stage: KeyedStage): string | undefined {
  if (!isPass(stage)) return undefined;
  return compilation.peek()?.summary.imported ? passOf(stage)?.spelling : stage.spelling;
}

const running = () => compilation.peek()?.summary.passes ?? [];

/** How many passes have run at `stage`. */
export const passesUpTo = (stage: KeyedStage) =>
  stages
    .peek()
    .slice(0, stage.index + 1)
    .filter(isPass).length;

export function stageText(stage: KeyedStage): Promise<string> {
  if (isStale.peek()) return Promise.reject(new Error("The source has an error. Mend it first."));
  const current = upToDate.peek();
  if (!current)
    return Promise.reject(new Error("The source is still being compiled. Try again in a moment."));
  return compiler.call("text", current.id, stage.index);
}

/** The changes to the options that leave only the passes after `stage`. */
function remainingAfter(stage: KeyedStage): Options {
  const isHlsl = compilation.peek()?.summary.language === "hlsl";
  if (!isPass(stage) && !isHlsl) return {};
  if (options.peek().passes === undefined && !isHlsl) {
    const isInPipeline = (earlier: KeyedStage) => passOf(earlier)?.inPipeline;
    return {
      startAfter: stages
        .peek()
        .slice(0, stage.index + 1)
        .findLast(isInPipeline)?.name,
    };
  }
  return pipelineOptions(pipelineText(running().slice(passesUpTo(stage))));
}

export function takeAsInput(stage: KeyedStage): void {
  const what = !isPass(stage) ? "The first IR" : `The IR after ${stage.name}`;
  stageText(stage).then((source) => {
    const options = withOptions(remainingAfter(stage));
    deriveSession(
      sessionOf(source, { name: name.peek(), language: "ir", options }),
      `${what} is now the source. The passes after it still run.`,
    );
  }, reportFailure);
}

/** Takes the stage before the pass as the input, and runs nothing but the pass. */
export function isolate(stage: KeyedStage): void {
  const [before, spelling] = [stages.peek()[stage.index - 1], spellingOf(stage)];
  if (!before || !spelling) return;
  stageText(before).then((source) => {
    const options = withOptions(pipelineOptions(spelling));
    const alone = sessionOf(source, {
      name: name.peek(),
      language: "ir",
      options,
      view: { pass: stage.name },
    });
    deriveSession(alone, `Only ${stage.name} runs now, on the IR that it was given.`);
  }, reportFailure);
}

export function switchOff(stage: KeyedStage): void {
  const others = running().toSpliced(passesUpTo(stage) - 1, 1);
  const neighbour = stages.peek()[stage.index + 1] ?? stages.peek()[stage.index - 1];
  const [{ passes, startAfter, stopAfter }, viewed] = [options.peek(), view.peek()];
  setOptions(pipelineOptions(pipelineText(others)));
  setView({ pass: neighbour?.key, lines: undefined });
  const run = () => {
    setOptions({ passes, startAfter, stopAfter });
    replaceView(viewed);
  };
  notify({ text: `${stage.name} is switched off.`, action: { label: "Undo", run } });
}
