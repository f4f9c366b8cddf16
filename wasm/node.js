// The package's entry in Node: the compiler, ready to call.

import { readFileSync } from "node:fs";
import { initSync } from "./pkg/dixel.js";

initSync({ module: readFileSync(new URL("./pkg/dixel_bg.wasm", import.meta.url)) });

export * from "./api.js";
