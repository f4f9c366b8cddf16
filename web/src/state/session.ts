/** The input that is open, and what is being looked at in it. */

import { batch, computed, signal } from "@preact/signals";
import type { Options } from "../api";
import { compact, type Session, type View } from "../share/session";
import { notify } from "./notices";

/** Always with "\n" line ends. */
export const source = signal("");
export const name = signal("shader");
export const options = signal<Options>({});
export const view = signal<View>({});
export const note = signal("");
/** The Run panel's inputs and seed, as JSON. It may come from a link, so check it before use. */
export const runSettings = signal<unknown>();

export const session = computed((): Session =>
  compact({
    source: source.value,
    name: name.value,
    options: options.value,
    view: view.value,
    note: note.value || undefined,
    run: runSettings.value,
  }),
);

/** Where the open session came from. It is a new object each time that one is opened. */
export interface Origin {
  /** The draft that edits are saved to. */
  draftId: string;
  /** The URL fragment that brings it back for as long as it is not edited. */
  fragment?: string;
}

export function newOrigin(fragment?: string): Origin {
  return { draftId: crypto.getRandomValues(new Uint32Array(2)).join("-"), fragment };
}

/** Undefined until the first session is open. */
export const origin = signal<Origin>();

const longestHistory = 20;
const history = signal<readonly { session: Session; origin: Origin }[]>([]);
export const previousName = computed(() => history.value.at(-1)?.session.name);

function show(next: Session, from: Origin): void {
  batch(() => {
    source.value = next.source.includes("\r") ? next.source.replace(/\r\n?/g, "\n") : next.source;
    name.value = next.name || "shader";
    options.value = next.options ?? {};
    view.value = next.view ?? {};
    note.value = next.note ?? "";
    runSettings.value = next.run;
    origin.value = from;
  });
}

/** Replaces the open session, which `goBack` and the list of drafts can bring back. */
export function openSession(next: Session, from = newOrigin()): void {
  const current = origin.peek();
  if (current)
    history.value = [
      ...history.peek().slice(1 - longestHistory),
      { session: session.peek(), origin: current },
    ];
  show(next, from);
}

export function goBack(): void {
  const previous = history.peek().at(-1);
  if (!previous) return;
  history.value = history.peek().slice(0, -1);
  show(previous.session, previous.origin);
}

/** Changes the open session as one step, says so, and offers to undo it. */
export function reviseSession(changes: Partial<Session>, message: string): void {
  openSession({ ...session.peek(), ...changes });
  notify({ text: message, action: { label: "Undo", run: goBack } });
}

export function setOptions(changes: Options): void {
  options.value = compact({ ...options.peek(), ...changes });
}

export function setView(changes: View): void {
  view.value = compact({ ...view.peek(), ...changes });
}
