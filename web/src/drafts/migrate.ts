/** Brings over the drafts of the first layout: a list under one key, and each session under its id. */

import { fieldsOf, readSession } from "../share/session";
import { newId } from "../state/session";
import { readStored, store } from "../state/storage";
import { dropFromDatabase, readFromDatabase } from "./database";
import { draftIdOf, saveDraft } from "./store";

/** An old draft is removed only once its copy is saved. */
export async function migrateDrafts(): Promise<void> {
  const list = readStored("drafts");
  if (!Array.isArray(list)) return;
  const left: unknown[] = [];
  for (const entry of list) {
    const { id, time } = fieldsOf(entry);
    if (typeof id !== "string") continue;
    const session = readSession(readStored(`draft.${id}`) ?? (await readFromDatabase(id)));
    const copy = session && { id: newId(), session, isWritten: true };
    if (!copy || !(await saveDraft(copy, Number(time) || undefined))) {
      left.push(entry);
      continue;
    }
    if (readStored("draft", "sessionStorage") === id) store("draft", draftIdOf(copy.id), "sessionStorage");
    store(`draft.${id}`, undefined);
    dropFromDatabase(id);
  }
  store("drafts", left.length > 0 ? left : undefined);
}
