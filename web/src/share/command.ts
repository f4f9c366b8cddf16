/** The command lines that do what the page does. */

import type { Options, PipelineStep } from "../api";

/** Quotes a word for a POSIX shell. */
export function quote(word: string): string {
  const [, flag = "", value = word] = /^(--?[\w-]+=)(.*)$/s.exec(word) ?? [];
  return /^[\w%+,./:=@-]+$/.test(value) ? word : `${flag}'${value.replaceAll("'", "'\\''")}'`;
}

/** Words in which a shell finds nothing to run or expand. */
const inertWords = /^(?:[\w =+,./:@\]-]|'[^']*'|"(?:[^"\\$`!]|\\["\\])*")*$/;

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
  /** The passes that the options choose, and those that run if they choose none. */
  running: readonly PipelineStep[];
  usual: readonly PipelineStep[];
  /** How many passes to run before printing the IR. All of them, to a container, if absent. */
  passCount?: number;
}

export function command({ tool, name, options, triple, running, usual, passCount }: CommandInput): string {
  const isDixel = tool === "dixel";
  const exists = ({ ours }: PipelineStep) => isDixel || !ours;
  const lastOf = (steps: PipelineStep[]) => steps.findLast(exists)?.name;
  const run = running.slice(0, passCount).filter(exists);
  const stem = fileStem(name);
  const flags = [
    triple && `-mtriple=${triple}`,
    isDixel && options.validatorVersion && `--validator-version=${options.validatorVersion}`,
  ];

  if (options.passes !== undefined || run.length === 0) {
    flags.unshift("opt", "-S", passesFlag(run.map(({ spelling }) => spelling)));
    flags.push(options.verifyEach && "-verify-each", `${stem}.ll`);
  } else {
    const start = usual.findIndex((step) => step.name === options.startAfter);
    const skipped = lastOf(usual.slice(0, start + 1));
    const stops = passCount !== undefined || options.stopAfter !== undefined;
    flags.unshift("llc");
    flags.push(skipped && `-start-after=${skipped}`);
    if (stops) flags.push(`-stop-after=${lastOf(run)}`, `${stem}.ll`, "-o", "-");
    else flags.push(isDixel && options.sign && "--sign", "--filetype=obj", `${stem}.ll`, "-o", `${stem}.dxo`);
  }
  return [isDixel && "dixel", ...flags].flatMap((word) => (word ? [quote(word)] : [])).join(" ");
}

export interface DxcCommandInput {
  tool: "dixel" | "dxc";
  file: string;
  /** With the profile and the entry point, and quoted already unless they could not be read. */
  flags: string;
  options: Options;
  /** The pass after which to print the IR. The container is written if absent. */
  stopAfter?: string;
}

export function dxcCommand({
  tool,
  file,
  flags,
  options,
  stopAfter = options.stopAfter,
}: DxcCommandInput): string {
  const ours = [
    options.passes !== undefined && `-passes=${options.passes}`,
    options.startAfter && `-start-after=${options.startAfter}`,
    stopAfter && `-stop-after=${stopAfter}`,
  ];
  const output = stopAfter && tool === "dixel" ? [] : ["-Fo", `${fileStem(file.replace(/\.\w*$/, ""))}.dxo`];
  const words = [...(tool === "dixel" ? ours : []), file.replace(/^[-@]/, "./$&"), ...output];
  return [
    tool === "dixel" ? "dixel dxc" : "dxc",
    inertWords.test(flags) ? flags : quote(flags),
    ...words.flatMap((word) => (word ? quote(word) : [])),
  ]
    .filter(Boolean)
    .join(" ");
}
