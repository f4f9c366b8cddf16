/** Gathers what each export needs from the page's state. */

import { DiffModel } from "../diff/model";
import { Folds } from "../diff/folds";
import { passesUpTo, spellingOf, stageText } from "../passes/actions";
import { about, compilation, language, shownFiles } from "../state/compilation";
import { activeFile, flags, name, note, options, session } from "../state/session";
import {
  baseStage,
  diffRequest,
  isPass,
  type KeyedStage,
  selectedKey,
  selectedStage,
  showsOutput,
  stages,
} from "../state/stages";
import { reader, withSpareWorker } from "../worker/client";
import { LoadFailure } from "../worker/protocol";
import { command, dxcCommand, passesFlag } from "./command";
import { encodeFragment, encodeRepro, LinkError } from "./link";
import { litTest } from "./lit-test";
import { report, type ReportInput } from "./report";
import type { Session } from "./session";

const mostReportedRows = 150;
const longestTestInput = 1 << 20;

const version = () => about.peek()?.version ?? "";

/** The session with the pass in view spelled out, so that a link does not depend on which pass is the default. */
export function sessionToShare(): Session {
  const current = session.peek();
  const file = activeFile.peek() > 0 ? current.files[activeFile.peek()]?.name : undefined;
  return {
    ...current,
    language: language.peek(),
    view: { ...current.view, file, pass: selectedKey.peek() ?? current.view?.pass },
  };
}

export async function makeLink(search = ""): Promise<string> {
  return location.origin + location.pathname + search + (await encodeFragment(sessionToShare(), version()));
}

export function makeRepro(): Promise<string> {
  return encodeRepro(sessionToShare(), version());
}

/** The command that gives `stage`, or without one the container. "reference" is LLVM for IR, and DXC for HLSL. */
export async function makeCommand(tool: "dixel" | "reference", stage?: KeyedStage): Promise<string> {
  const summary = compilation.peek()?.summary;
  if (summary?.language === "hlsl") {
    const edited = await reader.call("editFlags", flags.peek(), {
      entry: summary.entry,
      profile: summary.profile,
    });
    return dxcCommand({
      tool: tool === "dixel" ? tool : "dxc",
      file: shownFiles.peek()[0].name,
      flags: edited.flags,
      options: options.peek(),
      stopAfter: stage && isPass(stage) ? stage.key : undefined,
    });
  }
  return command({
    tool: tool === "dixel" ? tool : "llvm",
    name: name.peek(),
    options: options.peek(),
    triple: summary?.triple,
    running: summary?.passes ?? [],
    usual: summary?.pipeline ?? [],
    passCount: stage && passesUpTo(stage),
  });
}

export async function makeLitTest(): Promise<string> {
  const [stage, current] = [selectedStage.peek(), compilation.peek()];
  const [before, spelling] = stage ? [stages.peek()[stage.index - 1], spellingOf(stage)] : [];
  if (!stage || !current || !before || !spelling)
    throw new Error("Select one of Dixel’s passes, and the test is written for it.");
  const input = await stageText(before);
  if (input.length > longestTestInput)
    throw new Error("This IR is too long for a test. Reduce it first, in the Run tab.");

  // The pass runs again on the printed IR, as it will in the test: there, new values can get other names.
  const { triple } = current.summary;
  const { validatorVersion } = current.job.options;
  const { text, diagnostics } = await withSpareWorker((worker) =>
    worker.call("dumpAfterPass", input, stage.name, {
      triple: triple || undefined,
      validatorVersion,
      passes: spelling,
    }),
  );
  const error = diagnostics.find(({ severity }) => severity === "error")?.message;
  const words = [
    (stage.ours || validatorVersion) && "dixel",
    "opt",
    "-S",
    passesFlag([spelling]),
    triple && `-mtriple=${triple}`,
    validatorVersion && `--validator-version=${validatorVersion}`,
  ];
  const result = error === undefined ? { output: text ?? "" } : { error };
  return litTest({ command: words.flatMap((word) => word || []), input, result });
}

async function reportedDiff(id: number): Promise<ReportInput["diff"]> {
  const request = diffRequest.peek();
  const diff = request && (await DiffModel.load(id, request));
  if (!diff?.outline.changes.length) return undefined;
  const folds = new Folds(diff.outline.rowCount, diff.outline.changes, []);
  const count = Math.min(folds.itemCount, mostReportedRows);
  await diff.fetch(folds.rowsOf(0, count));
  const items = Array.from({ length: count }, (_, index) => folds.item(index));
  return {
    title: `${baseStage.peek()?.name} → ${selectedStage.peek()?.name}`,
    rows: items.map(({ isFold, start }) => (isFold ? undefined : diff.row(start))),
    isCut: count < folds.itemCount,
  };
}

export async function makeReport(): Promise<string> {
  const current = compilation.peek();
  const stage = selectedStage.peek();
  const link = await makeLink().catch((error: unknown) => {
    if (!(error instanceof LinkError || error instanceof LoadFailure)) throw error;
    return undefined;
  });
  return report({
    name: name.peek(),
    version: version(),
    note: note.peek(),
    link,
    facts: [
      ["Target", current?.summary.triple],
      ["Validator version", current?.summary.validatorVersion],
      ["Pipeline", options.peek().passes],
      [stage?.ours ? "Pass (Dixel's own, not in LLVM)" : "Pass", stage?.name],
    ],
    diagnostics: current?.summary.diagnostics ?? [],
    diff: current && (await reportedDiff(current.id)),
    command: current?.summary.imported
      ? undefined
      : await makeCommand(
          "dixel",
          current?.summary.diagnostics.length || showsOutput.peek() ? undefined : stage,
        ),
    // The command is for the part of a split test that is compiled.
    files: current?.test ? [{ name: "", text: current.test.input }] : shownFiles.peek(),
    language: language.peek(),
  });
}
