/** The worker that holds the executor and the reducer. */

import init, { check, checkAgainst, preview, Reducer } from "../../../wasm/pkg/dixel.js";
import { pictureCalls } from "../picture/calls";
import { sentModule, serve } from "../worker/protocol";

let reducer: Reducer | undefined;

const calls = {
  ...pictureCalls,
  check,
  checkAgainst,
  preview,

  startReducing(...args: ConstructorParameters<typeof Reducer>): void {
    reducer?.free();
    reducer = undefined;
    reducer = new Reducer(...args);
  },

  /** Tries candidates for about this long, and gives the smallest input so far. */
  reduceFor(milliseconds: number) {
    if (!reducer) throw new Error("No reduction has been started.");
    const end = performance.now() + milliseconds;
    let progress = reducer.step();
    while (!progress.done && performance.now() < end) progress = reducer.step();
    return { ...progress, files: reducer.files(), flags: reducer.flags() };
  },
};

export type LabCalls = typeof calls;

serve(calls, init({ module_or_path: sentModule() }));
