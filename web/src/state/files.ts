/** Changes to the open input's files. Whatever would overwrite or remove text makes a new input instead. */

import { batch } from "@preact/signals";
import { filesOf, type SourceFile } from "../share/session";
import { notify } from "./notices";
import {
  activeFile,
  changeSession,
  files,
  input,
  inputId,
  openSession,
  recentInput,
  reopen,
  session,
  withPlainLineEnds,
} from "./session";

export const stemOf = (path: string) => path.replace(/^.*[/\\]|\.[^./\\]*$/g, "");

/** Goes on with a copy that has these files, so that the original keeps its text. */
function branch(next: readonly SourceFile[], shown: number): void {
  batch(() => {
    openSession({ ...session.peek(), files: filesOf(next) }, { isWritten: true, replaces: inputId.peek() });
    activeFile.value = shown;
  });
}

/** Opens pasted or typed text as an input of its own. */
export function openText(text: string): void {
  const old = session.peek();
  openSession(
    { files: [{ name: "", text }], followedRun: "" },
    { isWritten: true, replaces: inputId.peek() },
  );
  if (old.files.length === 1 && !old.flags) return;
  const run = () => {
    const kept = [{ ...old.files[0], text: files.peek()[0].text }, ...old.files.slice(1)] as const;
    changeSession({ name: old.name, language: old.language, flags: old.flags, files: kept });
  };
  notify({
    text: "This is a new input. The last one is under Open.",
    action: { label: old.files.length > 1 ? "Keep its files and flags" : "Keep its flags", run },
  });
}

/** Carries out an edit that leaves nothing of a file's text. */
export function overwrite(index: number, text: string): void {
  if (index === 0) return openText(text);
  branch(
    files.peek().map((file, at) => (at === index ? { ...file, text } : file)),
    index,
  );
}

/** Goes back to the input that `text` was just cut from, and says whether there was one. */
export function returnIfCutFrom(text: string): boolean {
  const earlier = recentInput(input.peek()?.replaces);
  if (earlier?.session.files[activeFile.peek()]?.text !== text) return false;
  reopen(earlier);
  return true;
}

/** Adds files, each in place of any that has its name. */
export function addFiles(added: readonly SourceFile[]): void {
  const byName = new Map(files.peek().map((file) => [file.name, file]));
  const overwrites = added.some((file) => byName.get(file.name)?.text.trim());
  for (const file of added) byName.set(file.name, withPlainLineEnds(file));
  const next = [...byName.values()];
  if (overwrites) branch(next, activeFile.peek());
  else changeSession({ files: filesOf(next) });
}

export function addEmptyFile(name: string): void {
  batch(() => {
    if (!files.peek().some((file) => file.name === name)) addFiles([{ name, text: "" }]);
    activeFile.value = files.peek().findIndex((file) => file.name === name);
  });
}

export function renameFile(index: number, name: string): void {
  const renamed = files.peek().map((file, at) => (at === index ? { ...file, name } : file));
  changeSession({ files: filesOf(renamed), ...(index === 0 && { name: stemOf(name) }) });
}

export function removeFile(index: number): void {
  const removed = files.peek()[index];
  if (!removed) return;
  branch(files.peek().toSpliced(index, 1), 0);
  notify({ text: `${removed.name} is removed.`, action: { label: "Undo", run: () => addFiles([removed]) } });
}

/** Makes another file the one that is compiled. `mainName` is what the present one is called. */
export function makeMain(index: number, mainName: string): void {
  const all = files.peek().with(0, { ...files.peek()[0], name: mainName });
  const main = all[index];
  if (!main) return;
  batch(() => {
    const afresh = { options: undefined, run: undefined, picture: undefined, view: undefined };
    changeSession({ ...afresh, files: [main, ...all.toSpliced(index, 1)], name: stemOf(main.name) });
    activeFile.value = 0;
  });
}
