// `node tests/same-bytes.js PROGRAM`: the program and the WebAssembly module must agree on every reference shader.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { compile } from "../wasm/node.js";
import { realShaders } from "./bench/inputs.js";

const files = realShaders(/\.ll$/);
const differing = files.filter((file) => {
  const native = spawnSync(process.argv[2], ["llc", "--filetype=obj", file, "-o", "-"], { maxBuffer: 2 ** 28 });
  if (native.error) throw native.error;
  return !native.stdout.equals(compile(readFileSync(file, "utf8")).container ?? new Uint8Array());
});
for (const file of differing) console.log(`DIFFERENT ${file}`);
console.log(`${files.length - differing.length} passed, ${differing.length} failed`);
process.exit(files.length > 0 && differing.length === 0 ? 0 : 1);
