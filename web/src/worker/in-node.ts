/** The compiler for unit tests, which have no worker. */

import { onTestFinished } from "vitest";
import * as dixel from "../../../wasm/pkg/dixel.js";
import type { Input } from "../api";
import "./load-in-node";

export { dixel };

/** A trace that lasts until the end of the test. */
export function traceOf(input: Input): dixel.Trace {
  const trace = typeof input === "string" ? new dixel.Trace(input) : dixel.Trace.hlsl(input);
  onTestFinished(() => trace.free());
  return trace;
}
