// `npm test`: installs what is missing, then runs the Rust tests, the page's unit tests and the browser tests.

import { join } from "node:path";
import { installBrowsers } from "./browsers.js";
import { cargoTarget, installNodeModules, run } from "./run.js";

installNodeModules();
installBrowsers();
run("cargo", ["test", "--locked", "--no-fail-fast"]);
run(process.execPath, ["scripts/build.js"]);
// Cargo builds the program for its integration tests.
const program = join(cargoTarget(), "debug", process.platform === "win32" ? "dixel.exe" : "dixel");
run("npx", ["vitest", "run"], { env: { DIXEL_BIN: program, ...process.env } });
