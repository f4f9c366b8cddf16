// Where the reference shaders and LLVM's tools are.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { output, root } from "../../scripts/run.js";

const tools = join(root, "../shared/tools");
const paths = Object.fromEntries(
  output("python3", [join(tools, "workspace.py")])
    .trim()
    .split("\n")
    .map((line) => line.match(/^(\w+) +(.*)/)?.slice(1) ?? []),
);

export const llvmOpt = join(paths.llvm, "bin/opt");

export const bigShader = (shape, units) =>
  output("python3", [join(tools, "big_shader.py"), shape, String(units)]);

/** The paths of the real shaders whose file name matches. */
export function realShaders(pattern) {
  const inFolder = (folder) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));
  return readdirSync(paths.shaders)
    .sort()
    .flatMap((name) => inFolder(join(paths.shaders, name)));
}
