// Builds wasm/pkg. `--dev` skips optimization; `--features=NAME` picks a feature of the bindings, such as an allocator.

import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cargoTarget, isInstalled, output, root, run } from "./run.js";

const TARGET = "wasm32-unknown-unknown";
// By name, the copies of a generic function are neighbours, which compresses far better.
const WASM_OPT = ["-O1", "--reorder-functions-by-name", "--strip-debug", "--strip-producers"];

const { values: flags } = parseArgs({
  options: {
    dev: { type: "boolean", default: process.env.DIXEL_WASM === "dev" },
    features: { type: "string" },
    out: { type: "string", default: "wasm/pkg" },
  },
});

const inOut = (/** @type {string} */ name) => resolve(root, flags.out, name);
const [whole, core, rest] = [inOut("dixel_whole.wasm"), inOut("dixel_bg.wasm"), inOut("dixel_rest.wasm")];
const stamp = inOut(".dixel.sha256");

function installTarget() {
  if (!isInstalled("cargo")) {
    console.error("Dixel is built with Rust. Install it from https://rustup.rs, then try again.");
    process.exit(1);
  }
  if (!existsSync(output("rustc", ["--print=target-libdir", `--target=${TARGET}`]).trim())) {
    run("rustup", ["target", "add", TARGET]);
  }
}

/**
 * @param {"bindgen" | "cut"} name
 * @param {string[]} args
 */
function runTool(name, args) {
  run("cargo", ["run", "--locked", "--package=dixel-bindgen", `--example=${name}`, "--", ...args]);
}

/** The exports that work in the core: the bindings' own, a trace's, the package's, and those of the compiler's worker. */
function coreExports() {
  const read = (/** @type {string} */ path) => readFileSync(join(root, path), "utf8");
  const ofPackage = /export {(.*?)}/s.exec(read("wasm/api.js"))?.[1]?.match(/\w+/g) ?? [];
  const ofWorker = read("web/src/worker/compiler-calls.ts").match(/(?<=\bdixel\.)[a-z]\w*/g) ?? [];
  return ["__", "start", "trace_", ...ofPackage, ...ofWorker];
}

/**
 * Writes the JavaScript glue and the optimized module, unless that was done for these very bytes.
 * @param {string} linked
 */
function finish(linked) {
  const digest = createHash("sha256").update(readFileSync(linked)).update(WASM_OPT.join()).digest("hex");
  if (existsSync(stamp) && existsSync(whole) && readFileSync(stamp, "utf8") === digest) return;
  runTool("bindgen", [linked, flags.out, "dixel"]);
  if (flags.dev) copyFileSync(core, whole);
  else {
    const wasmOpt = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
    run(process.execPath, [wasmOpt, ...WASM_OPT, core, "-o", whole]);
  }
  writeFileSync(stamp, digest);
}

installTarget();
run("cargo", [
  "rustc",
  "--locked",
  "--package=dixel-wasm",
  `--target=${TARGET}`,
  `--profile=${flags.dev ? "dev" : "wasm"}`,
  ...(flags.features ? [`--features=${flags.features}`] : []),
  ...(flags.dev ? [] : ["--", "-Clink-arg=--emit-relocs"]),
]);
const linked = join(cargoTarget(), TARGET, flags.dev ? "debug" : "wasm", "dixel_wasm.wasm");
finish(linked);
// Unoptimized, the core is the whole module, and the rest is an empty one.
if (flags.dev) writeFileSync(rest, "\0asm\x01\0\0\0");
else runTool("cut", [linked, whole, core, rest, ...coreExports()]);
