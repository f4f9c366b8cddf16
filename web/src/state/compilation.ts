/** Keeps a compile of the open session up to date. */

import { batch, computed, effect, signal } from "@preact/signals";
import type { Options, PassInfo, Summary } from "../api";
import { messageOf } from "../ui/format";
import { compiler } from "../worker/client";
import { Cancelled } from "../worker/protocol";
import { reportFailure } from "./notices";
import { options, type Origin, origin, source } from "./session";

export interface Compilation {
  /** The first argument of the worker's calls that read this trace. */
  id: number;
  origin: Origin;
  source: string;
  options: Options;
  summary: Summary;
  container?: Uint8Array;
}

/** The newest compile that has finished. */
export const compilation = signal<Compilation>();
/** Whether `compilation` is behind the source. */
export const isCompiling = signal(true);
/** Why the newest compile gave no answer at all. */
export const crash = signal<string>();
export const about = signal<{ version: string; passes: PassInfo[] }>();

export const diagnostics = computed(() => compilation.value?.summary.diagnostics ?? []);
export const firstError = computed(() => diagnostics.value.find(({ severity }) => severity === "error"));

/** A compile younger than this many ms is left to finish: that is quicker than a new worker. */
const cancelAfter = 200;
/** The pause in typing, in ms, that starts a compile. */
const typingPause = (length: number) => (length < 500_000 ? 60 : 300);

let newestId = 0;
let running: { since: number } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

async function compile(): Promise<void> {
  const from = origin.peek();
  if (!from) return;
  const input = { id: ++newestId, origin: from, source: source.peek(), options: options.peek() };
  running = { since: performance.now() };
  performance.clearMarks("compile");
  performance.mark("compile");
  try {
    const [facts, output] = await Promise.all([
      about.peek() ?? compiler.call("about"),
      compiler.call("trace", input.id, input.source, input.options),
    ]);
    if (input.id !== newestId) return;
    batch(() => {
      about.value = facts;
      crash.value = undefined;
      compilation.value = { ...input, ...output };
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
    const last = compilation.peek();
    const next = { origin: origin.value, options: options.value, source: source.value };
    const isTyping = next.origin === last?.origin && next.options === last?.options;
    recompile(isTyping ? typingPause(next.source.length) : 0);
  });
  // A worker that failed between compiles took the trace with it.
  compiler.generation.subscribe((generation) => {
    if (generation > 0 && !running) recompile();
  });
}
