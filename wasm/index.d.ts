export { type Output, Trace, compile, dumpAfterPass, listPasses, version } from "./pkg/dixel.js";
export type * from "./types/compile.js";
export type * from "./types/trace.js";
