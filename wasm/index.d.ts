export type { HlslInput, Output } from "./pkg/dixel.js";
export { Trace, compile, compileHlsl, dumpAfterPass, listPasses, reflect, version } from "./pkg/dixel.js";
export type * from "./types/compile.js";
export type * from "./types/trace.js";
export type {
  BufferLayout,
  BufferMember,
  ByteRun,
  Reflection,
  Resource,
  Signature,
  SignatureElement,
} from "./types/inspect.js";
