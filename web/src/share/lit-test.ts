/** Writes a lit test in the style of LLVM's own: the input, and CHECK lines for what a pass makes of it. */

import { quote } from "./command";

interface LitInput {
  /** The words of the command, without the file. */
  command: string[];
  input: string;
  /** What the command prints, or the error with which it fails. */
  result: { output: string } | { error: string };
}

/** FileCheck gives `[[` and `{{` a meaning, and lit reads its own keywords anywhere. */
function escape(text: string): string {
  return text.replace(/[[{](?=[[{])|(?<=RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|COM):/g, (character) =>
    character === ":" ? "{{:}}" : `{{\\${character}}}`,
  );
}

const withoutComment = (line: string) => line.replace(/^((?:[^";]|"[^"]*")*);.*/, "$1").trimEnd();

/** The lines of one function, with a FileCheck variable for each instruction's name. */
function withVariables(lines: string[]): string[] {
  const variables = new Map<string, string>();
  const taken = new Set<string>();
  for (const line of lines) {
    const name = /^ +%([-\w.$]+) = /.exec(line)?.[1];
    if (!name) continue;
    const stem = name.replace(/^\d/, "TMP$&").replace(/\W/g, "_").toUpperCase();
    const variable = taken.has(stem) ? `${stem}__${taken.size}` : stem;
    taken.add(variable);
    variables.set(`%${name}`, variable);
  }
  const defined = new Set<string>();
  const replace = (word: string) => {
    const variable = variables.get(word);
    if (!variable) return word;
    if (defined.has(variable)) return `[[${variable}]]`;
    defined.add(variable);
    return `[[${variable}:%[-a-zA-Z0-9_.$]+]]`;
  };
  return lines.map((line) => escape(line).replace(/"[^"]*"|%[-\w.$]+/g, replace));
}

/** Every line of every function is checked; outside them, the lines that the pass added or removed. */
function checks(prefix: string, input: string, output: string): string[] {
  const linesOf = (text: string) => text.split("\n").map(withoutComment);
  const [before, after] = [linesOf(input), linesOf(output)];
  const unchanged = new Set(before);
  const directives: string[] = [];
  for (let index = 0; index < after.length; index++) {
    const line = after[index]!;
    if (line.startsWith("define ")) {
      const end = Math.max(index, after.indexOf("}", index));
      const body = withVariables(after.slice(index + 1, end + 1));
      directives.push(`; ${prefix}-LABEL: ${escape(line)}`);
      body.forEach(
        (text, at) =>
          text && directives.push(`; ${prefix}${body[at - 1] === "" ? ":     " : "-NEXT:"} ${text}`),
      );
      index = end;
    } else if (line && !unchanged.has(line) && !/^(source_filename|target) /.test(line)) {
      directives.push(`; ${prefix}: ${escape(line)}`);
    }
  }
  return directives.length > 0 ? directives : [`; ${prefix}: target triple`];
}

/** FileCheck flags that insist that the globals and functions which the pass deleted are gone. */
function deletions(input: string, output: string): string[] {
  const namesIn = (text: string) => text.match(/^@[-\w.$]+ =|(?<=^define [^@]*)@[-\w.$]+\(/gm) ?? [];
  const kept = new Set(output.match(/@[-\w.$]+( =|\()/g));
  return namesIn(input)
    .filter((name) => !kept.has(name))
    .slice(0, 8)
    .map((name) => quote(`--implicit-check-not=${name}`));
}

export function litTest({ command, input, result }: LitInput): string {
  let prefix = "CHECK";
  while (input.includes(prefix)) prefix += "X";
  const tool = command.map(quote).join(" ");
  const fileCheck = prefix === "CHECK" ? "FileCheck %s" : `FileCheck %s --check-prefix=${prefix}`;
  const module = input.replace(/^(; ModuleID|source_filename) .*\n/gm, "").trim();
  const [run, directives] =
    "error" in result
      ? [`not ${tool} %s 2>&1 | ${fileCheck}`, [`; ${prefix}: ${escape(result.error.split("\n")[0] ?? "")}`]]
      : [
          [`${tool} %s | ${fileCheck}`, ...deletions(input, result.output)].join(" "),
          checks(prefix, input, result.output),
        ];
  return `; RUN: ${run}\n\n${module}\n\n${directives.join("\n")}\n`;
}
