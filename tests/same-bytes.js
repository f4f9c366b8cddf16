// `node tests/same-bytes.js PROGRAM [PKG]`: the program and the WebAssembly module must agree on every reference shader.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { hlslInput, hlslShaders, realShaders } from "./bench/inputs.js";

const [program, pkg = "wasm/pkg"] = process.argv.slice(2);
const { compile, compileHlsl, initSync } = await import(pathToFileURL(resolve(pkg, "dixel.js")));
initSync({ module: readFileSync(resolve(pkg, "dixel_bg.wasm")) });

const cases = [
  ...realShaders(/\.ll$/).map((file) => ({
    file,
    command: ["llc", "--filetype=obj", file, "-o", "-"],
    inModule: () => compile(readFileSync(file, "utf8")),
  })),
  ...hlslShaders().map((shader) => ({
    file: shader.file,
    command: ["dxc", ...shader.flags, shader.file, "-Fo", "-"],
    inModule: () => compileHlsl(hlslInput(program, shader)),
  })),
];
const differing = cases.filter(({ command, inModule }) => {
  const native = spawnSync(program, command, { maxBuffer: 2 ** 28 });
  if (native.error) throw native.error;
  return !native.stdout.equals(inModule().container ?? new Uint8Array());
});
for (const { file } of differing) console.log(`DIFFERENT ${file}`);
console.log(`${cases.length - differing.length} passed, ${differing.length} failed`);
process.exit(cases.length > 0 && differing.length === 0 ? 0 : 1);
