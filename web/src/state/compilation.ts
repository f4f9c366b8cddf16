/** Keeps a compile of the open session up to date. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Input, LitTest, Options, PassInfo, Stage, Summary } from "../api";
import { messageOf } from "../ui/format";
import { compiler, reader } from "../worker/client";
import { loaded } from "../worker/modules";
import { Cancelled } from "../worker/protocol";
import { reportFailure } from "./notices";
import { annotateSession, changeSession, files, flags, inputId, name, options, session } from "./session";
import { compact, type Language, namedFiles, type Session } from "../share/session";

/** All that a compile depends on. */
export interface Job {
  inputId?: string;
  /** It names a main file that has no name. */
  name: string;
  files: Session["files"];
  language: Session["language"];
  flags: string;
  options: Options;
  runLine?: string;
}

export interface Compilation {
  /** The first argument of the worker's calls that read this trace. */
  id: number;
  job: Job;
  /** The input as the compiler took it. */
  input: Input;
  summary: Summary;
  container?: Uint8Array;
  /** If the source is a lit test. Then `input` is the IR of its chosen run. */
  test?: LitTest;
}

const chosenLanguage = computed(() => (files.value.length > 1 ? "hlsl" : session.value.language));
const runLine = computed(() => session.value.runLine);
const job = computed((): Job => ({
  inputId: inputId.value,
  name: name.value,
  files: files.value,
  language: chosenLanguage.value,
  flags: flags.value,
  options: options.value,
  runLine: runLine.value,
}));

/** The newest compile that has finished. */
export const compilation = signal<Compilation>();
/** The same, if it is of the input as it stands. Nothing else may be saved, shared or built upon. */
export const upToDate = computed(() =>
  compilation.value?.job === job.value ? compilation.value : undefined,
);
/**
 * The same as `compilation`, a moment after an edit's diff and bytes are drawn. Work that can wait follows this one,
 * and typing on skips it.
 */
export const settled = signal<Compilation>();
/** The stages of the last settled compile that ran passes. Only these have their counts of lines. */
export const countedStages = signal<readonly Stage[]>([]);
/** Whether `settled` is behind the source. */
export const isCompiling = signal(true);
/** Why the newest compile gave no answer at all. */
export const crash = signal<string>();
export const about = signal<{ version: string; passes: PassInfo[] }>();

const hasNoText = ({ files }: Job) => files[0].text.trim() === "";
/** Whether the newest compile was of an empty input. That has no stages, no container and nothing wrong with it yet. */
export const isBlank = computed(() => !!compilation.value && hasNoText(compilation.value.job));

/** The language that the open input is taken to be in. */
export const language = computed((): Language => {
  if (chosenLanguage.value) return chosenLanguage.value;
  return (compilation.value?.summary.language ?? "hlsl") === "hlsl" ? "hlsl" : "ir";
});
/** The open input's files, each with a name. */
export const shownFiles = computed(() =>
  namedFiles(
    session.value,
    compilation.value?.summary.imported ? "log" : language.value === "hlsl" ? "hlsl" : "ll",
  ),
);

/** Which of them a file name of the compiler's stands for; -1 if none. IR's one file has no name. */
export function fileIndexOf(name = ""): number {
  return name === "" ? 0 : shownFiles.value.findIndex((file) => file.name === name);
}

const ownSummary = computed(() =>
  compilation.value?.job.inputId === inputId.value ? compilation.value?.summary : undefined,
);
export const usedFiles = computed(() => ownSummary.value?.files ?? []);
export const remarks = computed(() => ownSummary.value?.remarks ?? []);
export const diagnostics = computed(() => ownSummary.value?.diagnostics ?? []);
export const missingIncludes = computed(() =>
  diagnostics.value.flatMap(({ missingInclude }) => missingInclude ?? []),
);
export const firstError = computed(() => diagnostics.value.find(({ severity }) => severity === "error"));

/** A compile younger than this many ms is left to finish: that is quicker than a new worker. */
const cancelAfter = 200;
/** Time enough, in ms, to draw a compile. */
const settleAfter = 80;

let newestId = 0;
let running: { since: number } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

