// What the package promises to keep. The other exports of pkg/dixel.js serve the page only.

export { Trace, compile, compileHlsl, dumpAfterPass, listPasses, reflect, version } from "./pkg/dixel.js";
