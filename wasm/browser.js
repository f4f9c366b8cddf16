// The package's entry in a bundler or a browser: the compiler, ready to call.

import init from "./pkg/dixel.js";

await init();

export * from "./api.js";
