/** Opening files in the container pane. */

import { batch } from "@preact/signals";
import { chooseLayout, showPane } from "../state/layout";
import { notify } from "../state/notices";
import { pickFiles } from "../ui/files";
import { messageOf } from "../ui/format";
import { type Doc, docs, read, reader, setDoc, show, subject, view } from "./documents";
import { selectStart } from "./selection";

type FileRole = "file" | "rootSignature" | "baseline";

/** Enough of a huge file for the reader to refuse it by its size. */
const pastLimit = (256 << 20) + 1;

/** A root signature joins the shader that is open, and a second shader is compared with it on request. */
function roleFor({ summary }: Doc): FileRole {
  if (summary.hasRootSignature && !summary.isShader) return "rootSignature";
  return view.peek() === "compare" && subject.peek() && docs.peek().file ? "baseline" : "file";
}

async function open(name: string, bytes: Uint8Array, wanted?: FileRole): Promise<void> {
  const doc = await read(name, bytes);
  await selectStart(doc);
  const role = wanted ?? roleFor(doc);
  const { file, baseline, rootSignature } = docs.peek();
  batch(() => {
    if (role === "file" && file && !baseline?.isPinned) setDoc("baseline", file);
    setDoc(role, doc);
    if (role === "baseline") view.value = "compare";
    else if (role === "file") {
      show(role);
      view.value = rootSignature && doc.summary.errors.length === 0 ? "bindings" : "summary";
    } else if (file || wanted) view.value = "bindings";
    else {
      show(role);
      view.value = "bytes";
    }
    if (role === "file") chooseLayout("container");
    showPane("container");
  });
}

/** Opens `bytes` in the container pane if they are a container in any form, and says whether they were. */
export async function openIfContainer(name: string, bytes: Uint8Array): Promise<boolean> {
  if (!(await reader.call("isContainer", bytes))) return false;
  await open(name, bytes);
  return true;
}

/** Asks for a container, which takes `role` or else the one that suits it. */
export async function chooseContainer(role?: FileRole): Promise<void> {
  for (const file of await pickFiles({ multiple: !role })) {
    try {
      await open(file.name, new Uint8Array(await file.slice(0, pastLimit).arrayBuffer()), role);
    } catch (error) {
      notify({ tone: "danger", text: `${file.name} was not opened. ${messageOf(error)}` });
    }
  }
}
