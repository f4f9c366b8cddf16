/** Keeps a compile of the open session up to date. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Input, Options, PassInfo, Summary } from "../api";
import { messageOf } from "../ui/format";
import { compiler } from "../worker/client";
import { Cancelled } from "../worker/protocol";
import { notify, reportFailure } from "./notices";
import { changeSession, files, flags, inputId, name, options, session } from "./session";
import { type Language, namedFiles, runLinesOf, type Session } from "../share/session";

/** All that a compile depends on. */
export interface Job {
  inputId?: string;
  /** It names a main file that has no name. */
  name: string;
  files: Session["files"];
  language: Session["language"];
  flags: string;
  options: Options;
}

export interface Compilation {
  /** The first argument of the worker's calls that read this trace. */
  id: number;
  job: Job;
  /** The input as the compiler took it. */
  input: Input;
  summary: Summary;
  container?: Uint8Array;
}

const chosenLanguage = computed(() => (files.value.length > 1 ? "hlsl" : session.value.language));
const job = computed((): Job => ({
  inputId: inputId.value,
  name: name.value,
  files: files.value,
  language: chosenLanguage.value,
  flags: flags.value,
  options: options.value,
}));

/** The newest compile that has finished. */
export const compilation = signal<Compilation>();
/** The same, if it is of the input as it stands. Nothing else may be saved, shared or built upon. */
export const upToDate = computed(() =>
  compilation.value?.job === job.value ? compilation.value : undefined,
);
/** Whether `compilation` is behind the source. */
export const isCompiling = signal(true);
/** Why the newest compile gave no answer at all. */
export const crash = signal<string>();
export const about = signal<{ version: string; passes: PassInfo[] }>();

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
// An empty input has nothing wrong with it yet.
export const diagnostics = computed(() =>
  compilation.value?.job.files[0].text.trim() ? (ownSummary.value?.diagnostics ?? []) : [],
);
export const missingIncludes = computed(() =>
  diagnostics.value.flatMap(({ missingInclude }) => missingInclude ?? []),
);
export const firstError = computed(() => diagnostics.value.find(({ severity }) => severity === "error"));

/** A compile younger than this many ms is left to finish: that is quicker than a new worker. */
const cancelAfter = 200;
/** The pause in typing, in ms, that starts a compile. */
const typingPause = (length: number) => (length < 500_000 ? 60 : 300);

let newestId = 0;
let running: { since: number } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** A lit test's options follow its RUN lines, whenever those change. */
async function followRunLines(): Promise<void> {
  const [asked, runLines] = [job.peek(), runLinesOf(files.peek()[0].text)];
  if (runLines === session.peek().runLines) return;
  const options = await compiler.call("optionsFromRunLine", runLines);
  if (asked !== job.peek()) return;
  changeSession({ options, runLines });
  if (options) notify({ text: "The test's RUN line set the target and the passes." });
}

async function compile(): Promise<void> {
  if (!inputId.peek()) return;
  const input = { id: ++newestId, job: job.peek() };
  const { language, flags, options } = input.job;
  const hlsl = { files: [...namedFiles(session.peek(), "hlsl")], flags };
  running = { since: performance.now() };
  performance.clearMarks("compile");
  performance.mark("compile");
  try {
    await followRunLines();
    if (input.job !== job.peek()) return;
    const [facts, output] = await Promise.all([
      about.peek() ?? compiler.call("about"),
      compiler.call("trace", input.id, { hlsl, language, options }),
    ]);
    if (input.id !== newestId) return;
    batch(() => {
      about.value = facts;
      crash.value = undefined;
      compilation.value = {
        ...input,
        ...output,
        input: output.summary.language === "hlsl" ? hlsl : input.job.files[0].text,
      };
    });
  } catch (error) {
    if (input.id !== newestId) return;
    if (error instanceof Cancelled) return recompile();
    reportFailure(error);
    crash.value = messageOf(error);
    compilation.value = undefined;
  } finally {
    if (input.id === newestId) running = undefined;
    isCompiling.value = running !== undefined || timer !== undefined;
  }
}

export function recompile(delay = 0): void {
  isCompiling.value = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    if (running && about.peek() && performance.now() - running.since > cancelAfter) compiler.cancel();
    void compile();
  }, delay);
}

export function startCompiling(): void {
  effect(() => {
    const [last, next] = [compilation.peek()?.job, job.value];
    const isTyping = next.inputId === last?.inputId && next.options === last?.options;
    recompile(isTyping ? typingPause(next.files[0].text.length) : 0);
  });
  // A worker that failed between compiles took the trace with it.
  compiler.generation.subscribe((generation) => {
    if (generation > 0 && !running) recompile();
  });
}
