/** Opens what the user brings: files, folders, links and pasted text. */

import { openIfContainer } from "../container/open";
import { listDrafts } from "../drafts/store";
import { imageTaker } from "../picture/state";
import { decodeRepro, type Shared } from "../share/link";
import type { SourceFile } from "../share/session";
import { about } from "../state/compilation";
import { stemOf } from "../state/files";
import { isEmbedded, showPane } from "../state/layout";
import { notify } from "../state/notices";
import { activeFile, openSession } from "../state/session";
import { picked, type PickedFile, pickFiles } from "../ui/files";
import { byteSize, messageOf } from "../ui/format";
import { reader } from "../worker/client";
import { isHlslName, openHlslFiles } from "./open-hlsl";

const largestFile = 256 << 20;
const mostFiles = 2000;

const isLesson = ({ path }: { path: string }) => /\.(md|markdown)$/i.test(path);

export function openShared({ session, madeBy }: Shared, fragment?: string): void {
  openSession(session, { fragment });
  activeFile.value = Math.max(
    0,
    session.files.findIndex(({ name }) => name === session.view?.file),
  );
  showPane("diff");
  if (fragment && !isEmbedded && listDrafts().length > 0) {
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

/** Opens a file that stands by itself. HLSL is handed back, since its files belong together. */
async function openFile({ path, file }: PickedFile, how?: "add"): Promise<SourceFile[]> {
  if (file.size > largestFile) throw new Error(`A file can be at most ${byteSize(largestFile)}.`);
  if (/^image\/(png|jpeg|webp|gif|bmp|avif)$/.test(file.type)) {
    const take = imageTaker.peek();
    if (!take)
      throw new Error("An image goes into a texture. Open the Picture tab of a shader that reads one.");
    take(file);
    return [];
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (!/\.hlsli?$/i.test(path) && (await openIfContainer(file.name, bytes))) return [];
  const text = await reader.call("readText", bytes);
  if (isHlslName(path) || how === "add") return [{ name: path, text }];
  const repro = await decodeRepro(text);
  if (repro) openShared(repro);
  else if (isLesson({ path })) (await import("../lessons/start")).openLessonFile(text);
  else {
    const language = /\.ll$/i.test(path) ? "ir" : undefined;
    openSession({ files: [{ name: file.name, text }], name: stemOf(path), language, followedRun: "" });
    showPane("diff");
  }
  return [];
}

/** With "add", HLSL files join the open input, whatever they look like. */
export async function openFiles(all: PickedFile[], how?: "add"): Promise<void> {
  const wanted = all.filter(({ path, isInFolder }) => !isInFolder || isHlslName(path));
  if (all.length > 0 && wanted.length === 0)
    return notify({ tone: "warning", text: "That folder holds no HLSL files." });
  if (wanted.length > mostFiles)
    return notify({
      tone: "danger",
      text: `At most ${mostFiles} files can be opened at once. Choose a smaller folder.`,
    });
  async function openEach(files: PickedFile[]): Promise<void> {
    const hlsl: SourceFile[] = [];
    for (const file of files) {
      try {
        hlsl.push(...(await openFile(file, how)));
      } catch (error) {
        notify({ tone: "danger", text: `${file.path} was not opened. ${messageOf(error)}` });
      }
    }
    if (hlsl.length > 0) openHlslFiles(hlsl, how);
  }
  // A lesson is about the shader that came with it.
  await openEach(wanted.filter((file) => !isLesson(file)));
  await openEach(wanted.filter(isLesson));
}

export function chooseFiles(how?: "add"): void {
  void pickFiles({ multiple: true }).then((files) => openFiles(files.map(picked), how));
}

export function chooseFolder(): void {
  void pickFiles({ folder: true }).then((files) => openFiles(files.map(picked)));
}

/** A container's magic, "DXBC", as base64, as hex, or in a C array. */
const containerAsText =
  /^\s*RFhCQ|^\W*(0+:?\s+)?44\s*58\s*42\s*43|\{\s*(0x44,\s*0x58,\s*0x42|68,\s*88,\s*66)/;

/** Opens pasted text that does not belong in the editor, and says whether it was such. */
export function divertPaste(text: string): boolean {
  if (!containerAsText.test(text) && !/^\s*\{\s*"format"/.test(text)) return false;
  void openFiles([picked(new File([text], "Pasted text"))]);
  return true;
}
