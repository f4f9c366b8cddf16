// Where the reference shaders and LLVM's tools are.

import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { output, root } from "../../scripts/run.js";

export const tools = join(root, "../shared/tools");
export const hasReference = existsSync(tools);

let workspace;

/** The folder of `llvm`, `shaders` or `hlsl`. The first call installs them. */
function folderOf(name) {
  workspace ??= output("python3", [join(tools, "workspace.py")]);
  return workspace.match(new RegExp(`^${name} +(.*)`, "m"))[1];
}

export const llvmOpt = () => join(folderOf("llvm"), "bin/opt");

export const bigShader = (shape, units) =>
  output("python3", [join(tools, "big_shader.py"), shape, String(units)]);

/** The paths of the real shaders whose file name matches. */
export function realShaders(pattern) {
  const inFolder = (folder) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));
  return readdirSync(folderOf("shaders"))
    .sort()
    .flatMap((name) => inFolder(join(folderOf("shaders"), name)));
}

/** The reference HLSL shaders: each one's name, path and flags. */
export function hlslShaders() {
  const cases = JSON.parse(readFileSync(join(folderOf("hlsl"), "cases.json"), "utf8"));
  return cases.map(({ file, arguments: flags }) => ({
    name: file,
    file: join(folderOf("hlsl"), file),
    flags,
  }));
}

/** The JSON of a shader's repro file. */
export const hlslRepro = (program, shader) =>
  JSON.parse(output(resolve(program), ["link", "--repro", ...shader.flags, shader.file]));

/** A shader with all that it includes, as `compileHlsl` takes it. */
export function hlslInput(program, shader) {
  const { files, flags } = hlslRepro(program, shader);
  return { files, flags };
}
