/** The compiler for unit tests, which have no worker. */

import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import * as dixel from "../../../wasm/pkg/dixel.js";

dixel.initSync({ module: readFileSync(new URL("../../../wasm/pkg/dixel_bg.wasm", import.meta.url)) });

export { dixel };

/** A trace that lasts until the end of the test. */
export function traceOf(source: string): dixel.Trace {
  const trace = new dixel.Trace(source, {});
  onTestFinished(() => trace.free());
  return trace;
}
