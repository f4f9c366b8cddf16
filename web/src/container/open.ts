/** Opening files in the container pane. */

import { batch, signal } from "@preact/signals";
import { sessionOf } from "../share/session";
import { stemOf } from "../state/files";
import { chooseLayout, showPane } from "../state/layout";
import { notify } from "../state/notices";
import { openSession } from "../state/session";
import { outputKey } from "../state/stages";
import { pickFiles } from "../ui/files";
import { messageOf } from "../ui/format";
import type { Build } from "./calls";
import {
  type Doc,
  docs,
  keyOf,
  read,
  reader,
  setDoc,
  show,
  stageOf,
  type StageRole,
  stageRoles,
  subject,
  view,
} from "./documents";
import { selectStart } from "./selection";

type FileRole = "file" | "rootSignature" | "baseline" | StageRole;

/** Enough of a huge file for the reader to refuse it by its size. */
const pastLimit = (256 << 20) + 1;

/** A root signature joins the shader that is open. So does a second shader, in the views that take one. */
function roleFor(doc: Doc): FileRole {
  if (doc.summary.hasRootSignature && !doc.summary.isShader) return "rootSignature";
  const [stage, shownStage] = [stageOf(doc), stageOf(subject.peek())];
  if (view.peek() === "pipeline" && stage && shownStage && stage !== shownStage) return stage;
  return view.peek() === "compare" && subject.peek() && docs.peek().file ? "baseline" : "file";
}

/** Makes room for a new file: an older one of its stage is there to compare with, and one of another stage stays. */
function makeRoom(doc: Doc, role: "file" | StageRole): void {
  const { file, baseline } = docs.peek();
  const [stage, fileStage] = [stageOf(doc), stageOf(file)];
  const isOtherStage = stage && fileStage && stage !== fileStage;
  const older = role !== "file" || isOtherStage ? stage && docs.peek()[stage] : file;
  if (older && !baseline?.isPinned) setDoc("baseline", older);
  if (stage) setDoc(stage, undefined);
  if (role === "file" && isOtherStage) setDoc(fileStage, file);
  else if (role !== "file" && stage === fileStage) setDoc("file", undefined);
}

const hasSecondStage = () => stageRoles.some((role) => docs.peek()[role]);

/** Takes a container that was dropped on the page, while the Run tab is there to check against it. */
export const referenceTaker = signal<(name: string, bytes: Uint8Array) => void>();

async function open(name: string, bytes: Uint8Array, wanted?: FileRole, chosenArray?: string): Promise<void> {
  const arrays = await reader.call("arraysOf", bytes);
  const array = arrays.length > 1 ? (chosenArray ?? arrays[0]) : undefined;
  const doc = await read(array ? `${array} in ${name}` : name, bytes, array);
  if (array) doc.header = { name, bytes, arrays, array };
  await selectStart(doc);
  const role = wanted ?? roleFor(doc);
  const { file, rootSignature } = docs.peek();
  // A shader's code becomes the input. Where there is none to show, the pane says why.
  const text =
    role === "file" ? await reader.call("containerAsIr", keyOf(doc)).catch(() => undefined) : undefined;
  if (text !== undefined)
    openSession(sessionOf(text, { name: array ?? stemOf(name), language: "ir", view: { pass: outputKey } }));
  batch(() => {
    if (role !== "baseline" && role !== "rootSignature") makeRoom(doc, role);
    setDoc(role, doc);
    const isSound = doc.summary.errors.length === 0;
    if (role === "baseline") view.value = "compare";
    else if (role === "file") {
      show(role);
      if (isSound && stageOf(doc) && hasSecondStage()) view.value = "pipeline";
      else view.value = rootSignature && isSound ? "bindings" : "summary";
    } else if (role !== "rootSignature" || view.peek() === "pipeline") view.value = "pipeline";
    else if (file || wanted) view.value = "bindings";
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
  const take = referenceTaker.peek();
  if (take) take(name, bytes);
  else await open(name, bytes);
  return true;
}

export const openArray = (name: string, bytes: Uint8Array, array: string) => open(name, bytes, "file", array);

/** Compares the compiled container with another build. */
export async function compareWith(name: string, { bytes, source }: Build): Promise<void> {
  const doc = { ...(await read(name, bytes)), source };
  await selectStart(doc);
  batch(() => {
    show("compiled");
    setDoc("baseline", doc);
    view.value = "compare";
    showPane("container");
  });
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
