/** Importing this loads the WebAssembly in Node. */

import { readFileSync } from "node:fs";
import { initSync } from "../../../wasm/pkg/dixel.js";

initSync({ module: readFileSync(new URL("../../../wasm/pkg/dixel_whole.wasm", import.meta.url)) });
