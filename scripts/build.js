// Builds the WebAssembly module into wasm/pkg, and the page into dist/web.

import { run } from "./run.js";

run(process.execPath, ["scripts/build-wasm.js"]);
run("npx", ["vite", "build", "--logLevel=warn"]);
