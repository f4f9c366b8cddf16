/** The input that is open. It owns all that belongs to it, so opening another leaves nothing behind. */

import { batch, computed, signal } from "@preact/signals";
import type { Options } from "../api";
import { compact, filesOf, type Session, type SourceFile, type View } from "../share/session";
import { dismissPassing, notify } from "./notices";

export interface Input {
  /** Stays the same through edits, and names the input's draft. */
  id: string;
  session: Session;
  /** The URL fragment that brings it back. It goes with the first change. */
  fragment?: string;
  /** Whether it holds text that the user typed or pasted, which may exist nowhere else. */
  isWritten?: boolean;
  /** The input whose text was overwritten to make this one. Undo leads back to it. */
  replaces?: string;
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const opened = signal<Input>();
/** Undefined until the first input is open. */
export const input = computed(() => opened.value);
export const inputId = computed(() => opened.value?.id);

const [blank, noOptions, noView]: [Session, Options, View] = [{ files: [{ name: "", text: "" }] }, {}, {}];
export const session = computed(() => opened.value?.session ?? blank);
/** The main file comes first. Texts always have "\n" line ends. */
export const files = computed(() => session.value.files);
export const source = computed(() => files.value[0].text);
export const name = computed(() => session.value.name || "shader");
export const flags = computed(() => session.value.flags ?? "");
export const options = computed(() => session.value.options ?? noOptions);
export const view = computed(() => session.value.view ?? noView);
export const note = computed(() => session.value.note ?? "");
/** The Run and Picture panels' inputs, as JSON. They may come from a link, so check them before use. */
export const runSettings = computed(() => session.value.run);
export const pictureSettings = computed(() => session.value.picture);

/** The index of the file in the editor. */
export const activeFile = signal(0);

const longestHistory = 20;
const history = signal<readonly Input[]>([]);
export const previousInput = computed(() => history.value.at(-1));

function show(next: Input, before: readonly (Input | undefined)[]): void {
  batch(() => {
    // An older state of the same input would overwrite the newer one.
    history.value = before
      .flatMap((other) => (other && other.id !== next.id ? other : []))
      .slice(-longestHistory);
    activeFile.value = 0;
    opened.value = next;
    dismissPassing();
  });
}

export function withPlainLineEnds(file: SourceFile): SourceFile {
  return file.text.includes("\r") ? { ...file, text: file.text.replace(/\r\n?/g, "\n") } : file;
}

/** Opens a new input. The one that was open stays in the history and among the drafts. */
export function openSession(next: Session, facts: Partial<Omit<Input, "session">> = {}): void {
  const files = filesOf(next.files.map(withPlainLineEnds));
  const session = { ...next, files };
  reopen({ id: newId(), ...facts, session });
}

export function reopen(next: Input): void {
  show(next, [...history.peek(), opened.peek()]);
}

export const recentInput = (id?: string) => history.peek().find((earlier) => earlier.id === id);

export function goBack(): void {
  const previous = previousInput.peek();
  if (previous) show(previous, history.peek());
}

/** Opens an input that was made from the open one, says so, and offers the way back. */
export function deriveSession(next: Session, message: string): void {
  const from = inputId.peek();
  openSession(next);
  const run = () => {
    const parent = recentInput(from);
    if (parent) reopen(parent);
  };
  notify({ text: message, action: { label: "Undo", run } });
}

export function changeSession(changes: Partial<Session>): void {
  const current = opened.peek();
  if (!current) return;
  opened.value = {
    ...current,
    session: compact({ ...current.session, ...changes }),
    fragment: undefined,
    isWritten: current.isWritten || ["files", "note", "lesson"].some((field) => field in changes),
  };
}

export function setText(index: number, text: string): void {
  const changed = files.peek().map((file, at) => (at === index ? { ...file, text } : file));
  changeSession({ files: filesOf(changed) });
}

export function setOptions(changes: Options): void {
  changeSession({ options: compact({ ...options.peek(), ...changes }) });
}

/** For what does not change the input, so that its link or example still names it. */
export function annotateSession(notes: Pick<Session, "view" | "followedRun">): void {
  const current = opened.peek();
  if (current) opened.value = { ...current, session: { ...current.session, ...notes } };
}

export function replaceView(next: View): void {
  annotateSession({ view: compact(next) });
}

export function setView(changes: View): void {
  replaceView({ ...view.peek(), ...changes });
}

/** Changes the address of an input that still has one. */
export function setFragment(fragment: string): void {
  const current = opened.peek();
  if (current?.fragment !== undefined) opened.value = { ...current, fragment };
}
