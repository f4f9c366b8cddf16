/** A lesson is Markdown, as docs/lessons.md describes. Steps find their lines by text, so they outlive small edits. */

import type { Side } from "../api";
import { lineWith } from "../examples/example";
import type { LineRange } from "../share/session";

export interface Step {
  pass: string;
  /** The side of the diff that `lines` is on. */
  side: Side;
  /** Text in the first line to select, and in the last if there are several. */
  lines: string[];
  /** Text in the source whose value is followed. */
  follow?: string;
  /** A tab of the details, or of the container pane. */
  tab?: string;
  /** What to notice, in Markdown. */
  text: string;
}

export interface Lesson {
  title: string;
  about: string;
  /** The example that a built-in lesson opens. */
  example?: string;
  steps: Step[];
}

const setting = /^- (Example|Lines|Side|Follow|Tab): *(.*)\n?/gim;

function readSection(section: string) {
  const [heading = "", ...rest] = section.split("\n");
  const body = rest.join("\n");
  const settings = new Map(
    Array.from(body.matchAll(setting), ([, name = "", value = ""]) => [name.toLowerCase(), value.trim()]),
  );
  const quoted = (name: string) =>
    Array.from(settings.get(name)?.matchAll(/`([^`]+)`/g) ?? [], ([, text = ""]) => text);
  return {
    heading: heading.replace(/^#+/, "").trim(),
    settings,
    quoted,
    text: body.replace(setting, "").trim(),
  };
}

export function readLesson(markdown: string): Lesson {
  const [head = "", ...sections] = markdown.replace(/\r\n?/g, "\n").split(/^## /m);
  const { heading, text, settings } = readSection(head.trim());
  const steps = sections.map(readSection).map(({ heading, settings, quoted, text }): Step => ({
    pass: heading.toLowerCase(),
    side: settings.get("side")?.toLowerCase() === "before" ? "before" : "after",
    lines: quoted("lines"),
    follow: quoted("follow")[0],
    tab: settings.get("tab")?.toLowerCase(),
    text,
  }));
  return { title: heading || "Lesson", about: text, example: settings.get("example")?.toLowerCase(), steps };
}

export function writeStep({ pass, side, lines, text }: Step): string {
  const settings = [
    lines.length > 0 && `- Lines: ${lines.map((line) => `\`${line}\``).join(" to ")}\n`,
    side === "before" && "- Side: before\n",
  ].filter(Boolean);
  return `## ${pass}\n\n${settings.length > 0 ? `${settings.join("")}\n` : ""}${text}\n`;
}

/** The lines that `step` points at, given the text on its side of the diff. */
export function linesOfStep({ side, lines: [first, last] }: Step, text: string): LineRange | undefined {
  const from = first === undefined ? undefined : lineWith(text, first);
  const to = from && last ? lineWith(text, last, from) : from;
  return from && to ? { side, from, to } : undefined;
}
