/** The Markdown of a bug report. */

import type { Diagnostic, Row } from "../api";
import { llvmVersion } from "../app/facts";
import { plural } from "../ui/format";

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
  source: string;
}

/** An issue on GitHub holds 65,536 characters. */
const longestSource = 24_000;
const mostProblems = 20;

function longestRunOfBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

function fenced(language: string, text: string): string {
  const fence = "`".repeat(Math.max(3, longestRunOfBackticks(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

const code = (text: string) => `\`${text.replace(/[`\n]/g, " ")}\``;

function diffLines(row: Row | undefined): string[] {
  if (!row) return ["@@"];
  if (row.kind === "same") return [` ${row.after?.text}`];
  return [row.before && `-${row.before.text}`, row.after && `+${row.after.text}`].filter(
    (line) => line != null,
  );
}

function problemLine({ severity, message, pass, location }: Diagnostic): string {
  return `${location ? `${location.line}:${location.column}: ` : ""}${severity}: ${message}${pass ? ` [${pass}]` : ""}`;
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
  source,
}: ReportInput): string {
  const input =
    source.length <= longestSource
      ? `<details><summary>Input</summary>\n\n${fenced("llvm", source)}\n\n</details>`
      : `The input, of ${plural(source.length, "character")}, is too long to quote. Attach the repro file.`;
  const sections = [
    `## ${code(name)}`,
    note?.replace(/^/gm, "> "),
    facts.flatMap(([label, value]) => (value ? [`- ${label}: ${code(value)}`] : [])).join("\n"),
    link && `[Open in Dixel](${link})`,
    diagnostics.length > 0 &&
      `### Problems\n\n${fenced("text", diagnostics.slice(0, mostProblems).map(problemLine).join("\n"))}`,
    diff && `### ${code(diff.title)}\n\n${fenced("diff", diff.rows.flatMap(diffLines).join("\n"))}`,
    diff?.isCut && "The diff goes on.",
    command && `### To reproduce\n\n${fenced("sh", command)}`,
    input,
    `Made with Dixel ${version}, a reimplementation of LLVM ${llvmVersion}'s DirectX backend.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
