/** Ties the open input to the URL and to the drafts: the URL names it until it is changed, and a draft after. */

import { effect } from "@preact/signals";
import { migrateDrafts } from "../drafts/migrate";
import {
  draftIdOf,
  hasUnsavedWork,
  isStorageFailing,
  listDrafts,
  loadDraft,
  saveDraft,
} from "../drafts/store";
import { openDefaultExample, openExample } from "../examples/open";
import { decodeFragment } from "../share/link";
import { isEmbedded } from "../state/layout";
import { notify, reportFailure } from "../state/notices";
import { type Input, input, reopen } from "../state/session";
import { readStored, store } from "../state/storage";
import { LoadFailure } from "../worker/protocol";
import { openShared } from "./open";

const savePause = 400;

async function openFragment(hash: string): Promise<void> {
  const [, kind, id = "", step = "1"] = /^#(example|lesson)=(.*?)(?:&step=(\d+))?\.?$/.exec(hash) ?? [];
  if (kind === "example") openExample((await import("../examples/all")).exampleById(id));
  else if (kind === "lesson") (await import("../lessons/start")).startLesson(id, Number(step));
  else openShared(await decodeFragment(hash), hash);
}

export async function openDraft(id: string): Promise<void> {
  flush();
  const draft = await loadDraft(id);
  if (draft) reopen(draft);
  else notify({ tone: "danger", text: "That draft is no longer in the browser's storage." });
}

/** Opens this tab's draft, or failing that the newest. */
async function resume(): Promise<void> {
  const all = isEmbedded ? [] : listDrafts();
  const chosen = all.find(({ id }) => id === readStored("draft", "sessionStorage")) ?? all[0];
  const draft = chosen && (await loadDraft(chosen.id));
  if (draft) reopen(draft);
  else openDefaultExample();
}

/** The link is sound, but is about to leave the address bar. */
function offerAgain(hash: string): void {
  function reload() {
    showInUrl(hash);
    location.reload();
  }
  notify({
    tone: "danger",
    text: "The link was not opened, as a part of the page could not be fetched. Check the connection.",
    action: { label: "Open the link again", run: reload },
  });
}

async function navigate(): Promise<void> {
  const { hash } = location;
  if (!hash) return resume();
  try {
    await openFragment(hash);
  } catch (error) {
    if (error instanceof LoadFailure) offerAgain(hash);
    else reportFailure(error);
    const current = input.peek();
    if (current) showInUrl(current.fragment);
    else await resume();
  }
}

function showInUrl(fragment = ""): void {
  if (location.hash !== fragment)
    history.replaceState(null, "", location.pathname + location.search + fragment);
}

let unsaved: Input | undefined;

function flush(): void {
  if (!unsaved) return;
  const { id } = unsaved;
  const remember = () => id === input.peek()?.id && store("draft", draftIdOf(id), "sessionStorage");
  void saveDraft(unsaved).then(remember);
  remember();
  unsaved = undefined;
}

function keepDrafts(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  effect(() => {
    const current = input.value;
    if (!current) return;
    if (current.id !== unsaved?.id) flush();
    showInUrl(current.fragment);
    const isBlank = current.session.files.every(({ text }) => text === "") && !draftIdOf(current.id);
    unsaved = current.fragment === undefined && !isBlank ? current : undefined;
    clearTimeout(timer);
    timer = setTimeout(flush, savePause);
  });
  for (const event of ["pagehide", "visibilitychange", "hashchange"]) addEventListener(event, flush);
  addEventListener("beforeunload", (event) => {
    flush();
    if (hasUnsavedWork()) event.preventDefault();
  });
  isStorageFailing.subscribe((isFailing) => {
    const text =
      "The browser's storage is full or blocked, so this draft will not survive a reload. Export it to keep it.";
    if (isFailing) notify({ tone: "warning", text, lasting: true });
  });
}

export async function startNavigation(): Promise<void> {
  if (!isEmbedded) {
    keepDrafts();
    await migrateDrafts();
  }
  addEventListener("hashchange", () => void navigate());
  await navigate();
}