async function readTest({ files: [{ text }], language, runLine }: Job): Promise<LitTest | undefined> {
  if (language === "hlsl" || !/^[;# \t\u00a0\ufeff]*RUN:/m.test(text)) return undefined;
  const test = await reader.call("readLitTest", text, runLine);
  const isOurs = language === "ir" || test?.runs.some((run) => run.options);
  return isOurs || (await compiler.call("languageOf", text)) !== "hlsl" ? test : undefined;
}

/** Reads the input as a lit test, if it is one. The options follow its chosen command, whenever that changes. */
async function followTest(asked: Job): Promise<LitTest | undefined> {
  const test = await readTest(asked);
  const [run, { followedRun }] = [test?.runs[test.chosen], session.peek()];
  const command = run?.command ?? "";
  if (asked !== job.peek() || followedRun === command) return test;
  if (followedRun === undefined) annotateSession({ followedRun: command });
  else changeSession({ options: run?.options && compact(run.options), followedRun: command });
  return test;
}

function settle(current: Compilation, stages: Stage[]): void {
  batch(() => {
    if (stages.some((stage) => stage.likeness)) countedStages.value = stages;
    settled.value = current;
  });
}

async function countLater(current: Compilation): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, settleAfter));
  while (current.id === newestId && timer === undefined) {
    const stages = await compiler.call("countStages", current.id);
    if (stages && current.id === newestId) return settle(current, stages);
  }
}

/** Whether only the text differs, so that the passes will do much the same as before. */
const isEditOf = (last: Job | undefined, next: Job) =>
  next.inputId === last?.inputId && next.options === last?.options;

async function compile(): Promise<void> {
  if (!inputId.peek()) return;
  const input = { id: ++newestId, job: job.peek() };
  const { language, flags, options } = input.job;
  const hlsl = { files: [...namedFiles(session.peek(), "hlsl")], flags };
  running = { since: performance.now() };
  try {
    const test = await followTest(input.job);
    if (input.job !== job.peek()) return;
    const ir = test?.input ?? input.job.files[0].text;
    const request = test
      ? { hlsl: { files: [{ name: "", text: ir }] }, language: "ir" as const }
      : { hlsl, language };
    const last = settled.peek();
    const defersCounts = isEditOf(last?.job, input.job) && flags === last?.job.flags && !!last.container;
    const [facts, { isCounted, ...output }] = await Promise.all([
      about.peek() ?? compiler.call("about"),
      compiler.call("trace", input.id, { ...request, options, defersCounts }),
    ]);
    if (input.id !== newestId) return;
    const taken = output.summary.language === "hlsl" ? hlsl : ir;
    const nothing = { summary: { ...output.summary, stages: [], diagnostics: [] } };
    const current = { ...input, ...(hasNoText(input.job) ? nothing : output), input: taken, test };
    batch(() => {
      about.value = facts;
      crash.value = undefined;
      compilation.value = current;
      if (isCounted) settle(current, current.summary.stages);
    });
    if (!isCounted) await countLater(current);
  } catch (error) {
    if (input.id !== newestId) return;
    if (error instanceof Cancelled) return recompile();
    reportFailure(error);
    crash.value = messageOf(error);
    compilation.value = settled.value = undefined;
  } finally {
    if (input.id === newestId) running = undefined;
    isCompiling.value = running !== undefined || timer !== undefined;
  }
}

/** Whether the worker is yet to answer the newest compile. */
const isInWorker = () => running !== undefined && compilation.peek()?.id !== newestId;

/** The pause in typing, in ms, that starts a compile. A short source needs none while the worker keeps up. */
const typingPause = (length: number) => (length >= 500_000 ? 300 : isInWorker() ? 60 : 0);

export function recompile(delay = 0): void {
  isCompiling.value = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    const isSlow = running && performance.now() - running.since > cancelAfter;
    if (isSlow && isInWorker() && loaded.peek() !== "nothing") compiler.cancel();
    void compile();
  }, delay);
}

export function startCompiling(): void {
  effect(() => {
    const next = job.value;
    recompile(isEditOf(compilation.peek()?.job, next) ? typingPause(next.files[0].text.length) : 0);
  });
  // A worker that failed between compiles took the trace with it.
  compiler.generation.subscribe((generation) => {
    if (generation > 0 && !isInWorker()) recompile();
  });
}
