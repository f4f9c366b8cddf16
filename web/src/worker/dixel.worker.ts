/** The worker that holds the compiler and the container reader. */

import init from "../../../wasm/pkg/dixel.js";
import { containerCalls } from "../container/calls";
import { compilerCalls } from "./compiler-calls";
import { sentModule, serve } from "./protocol";
import { readerCalls } from "./reader-calls";

const calls = { ...compilerCalls, ...readerCalls, ...containerCalls };
export type DixelCalls = typeof calls;

serve(calls, init({ module_or_path: sentModule() }));
