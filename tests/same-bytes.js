// `node tests/same-bytes.js PROGRAM [PKG]`: the program and the WebAssembly module must agree on every reference shader.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { realShaders } from "./bench/inputs.js";

const [program, pkg = "wasm/pkg"] = process.argv.slice(2);
const { compile, initSync } = await import(pathToFileURL(resolve(pkg, "dixel.js")));
initSync({ module: readFileSync(resolve(pkg, "dixel_bg.wasm")) });

const files = realShaders(/\.ll$/);
const differing = files.filter((file) => {
  const native = spawnSync(program, ["llc", "--filetype=obj", file, "-o", "-"], { maxBuffer: 2 ** 28 });
  if (native.error) throw native.error;
  return !native.stdout.equals(compile(readFileSync(file, "utf8")).container ?? new Uint8Array());
});
for (const file of differing) console.log(`DIFFERENT ${file}`);
console.log(`${files.length - differing.length} passed, ${differing.length} failed`);
process.exit(files.length > 0 && differing.length === 0 ? 0 : 1);
