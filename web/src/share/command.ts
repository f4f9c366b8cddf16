/** The command lines that do what the page does. */

import type { Options, PassInfo } from "../api";
import { effectivePipeline, passSpelled } from "../passes/pipeline";

/** Quotes a word for a POSIX shell. */
export function quote(word: string): string {
  const [, flag = "", value = word] = /^(--?[\w-]+=)(.*)$/s.exec(word) ?? [];
  return /^[\w%+,./:=@-]+$/.test(value) ? word : `${flag}'${value.replaceAll("'", "'\\''")}'`;
}

/** A name from a link or a file, made safe to use as a file name in a command. */
export function fileStem(name: string): string {
  return (
    name
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[-.]+/, "")
      .slice(0, 60) || "shader"
  );
}

/** LLVM takes a pipeline that starts with a function pass to hold no other kind, unless it says `module`. */
export function passesFlag(spellings: readonly string[]): string {
  return `-passes=${spellings.length > 1 ? `module(${spellings.join(",")})` : (spellings[0] ?? "verify")}`;
}

export interface CommandInput {
  tool: "dixel" | "llvm";
  name: string;
  options: Options;
  /** The triple that the compile used. */
  triple?: string;
  passes: readonly PassInfo[];
  /** How many passes to run before printing the IR. All of them, to a container, if absent. */
  stageIndex?: number;
}

export function command({ tool, name, options, triple, passes, stageIndex }: CommandInput): string {
  const isDixel = tool === "dixel";
  const exists = (spelling: string) => isDixel || !passSpelled(spelling, passes)?.ours;
  const lastOf = (spellings: string[]) => passSpelled(spellings.findLast(exists) ?? "", passes)?.name;
  const run = effectivePipeline(options, passes).slice(0, stageIndex).filter(exists);
  const stem = fileStem(name);
  const flags = [
    triple && `-mtriple=${triple}`,
    isDixel && options.validatorVersion && `--validator-version=${options.validatorVersion}`,
  ];

  if (options.passes !== undefined || run.length === 0) {
    flags.unshift("opt", "-S", passesFlag(run));
    flags.push(options.verifyEach && "-verify-each", `${stem}.ll`);
  } else {
    const skipped =
      options.startAfter && lastOf(effectivePipeline({ stopAfter: options.startAfter }, passes));
    const stops = stageIndex !== undefined || options.stopAfter !== undefined;
    flags.unshift("llc");
    flags.push(skipped && `-start-after=${skipped}`);
    if (stops) flags.push(`-stop-after=${lastOf(run)}`, `${stem}.ll`, "-o", "-");
    else flags.push(isDixel && options.sign && "--sign", "--filetype=obj", `${stem}.ll`, "-o", `${stem}.dxo`);
  }
  return [isDixel && "dixel", ...flags].flatMap((word) => (word ? [quote(word)] : [])).join(" ");
}
