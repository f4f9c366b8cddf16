/** The Markdown of a bug report. */

import type { Diagnostic, Row } from "../api";
import { llvmVersion } from "../app/facts";
import { plural } from "../ui/format";

import type { Language, SourceFile } from "./session";

export interface ReportInput {
  name: string;
  version: string;
  note?: string;
  link?: string;
  /** Label and value, for the list at the top. */
  facts: [string, string | undefined][];
  diagnostics: readonly Diagnostic[];
  /** Rows of the diff, with undefined for each stretch that is left out. */
  diff?: { title: string; rows: (Row | undefined)[]; isCut: boolean };
  command?: string;
  files: readonly SourceFile[];
  language: Language;
}

/** An issue on GitHub holds 65,536 characters. These shares of it leave room for the rest. */
const longest = {
  source: 22_000,
  link: 14_000,
  diff: 14_000,
  problems: 5_000,
  note: 2_000,
  command: 3_000,
  fact: 500,
};

const cut = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);
const mostProblems = 20;

function longestRunOfBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function fenced(language: string, text: string): string {
  const fence = "`".repeat(Math.max(3, longestRunOfBackticks(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const code = (text: string) => `\`${cut(text, longest.fact).replace(/[`\n]/g, " ")}\``;

function diffLines(row: Row | undefined): string[] {
  if (!row) return ["@@"];
  if (row.kind === "same") return [` ${row.after?.text}`];
  return [row.before && `-${row.before.text}`, row.after && `+${row.after.text}`].filter(
    (line) => line != null,
  );
}

function problemLine({ severity, message, pass, site }: Diagnostic): string {
  return `${site ? `${site.file && `${site.file}:`}${site.location.line}:${site.location.column}: ` : ""}${severity}: ${message}${pass ? ` [${pass}]` : ""}`;
}

export function report({
  name,
  version,
  note,
  link,
  facts,
  diagnostics,
  diff,
  command,
  files,
  language,
}: ReportInput): string {
  const quoted = files
    .map(
      (file) =>
        `${files.length > 1 ? `${code(file.name)}\n\n` : ""}${fenced(language === "ir" ? "llvm" : language, file.text)}`,
    )
    .join("\n\n");
  const length = files.reduce((sum, file) => sum + file.text.length, 0);
  const input =
    quoted.length <= longest.source
      ? `<details><summary>Input</summary>\n\n${quoted}\n\n</details>`
      : `The input, of ${plural(length, "character")}, is too long to quote. Attach the repro file.`;
  const sections = [
    `## ${code(name)}`,
    note && cut(note.replace(/^/gm, "> "), longest.note),
    facts.flatMap(([label, value]) => (value ? [`- ${label}: ${code(value)}`] : [])).join("\n"),
    link &&
      (link.length <= longest.link
        ? `[Open in Dixel](${link})`
        : "The link is too long to quote. Attach the repro file."),
    diagnostics.length > 0 &&
      `### Problems\n\n${fenced("text", cut(diagnostics.slice(0, mostProblems).map(problemLine).join("\n"), longest.problems))}`,
    diff &&
      `### ${code(diff.title)}\n\n${fenced("diff", cut(diff.rows.flatMap(diffLines).join("\n"), longest.diff))}`,
    diff?.isCut && "The diff goes on.",
    command && `### To reproduce\n\n${fenced("sh", cut(command, longest.command))}`,
    input,
    `Made with Dixel ${version}, a reimplementation of ${language === "hlsl" ? "DXC's HLSL and " : ""}LLVM ${llvmVersion}'s DirectX backend.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
