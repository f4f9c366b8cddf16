import {
  type BufferLayout,
  type Diagnostic,
  type Options,
  type Stage,
  Trace,
  compile,
  compileHlsl,
  dumpAfterPass,
  listPasses,
  reflect,
} from "dixel";

const options: Options = { validatorVersion: "1.7" };
export const container: Uint8Array | undefined = compile("", options).container;
export const diagnostics: Diagnostic[] = dumpAfterPass("", listPasses()[0].name).diagnostics;
export const stages: Stage[] = new Trace("").summary().stages;
// @ts-expect-error A version is a string.
compile("", { validatorVersion: 1.7 });

export const included: string[] = compileHlsl({ files: [], includes: () => undefined }).files;
export const buffers: BufferLayout[] = reflect(new Uint8Array()).buffers;
