/** Pipelines as lists of pass spellings, to and from the options that hold them. */

import type { Options, PassInfo } from "../api";

/** "scalarizer<load-store>" is spelled with parameters; "print<dxil-resources>" is a name in full. */
export function passSpelled(spelling: string, passes: readonly PassInfo[]): PassInfo | undefined {
  const named = (name: string) => passes.find((pass) => pass.name === name);
  return named(spelling) ?? named(spelling.replace(/<.*/, ""));
}

export function defaultPipeline(passes: readonly PassInfo[]): string[] {
  return passes.filter((pass) => pass.inPipeline).map((pass) => pass.spelling);
}

/** The spellings in pipeline text. Adaptors such as `function(...)` change nothing here, and are dropped. */
export function parsePipeline(text: string): string[] {
  return text
    .replace(/\b(module|cgscc|function)\(|\)/g, "")
    .split(",")
    .map((spelling) => spelling.trim())
    .filter(Boolean);
}

/** The passes that `options` runs, in order. */
export function effectivePipeline(options: Options, passes: readonly PassInfo[]): string[] {
  const all = options.passes === undefined ? defaultPipeline(passes) : parsePipeline(options.passes);
  const after = (name?: string) =>
    all.findIndex((spelling) => name && passSpelled(spelling, passes)?.name === name) + 1;
  return all.slice(after(options.startAfter), after(options.stopAfter) || undefined);
}

/** The changes to the options that make them run just `spellings`. */
export function pipelineOptions(spellings: readonly string[], passes: readonly PassInfo[]): Options {
  const text = spellings.join(",");
  const isDefault = text === defaultPipeline(passes).join(",");
  return { passes: isDefault ? undefined : text, startAfter: undefined, stopAfter: undefined };
}

export function isCustomPipeline({ passes, startAfter, stopAfter }: Options): boolean {
  return (passes ?? startAfter ?? stopAfter) !== undefined;
}

export interface Slot {
  spelling: string;
  enabled: boolean;
}

/** The passes that run, and among them, each after its usual predecessor, those that are switched off. */
export function slotsOf(options: Options, passes: readonly PassInfo[]): Slot[] {
  const slots = effectivePipeline(options, passes).map((spelling) => ({ spelling, enabled: true }));
  let previous = -1;
  for (const pass of passes.filter(({ inPipeline }) => inPipeline)) {
    const index = slots.findIndex(({ spelling }) => passSpelled(spelling, passes) === pass);
    if (index >= 0) previous = index;
    else slots.splice(++previous, 0, { spelling: pass.spelling, enabled: false });
  }
  return slots;
}
