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
  lines?: LineRange;
}

export interface Session {
  source: string;
  /** The file's name, without an extension. */
  name?: string;
  options?: Options;
  view?: View;
  note?: string;
  /** The Run panel's inputs, which that panel checks for itself. */
  run?: unknown;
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
    lines: readLines(fieldsOf(fields.lines)),
  });
}

/** The session in untrusted JSON, less any field that is unknown or of the wrong type. */
export function readSession(json: unknown): Session | undefined {
  const fields = fieldsOf(json);
  if (typeof fields.source !== "string") return undefined;
  return compact({
    source: fields.source,
    name: text(fields.name),
    options: readOptions(fieldsOf(fields.options)),
    view: readView(fieldsOf(fields.view)),
    note: text(fields.note),
    run: fields.run ?? undefined,
  });
}
