// `npm start`: installs what is missing, builds the page and serves it.

import { installNodeModules, run } from "./run.js";

installNodeModules();
run(process.execPath, ["scripts/build.js"]);
await import("./serve.js");
