/**
 * The user's drafts: one record of local storage each, so that tabs share no list to overwrite.
 *
 * Only local storage can be written while the page closes, and it is small. So a record holds the files
 * as a patch: against nothing, or if they are long, against a copy in IndexedDB that trails the edits.
 */

import { signal } from "@preact/signals";
import { fieldsOf, readSession, type Session } from "../share/session";
import { type Input, newId } from "../state/session";
import { readStored, store, storedKeys } from "../state/storage";
import { dropFromDatabase, inDatabase, readFromDatabase } from "./database";
import { applyPatch, type Patch, patchBetween } from "./patch";

export interface Draft {
  id: string;
  name: string;
  /** A line to know it by. */
  excerpt: string;
  time: number;
  length: number;
  isWritten: boolean;
}

interface DraftRecord extends Draft {
  /** New with each save. A tab that finds another than its own must not overwrite the record. */
  revision: string;
  settings: Omit<Session, "files">;
  /** The key in IndexedDB of the text that `patch` applies to. */
  base?: string;
  patch: Patch;
}

/** What this tab knows of the record that an input is saved in. */
interface Slot {
  id: string;
  revision?: string;
  /** What was last saved or loaded. */
  session?: Session;
  base?: { key: string; text: string };
  /** The newest state, and its files as JSON. */
  latest?: { input: Input; time: number; body: string };
  copying?: Promise<void>;
  isUnsaved?: boolean;
}

/** Of the drafts that can be made again, from a file or by a click, only this many are kept. */
const mostUnwritten = 24;
const longestLocalBody = 100_000;
/** Local storage holds no more characters than this, and finding that out blocks the page for long. */
const localCapacity = 5 << 20;
const prefix = "input.";

const slots = new Map<string, Slot>();

function readRecord(id: string): DraftRecord | undefined {
  const record = fieldsOf(readStored(prefix + id));
  const isWhole = typeof record.name === "string" && typeof fieldsOf(record.patch).middle === "string";
  return isWhole ? (record as unknown as DraftRecord) : undefined;
}

/** Newest first. */
export function listDrafts(): Draft[] {
  return storedKeys(prefix)
    .flatMap((id) => readRecord(id) ?? [])
    .sort((a, b) => b.time - a.time);
}

/** Whether some change is in no storage, since that is full or blocked. */
export const isStorageFailing = signal(false);
export const hasUnsavedWork = () => [...slots.values()].some((slot) => slot.isUnsaved);
export const draftIdOf = (inputId?: string) => slots.get(inputId ?? "")?.id;

export function forgetDraft(id: string): void {
  dropFromDatabase(readRecord(id)?.base);
  store(prefix + id, undefined);
}

function excerptOf(text: string): string {
  const lines = text
    .slice(0, 20_000)
    .split("\n")
    .map((line) => line.trim());
  const line = lines.findLast((line) => /^[%\w].*[=(]/.test(line) && !/^(attributes|declare) /.test(line));
  return (line ?? lines.find(Boolean) ?? "").slice(0, 80);
}

function write(slot: Slot): void {
  if (!slot.latest) return;
  const { input, time, body } = slot.latest;
  if (slot.revision !== undefined && readRecord(slot.id)?.revision !== slot.revision)
    Object.assign(slot, { id: newId(), revision: undefined, base: undefined });
  const { files, ...settings } = input.session;
  const record: DraftRecord = {
    id: slot.id,
    name: settings.name || "shader",
    excerpt: excerptOf(files[0].text),
    time,
    length: files.reduce((sum, file) => sum + file.text.length, 0),
    isWritten: input.isWritten ?? false,
    revision: newId(),
    settings,
    base: slot.base?.key,
    patch: patchBetween(slot.base?.text ?? "", body),
  };
  slot.isUnsaved = record.patch.middle.length > localCapacity || !store(prefix + slot.id, record);
  if (!slot.isUnsaved) slot.revision = record.revision;
}

/** Brings the copy in IndexedDB up to date, so that the patch stays small. */
async function copyToDatabase(slot: Slot): Promise<void> {
  while (slot.latest && slot.latest.body !== slot.base?.text) {
    const [old, base, id] = [slot.base, { key: `text.${newId()}`, text: slot.latest.body }, slot.id];
    await inDatabase((table) => table.put(base.text, base.key));
    slot.base = base;
    write(slot);
    if (slot.isUnsaved) {
      slot.base = old;
      return dropFromDatabase(base.key);
    }
    // After a clash with another tab, the old copy belongs to that tab's draft.
    dropFromDatabase(slot.id === id ? old?.key : base.key);
  }
}

const isSameContent = (a: Session, b: Session) =>
  (Object.keys({ ...a, ...b }) as (keyof Session)[]).every(
    (key) => key === "view" || key === "followedRun" || a[key] === b[key],
  );

/** Saves at once what can be. Resolves when the rest is saved, to whether all of it was. */
export async function saveDraft(input: Input, time = Date.now()): Promise<boolean> {
  const slot = slots.get(input.id) ?? { id: input.id };
  const isNew = !slots.has(input.id);
  slots.set(input.id, slot);
  // Looking around is no reason to split a draft that another tab has changed.
  const stored = readRecord(slot.id);
  if (
    stored &&
    stored.revision !== slot.revision &&
    slot.session &&
    isSameContent(slot.session, input.session)
  )
    return true;

  const { files } = input.session;
  const body = slot.latest?.input.session.files === files ? slot.latest.body : JSON.stringify(files);
  Object.assign(slot, { session: input.session, latest: { input, time, body } });
  write(slot);
  if (isNew) {
    const unwritten = listDrafts().filter((draft) => !draft.isWritten);
    for (const draft of unwritten.slice(mostUnwritten)) forgetDraft(draft.id);
  }
  if (slot.isUnsaved || slot.base || body.length > longestLocalBody) {
    await (slot.copying ??= copyToDatabase(slot).catch(() => undefined));
    slot.copying = undefined;
  }
  isStorageFailing.value = hasUnsavedWork();
  return !slot.isUnsaved;
}

export async function loadDraft(id: string): Promise<Input | undefined> {
  const record = readRecord(id);
  const text = record?.base === undefined ? "" : await readFromDatabase(record.base);
  if (!record || typeof text !== "string") return undefined;
  let files: unknown;
  try {
    files = JSON.parse(applyPatch(text, record.patch));
  } catch {
    return undefined;
  }
  const read = readSession({ ...record.settings, files });
  if (!read) return undefined;
  const session = { ...read, followedRun: record.settings.followedRun };
  const base = record.base === undefined ? undefined : { key: record.base, text };
  slots.set(id, { id, revision: record.revision, session, base });
  return { id, session, isWritten: record.isWritten };
}
