export type { HlslInput, Output } from "./pkg/dixel.js";
export { Trace, compile, compileHlsl, dumpAfterPass, listPasses, version } from "./pkg/dixel.js";
export type * from "./types/compile.js";
export type * from "./types/trace.js";
