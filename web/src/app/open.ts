/** Opens what the user brings: files, links and pasted text. */

import { openIfContainer } from "../container/open";
import { decodeRepro, isRepro, type Shared } from "../share/link";
import { about } from "../state/compilation";
import { drafts } from "../state/drafts";
import { isEmbedded, showPane } from "../state/layout";
import { notify, reportFailure } from "../state/notices";
import { newOrigin, openSession, options, setOptions, source } from "../state/session";
import { pickFiles } from "../ui/files";
import { byteSize, messageOf } from "../ui/format";
import { withSpareWorker } from "../worker/client";

const largestFile = 256 << 20;

export function openShared({ session, madeBy }: Shared, fragment?: string): void {
  openSession(session, newOrigin(fragment));
  showPane("diff");
  if (fragment && !isEmbedded && drafts.peek().length > 0) {
    notify({ text: "You are looking at a link. Your own draft is kept under Open." });
  }
  const warnOfVersion = () => {
    const version = about.peek()?.version;
    if (!version || !madeBy || madeBy === version) return;
    const text = `This was made with Dixel ${madeBy.slice(0, 20)}, and this is ${version}. Results may differ.`;
    notify({ tone: "warning", text });
  };
  if (about.peek()) return warnOfVersion();
  const stop = about.subscribe((facts) => {
    if (!facts) return;
    stop();
    warnOfVersion();
  });
}

const runLineNotice = { text: "The test's RUN line set the target and the passes." };

async function openFile(file: File): Promise<void> {
  if (file.size > largestFile) throw new Error(`A file can be at most ${byteSize(largestFile)}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (await openIfContainer(file.name, bytes)) return;
  const { text, options } = await withSpareWorker((worker) => worker.call("readText", bytes));
  if (isRepro(text)) return openShared(decodeRepro(text));
  openSession({ source: text, name: file.name.replace(/\.[^.]*$/, ""), options });
  showPane("diff");
  if (options) notify(runLineNotice);
}

export async function openFiles(files: File[]): Promise<void> {
  for (const file of files) {
    await openFile(file).catch((error) => {
      notify({ tone: "danger", text: `${file.name} was not opened. ${messageOf(error)}` });
    });
  }
}

export function chooseFiles(): void {
  void pickFiles({ multiple: true }).then(openFiles);
}

const hasRunLine = (text: string) => /^\s*;\s*RUN:/m.test(text.slice(0, 1 << 16));

/** Follows up a paste into the editor. `replaced` is the former text, if the paste replaced all of it. */
export function afterPaste(pasted: string, replaced?: string): void {
  if (replaced !== undefined) {
    // These options belonged to the text that is gone.
    if (hasRunLine(replaced)) options.value = {};
    else if (options.peek().startAfter) setOptions({ startAfter: undefined });
  }
  if (!hasRunLine(pasted)) return;
  withSpareWorker((worker) => worker.call("optionsFromRunLine", source.peek())).then((found) => {
    if (!found) return;
    options.value = found;
    notify(runLineNotice);
  }, reportFailure);
}

/** A container's magic, "DXBC", as base64, as hex, or in a C array. */
const containerAsText =
  /^\s*RFhCQ|^\W*(0+:?\s+)?44\s*58\s*42\s*43|\{\s*(0x44,\s*0x58,\s*0x42|68,\s*88,\s*66)/;

/** Opens pasted text that does not belong in the editor, and says whether it was such. */
export function divertPaste(text: string): boolean {
  if (!containerAsText.test(text) && !/^\s*\{\s*"format"/.test(text)) return false;
  void openFiles([new File([text], "Pasted text")]);
  return true;
}
