/** Moving files and text into and out of the page. */

import { notify } from "../state/notices";

export function download(name: string, content: string | Uint8Array): void {
  const url = URL.createObjectURL(new Blob([content as BlobPart], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Shows the file picker. Resolves to no files if it is dismissed. */
export function pickFiles({ multiple = false, folder = false, accept = "" } = {}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple, accept });
    input.webkitdirectory = folder;
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

export interface PickedFile {
  /** Where it lies, below whatever was dropped or picked. */
  path: string;
  file: File;
  isInFolder?: boolean;
}

export const picked = (file: File): PickedFile => ({
  path: file.webkitRelativePath || file.name,
  file,
  isInFolder: !!file.webkitRelativePath,
});

async function filesUnder(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    const path = entry.fullPath.slice(1);
    return [{ path, file, isInFolder: path.includes("/") }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: PickedFile[] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return found;
    for (const child of entries) if (!child.name.startsWith(".")) found.push(...(await filesUnder(child)));
  }
}

/** The files of a drop, with those in its folders. It must be called during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<PickedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files].map(picked);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** Whether the text reached the clipboard. A refusal is reported to the user. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    notify({ tone: "warning", text: "The browser refused to copy. Select the text and copy it yourself." });
    return false;
  }
}
