/** The compiler for unit tests, which have no worker. */

import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import * as dixel from "../../../wasm/pkg/dixel.js";
import type { Input } from "../api";

dixel.initSync({ module: readFileSync(new URL("../../../wasm/pkg/dixel_bg.wasm", import.meta.url)) });

export { dixel };

/** A trace that lasts until the end of the test. */
export function traceOf(input: Input): dixel.Trace {
  const trace = typeof input === "string" ? new dixel.Trace(input) : dixel.Trace.hlsl(input);
  onTestFinished(() => trace.free());
  return trace;
}
