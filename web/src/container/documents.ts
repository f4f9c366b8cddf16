/** The containers that are open, and the worker that reads them. */

import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Input } from "../api";
import { reader } from "../worker/client";
import { reportFailure } from "../state/notices";
import type { Bits, Field, Summary } from "./types";

export interface Selection {
  /** From a part or the header down to the selected field. */
  path: Field[];
  /** The field's bits, or those within it that were asked for. */
  bits: Bits;
  /** Where the keyboard is in the hex dump. */
  cursor: number;
}

export interface Doc {
  key: number;
  name: string;
  bytes: Uint8Array;
  summary: Summary;
  canBeSigned: boolean;
  /** The C header that it is one array of, if that has several. */
  header?: { name: string; bytes: Uint8Array; arrays: string[]; array: string };
  /** The compile that it came from. */
  compilationId?: number;
  /** What it was compiled from, which knows the members of its buffers. */
  source?: Input;
  isPinned?: boolean;
  /** Whether its bitcode was left unread, as one field. */
  isSkimmed?: boolean;
  expanded: Signal<readonly number[]>;
  selection: Signal<Selection | undefined>;
}

/** The stages that hand values on, in the order of a pipeline. */
export const stageRoles = ["vertex", "hull", "domain", "geometry", "amplification", "mesh", "pixel"] as const;
export type StageRole = (typeof stageRoles)[number];

/** `baseline` is what the shader is compared with. A file of another stage than the newest stays open as that stage. */
export const roles = ["compiled", "file", ...stageRoles, "rootSignature", "baseline"] as const;
export type Role = (typeof roles)[number];
export const views = ["bytes", "summary", "interface", "bindings", "pipeline", "module", "compare"] as const;
export type View = (typeof views)[number];

export function stageOf(doc: Doc | undefined): StageRole | undefined {
  const stage = doc?.summary.facts.find(({ name }) => name === "Stage")?.value;
  return stageRoles.find((role) => role === stage);
}

export const docs = signal<Partial<Record<Role, Doc>>>({});
export const shownRole = signal<Role>("compiled");
export const view = signal<View>("bytes");
const subjectRole = signal<Role>("compiled");

/** A first look at the newest compile's container, while `docs` still has the one before. It has only bytes to show. */
export const skimmed = signal<Doc>();

export const shown = computed(
  () =>
    (shownRole.value === "compiled" && view.value === "bytes" && skimmed.value) ||
    docs.value[shownRole.value],
);
/** The shader whose bindings and differences are listed, even while a link has led to another file's bytes. */
export const subject = computed(() => docs.value[subjectRole.value]);

export { reader };

/** What the worker holds, by key. */
const held = new Set<number>();
/** Those of them that were just read, and have no role yet. */
const arriving = new Set<number>();
let newestKey = 0;

/** The key for a call about `doc`. A worker that was replaced is first given the bytes again. */
export function keyOf(doc: Doc): number {
  if (!held.has(doc.key)) {
    held.add(doc.key);
    reader.call("openContainer", doc.key, doc.bytes).catch(reportFailure);
  }
  return doc.key;
}

export async function read(name: string, input: Uint8Array, array?: string): Promise<Doc> {
  const key = ++newestKey;
  const contents = await reader.call("openContainer", key, input, array);
  held.add(key);
  arriving.add(key);
  return { key, name, ...contents, expanded: signal([]), selection: signal() };
}

export async function skim(name: string, bytes: Uint8Array): Promise<Doc> {
  const key = ++newestKey;
  const contents = await reader.call("skimContainer", key, bytes);
  held.add(key);
  arriving.add(key);
  return { key, name, bytes, ...contents, isSkimmed: true, expanded: signal([]), selection: signal() };
}

export function show(role: Role): void {
  batch(() => {
    shownRole.value = role;
    if (role !== "rootSignature" && role !== "baseline") subjectRole.value = role;
  });
}

export function setDoc(role: Role, doc: Doc | undefined): void {
  docs.value = { ...docs.peek(), [role]: doc };
}

export function close(role: Role): void {
  batch(() => {
    setDoc(role, undefined);
    if (role === subjectRole.peek()) subjectRole.value = docs.peek().file ? "file" : "compiled";
    if (shownRole.peek() === role) shownRole.value = subjectRole.peek();
  });
}

/** Keeps the shader as it is now, to compare later builds with. */
export function pin(): void {
  const doc = subject.peek();
  const name = `${doc?.name} (pinned)`;
  if (doc)
    setDoc("baseline", {
      ...doc,
      name,
      isPinned: true,
      compilationId: undefined,
      selection: signal(),
      expanded: signal([]),
    });
}

reader.generation.subscribe(() => held.clear());

effect(() => {
  const open = [skimmed.value, ...Object.values(docs.value)].flatMap((doc) => doc?.key ?? []);
  for (const key of open) arriving.delete(key);
  for (const key of held) {
    if (open.includes(key) || arriving.has(key)) continue;
    held.delete(key);
    reader.call("closeContainer", key).catch(reportFailure);
  }
});
