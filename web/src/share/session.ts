/** What a link, a repro file and a draft hold. docs/links.md defines the fields. */

import type { Options, Side } from "../api";

export interface LineRange {
  side: Side;
  from: number;
  to: number;
}

/** What is being looked at. Stages go by name, so that a view outlives changes to the pipeline. */
export interface View {
  pass?: string;
  /** The stage to compare with, if not the one before `pass`. */
  base?: string;
  function?: string;
  /** The file that a link opens at, if not the main one. */
  file?: string;
  lines?: LineRange;
  /** The step of the lesson that is playing, counted from 1. */
  step?: number;
}

export interface SourceFile {
  /** Its path, as includes find it. A main file that was pasted has none. */
  name: string;
  text: string;
}

export type Files = readonly [SourceFile, ...SourceFile[]];

export const filesOf = ([main = { name: "", text: "" }, ...others]: readonly SourceFile[]): Files => [
  main,
  ...others,
];

export type Language = "hlsl" | "ir";

export interface Variant {
  files: Files;
  /** A container's one file has its bytes in base64. If absent, a file named `*.ll` is IR, and any other HLSL. */
  language?: Language | "container";
  flags?: string;
  options?: Options;
}

export interface Session {
  /** The main file, then those that it may include. */
  files: Files;
  /** The main file's name, without an extension. */
  name?: string;
  /** Told from the text if absent. */
  language?: Language;
  /** DXC's flags, as on a command line. */
  flags?: string;
  options?: Options;
  /** Of a lit test, the command that is chosen. */
  runLine?: string;
  /** The command that `options` come from, or "" if none. If absent, they stand as they are. Links do not hold it. */
  followedRun?: string;
  view?: View;
  note?: string;
  /** An earlier state of this input, which the present one is compared with. */
  variant?: Variant;
  /** A lesson about this input, in Markdown. */
  lesson?: string;
  /** The Run and Picture panels' inputs, which those panels check for themselves. */
  run?: unknown;
  picture?: unknown;
}

/** A session of one file without a name. */
export const sessionOf = (text: string, rest: Partial<Session> = {}): Session => ({
  ...rest,
  files: [{ name: "", text }],
});

/** The files, with a name for the main one if it has none. */
export function namedFiles({ files: [main, ...others], name }: Session, extension: string): Files {
  return [{ ...main, name: main.name || `${name || "shader"}.${extension}` }, ...others];
}

type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};
const text = (value: unknown) => (typeof value === "string" ? value : undefined);
const flag = (value: unknown) => (typeof value === "boolean" ? value : undefined);
const isLineNumber = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) < 2 ** 32;

/** Drops the fields that are undefined. */
export function compact<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

function readOptions(fields: Fields): Options {
  return compact({
    triple: text(fields.triple),
    shaderModel: text(fields.shaderModel),
    stage: text(fields.stage),
    validatorVersion: text(fields.validatorVersion),
    passes: text(fields.passes),
    startAfter: text(fields.startAfter),
    stopAfter: text(fields.stopAfter),
    verifyEach: flag(fields.verifyEach),
    sign: flag(fields.sign),
  });
}

function readLines({ side, from, to }: Fields): LineRange | undefined {
  const isValid =
    (side === "before" || side === "after") && isLineNumber(from) && isLineNumber(to) && from <= to;
  return isValid ? { side, from, to } : undefined;
}

function readView(fields: Fields): View {
  return compact({
    pass: text(fields.pass),
    base: text(fields.base),
    function: text(fields.function),
    file: text(fields.file),
    lines: readLines(fieldsOf(fields.lines)),
    step: isLineNumber(fields.step) ? fields.step : undefined,
  });
}

function readFiles({ files, source }: Fields): Files | undefined {
  const read = (Array.isArray(files) ? files : [{ name: "", text: source }]).map(fieldsOf);
  const isFile = (file: Fields) => typeof file.name === "string" && typeof file.text === "string";
  if (read.length === 0 || !read.every(isFile)) return undefined;
  return filesOf(read.map(({ name, text }) => ({ name, text }) as SourceFile));
}

function readVariant(fields: Fields): Variant | undefined {
  const files = readFiles(fields);
  const language = (["hlsl", "ir", "container"] as const).find((language) => language === fields.language);
  const options = readOptions(fieldsOf(fields.options));
  return files && compact({ files, language, flags: text(fields.flags), options });
}

/** The session in untrusted JSON, less any field that is unknown or of the wrong type. */
export function readSession(json: unknown): Session | undefined {
  const fields = fieldsOf(json);
  const files = readFiles(fields);
  if (!files) return undefined;
  return compact({
    files,
    language: (["hlsl", "ir"] as const).find((language) => language === fields.language),
    flags: text(fields.flags) || undefined,
    name: text(fields.name),
    options: readOptions(fieldsOf(fields.options)),
    view: readView(fieldsOf(fields.view)),
    runLine: text(fields.runLine),
    note: text(fields.note),
    lesson: text(fields.lesson),
    variant: readVariant(fieldsOf(fields.variant)),
    run: fields.run ?? undefined,
    picture: fields.picture ?? undefined,
  });
}

/** IR goes in format 1, which every release reads. Its readers would take HLSL for IR, so that needs format 2. */
export function toJson(session: Session): object {
  const { language, flags, ...rest } = compact({ ...session, followedRun: undefined, files: undefined });
  return language === "hlsl"
    ? { ...rest, language, flags, files: namedFiles(session, "hlsl") }
    : { ...rest, source: session.files[0].text };
}
