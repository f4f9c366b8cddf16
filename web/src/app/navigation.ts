/** Ties the open session to the URL and to the drafts: the URL names it until it is edited, and a draft after. */

import { effect } from "@preact/signals";
import { openDefaultExample, openExample } from "../examples/open";
import { decodeFragment } from "../share/link";
import type { Session } from "../share/session";
import { drafts, loadDraft, saveDraft } from "../state/drafts";
import { isEmbedded } from "../state/layout";
import { notify, reportFailure } from "../state/notices";
import { newOrigin, openSession, type Origin, origin, session } from "../state/session";
import { readStored, store } from "../state/storage";
import { openShared } from "./open";

const savePause = 400;

async function openFragment(hash: string): Promise<void> {
  const [, kind, id = ""] = /^#(example|lesson)=(.*)/.exec(hash) ?? [];
  if (kind === "example") openExample((await import("../examples/all")).exampleById(id));
  else if (kind === "lesson") (await import("../lessons/player")).startLesson(id);
  else openShared(await decodeFragment(hash), hash);
}

export async function openDraft(id: string): Promise<void> {
  const draft = await loadDraft(id);
  if (draft) openSession(draft, { draftId: id });
  else notify({ tone: "danger", text: "That draft is no longer in the browser's storage." });
}

/** Opens this tab's draft; failing that the newest, as a copy since another tab may be editing it. */
async function resume(): Promise<void> {
  const own = drafts.peek().find(({ id }) => id === readStored("draft", "sessionStorage"));
  const id = isEmbedded ? undefined : (own ?? drafts.peek()[0])?.id;
  const draft = id && (await loadDraft(id));
  if (draft) openSession(draft, own ? { draftId: id } : newOrigin(""));
  else openDefaultExample();
}

async function navigate(): Promise<void> {
  if (!location.hash) return resume();
  try {
    await openFragment(location.hash);
  } catch (error) {
    reportFailure(error);
    const current = origin.peek();
    if (current) showInUrl(current.fragment);
    else await resume();
  }
}

function showInUrl(fragment = ""): void {
  if (location.hash !== fragment)
    history.replaceState(null, "", location.pathname + location.search + fragment);
}

function isSameInput(a: Session, b: Session): boolean {
  return a.source === b.source && a.options === b.options && a.note === b.note && a.run === b.run;
}

function keepDrafts(): void {
  let opened: { origin: Origin; session: Session } | undefined;
  let unsaved: { id: string; session: Session } | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function flush() {
    if (!unsaved) return;
    saveDraft(unsaved.id, unsaved.session);
    store("draft", unsaved.id, "sessionStorage");
    unsaved = undefined;
  }

  effect(() => {
    const [from, current] = [origin.value, session.value];
    if (!from) return;
    if (from !== opened?.origin) {
      flush();
      opened = { origin: from, session: current };
    }
    if (!isSameInput(current, opened.session)) from.fragment = undefined;
    showInUrl(from.fragment);
    if (from.fragment !== undefined) return;
    unsaved = { id: from.draftId, session: current };
    clearTimeout(timer);
    timer = setTimeout(flush, savePause);
  });
  for (const event of ["pagehide", "visibilitychange", "hashchange"]) addEventListener(event, flush);
}

export function startNavigation(): void {
  if (!isEmbedded) keepDrafts();
  addEventListener("hashchange", () => void navigate());
  void navigate();
}
