/** An example is a file in web/examples whose first comment lines describe it. */

import type { Session } from "../share/session";

export interface Example {
  /** The file's name without its extension. */
  id: string;
  title: string;
  group: string;
  about: string;
  /** The pass that it opens at. */
  pass: string;
  /** The file's name, with its extension. */
  fileName: string;
  source: string;
  /** DXC's flags. */
  flags: string;
  /** The picture's settings, as JSON. */
  picture: string;
}

export function readExample(path: string, text: string): Example {
  const headerEnd = text.indexOf("\n\n");
  const field = (name: string) =>
    new RegExp(`^(?:;|//) ${name}: (.*)`, "m").exec(text.slice(0, headerEnd))?.[1] ?? "";
  return {
    id: path.replace(/^.*\/|\.\w+$/g, ""),
    fileName: path.replace(/^.*\//, ""),
    flags: field("Flags"),
    picture: field("Picture"),
    title: field("Title"),
    group: field("Group"),
    about: field("About"),
    pass: field("Pass"),
    source: text.slice(headerEnd + 2),
  };
}

export function sessionOfExample({ id, fileName, source, flags, picture, pass }: Example): Session {
  const files = [{ name: fileName, text: source }] as const;
  const language = fileName.endsWith(".hlsl") ? "hlsl" : "ir";
  return {
    files,
    name: id,
    language,
    flags: flags || undefined,
    picture: picture ? JSON.parse(picture) : undefined,
    view: { pass: pass || undefined },
  };
}

/** The 1-based number of the first line, at or after line `from`, that contains `needle`. */
export function lineWith(text: string, needle: string, from = 1): number | undefined {
  return (
    text.split("\n").findIndex((line, index) => index >= from - 1 && line.includes(needle)) + 1 || undefined
  );
}

/** Where `needle` first stands in `text`. */
export function spotWith(text: string, needle: string): { line: number; column: number } | undefined {
  const [line, at] = [lineWith(text, needle), text.indexOf(needle)];
  return line === undefined ? undefined : { line, column: at - text.lastIndexOf("\n", at) };
}
