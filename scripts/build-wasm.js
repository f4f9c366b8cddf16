// Builds wasm/pkg. `--dev` skips optimization; `--features=NAME` picks a feature of the bindings, such as an allocator.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { cargoTarget, isInstalled, output, root, run } from "./run.js";

const TARGET = "wasm32-unknown-unknown";
const MODULES = [
  { crate: "dixel-wasm", name: "dixel" },
  { crate: "dixel-wasm-lab", name: "dixel_lab" },
];
const WASM_OPT = ["-O1", "--strip-debug", "--strip-producers"];

const { values: flags } = parseArgs({
  options: {
    dev: { type: "boolean", default: process.env.DIXEL_WASM === "dev" },
    features: { type: "string" },
    out: { type: "string", default: "wasm/pkg" },
  },
});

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
 * Writes the JavaScript glue and optimizes the module, unless that was done for these very bytes.
 * @param {string} compiled
 * @param {string} name
 */
function finish(compiled, name) {
  const [module, stamp] = [
    resolve(root, flags.out, `${name}_bg.wasm`),
    resolve(root, flags.out, `.${name}.sha256`),
  ];
  const digest = createHash("sha256").update(readFileSync(compiled)).update(WASM_OPT.join()).digest("hex");
  if (existsSync(stamp) && existsSync(module) && readFileSync(stamp, "utf8") === digest) return;
  const args = [compiled, flags.out, name];
  run("cargo", ["run", "--locked", "--package=dixel-bindgen", "--example=bindgen", "--", ...args]);
  if (!flags.dev) {
    const wasmOpt = createRequire(import.meta.url).resolve("binaryen/bin/wasm-opt");
    run(process.execPath, [wasmOpt, ...WASM_OPT, module, "-o", module]);
  }
  writeFileSync(stamp, digest);
}

installTarget();
run("cargo", [
  "build",
  "--locked",
  `--target=${TARGET}`,
  `--profile=${flags.dev ? "dev" : "wasm"}`,
  ...MODULES.map(({ crate }) => `--package=${crate}`),
  ...(flags.features ? [`--features=${flags.features}`] : []),
]);
const compiled = join(cargoTarget(), TARGET, flags.dev ? "debug" : "wasm");
for (const { crate, name } of MODULES) finish(join(compiled, `${crate.replaceAll("-", "_")}.wasm`), name);
