// Builds wasm/pkg. `--dev` skips optimization; `--features=NAME` picks a feature of the bindings, such as an allocator.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cargoTarget, isInstalled, output, run } from "./run.js";

const TARGET = "wasm32-unknown-unknown";
const MODULES = [
  { crate: "dixel-wasm", name: "dixel" },
  { crate: "dixel-wasm-lab", name: "dixel_lab" },
];

const { values: flags } = parseArgs({
  options: { dev: { type: "boolean" }, features: { type: "string" }, out: { type: "string", default: "wasm/pkg" } },
});

if (!isInstalled("cargo")) {
  console.error("Dixel is built with Rust. Install it from https://rustup.rs, then try again.");
  process.exit(1);
}
if (!existsSync(output("rustc", ["--print=target-libdir", `--target=${TARGET}`]).trim())) {
  run("rustup", ["target", "add", TARGET]);
}

const crates = MODULES.map(({ crate }) => `--package=${crate}`);
const features = flags.features ? [`--features=${flags.features}`] : [];
run("cargo", ["build", "--locked", `--target=${TARGET}`, `--profile=${flags.dev ? "dev" : "wasm"}`, ...crates, ...features]);

const built = join(cargoTarget(), TARGET, flags.dev ? "debug" : "wasm");
for (const { crate, name } of MODULES) {
  const args = [join(built, `${crate.replaceAll("-", "_")}.wasm`), flags.out, name];
  if (process.env.BINDGEN) run(process.env.BINDGEN, args);
  else run("cargo", ["run", "--locked", "--quiet", "--package=dixel-bindgen", "--example=bindgen", "--", ...args]);
}
