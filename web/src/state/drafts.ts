/** The user's recent drafts. Each input that was edited has its own, so opening another loses nothing. */

import { signal } from "@preact/signals";
import { readSession, type Session } from "../share/session";
import { notify } from "./notices";
import { readStored, store } from "./storage";

export interface Draft {
  id: string;
  name: string;
  time: number;
  length: number;
}

const mostDrafts = 24;
/** Local storage can be written while the page closes, but it is small. Longer sources go to IndexedDB. */
const longestLocalSource = 100_000;

function readIndex(): Draft[] {
  const stored = readStored("drafts");
  return Array.isArray(stored)
    ? (stored as (Draft | null)[]).filter((draft): draft is Draft => !!draft?.id)
    : [];
}

/** Newest first. */
export const drafts = signal(readIndex());
addEventListener("storage", () => (drafts.value = readIndex()));

function inDatabase<T>(ask: (table: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("dixel");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    opening.onerror = () => reject(new Error(opening.error?.message));
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("drafts", "readwrite");
      const request = ask(transaction.objectStore("drafts"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(new Error(transaction.error?.message));
      opening.result.close();
    };
  });
}

function forget({ id }: Draft): void {
  store(`draft.${id}`, undefined);
  inDatabase((table) => table.delete(id)).catch(() => undefined);
}

let hasWarned = false;

function warnUnsaved(): void {
  if (hasWarned) return;
  hasWarned = true;
  const text =
    "The browser's storage is full or blocked, so this draft will not survive a reload. Export it to keep it.";
  notify({ tone: "warning", text, lasting: true });
}

export function saveDraft(id: string, session: Session): void {
  const { length } = session.source;
  const others = readIndex().filter((draft) => draft.id !== id);
  others.splice(mostDrafts - 1).forEach(forget);
  drafts.value = [{ id, name: session.name ?? "", time: Date.now(), length }, ...others];
  if (!store("drafts", drafts.peek())) return warnUnsaved();
  if (length <= longestLocalSource && store(`draft.${id}`, session)) return;
  inDatabase((table) => table.put(session, id)).then(() => store(`draft.${id}`, undefined), warnUnsaved);
}

export async function loadDraft(id: string): Promise<Session | undefined> {
  return readSession(
    readStored(`draft.${id}`) ?? (await inDatabase((table) => table.get(id)).catch(() => undefined)),
  );
}

export function forgetDrafts(): void {
  readIndex().forEach(forget);
  store("drafts", undefined);
  drafts.value = [];
}
