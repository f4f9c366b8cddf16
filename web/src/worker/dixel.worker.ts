/** The worker that holds the compiler and the container reader. */

import init from "../../../wasm/pkg/dixel.js";
import { containerCalls } from "../container/calls";
import { compilerCalls } from "./compiler-calls";
import { serve } from "./protocol";

const calls = { ...compilerCalls, ...containerCalls };
export type DixelCalls = typeof calls;

/** The page compiles the WebAssembly once and hands it to every worker, so a replacement starts at once. */
export type Startup = { module: WebAssembly.Module } | { failure: string };

const module = new Promise<WebAssembly.Module>((resolve, reject) => {
  addEventListener("message", ({ data }: MessageEvent<Startup>) => {
    if ("module" in data) resolve(data.module);
    else if ("failure" in data) reject(new Error(data.failure));
  });
});

serve(calls, init({ module_or_path: module }));
