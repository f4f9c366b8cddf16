/** A backend developer has a bad shader. */

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import {
  compiled,
  diffLines,
  downloadFrom,
  dropFiles,
  editorText,
  expectAccessible,
  pane,
  passNames,
  passRow,
  shareLink,
  typeAtEnd,
  typeSource,
  usePlayground,
} from "./harness";
import { example, litTest, splitTest, vectorMath } from "./sources";
import { dixel, dixelPath } from "./site";

const { open } = usePlayground();

async function openExport(page: Page, item: RegExp) {
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: item }).click();
  return page.getByRole("dialog", { name: "Export" });
}

test("a pasted lit test sets the triple and the passes, and one function can be shown", async () => {
  const page = await open({ url: "#example=vector-math" });
  await typeSource(page, litTest);
  await expect.poll(() => passNames(page)).toEqual(["input", "scalarizer"]);
  await page.getByRole("button", { name: "Shader model 6.3 · library" }).waitFor();
  await passRow(page, "scalarizer").click();
  await diffLines(page, "after").getByText("%sum.i1 = add i32").waitFor();
  await page.getByRole("combobox", { name: "Function" }).selectOption("other");
  await expect.poll(() => diffLines(page, "after").count()).toBe(3);

  await typeSource(page, vectorMath);
  await expect.poll(() => passNames(page)).toContain("globaldce");
});

test("the stages before a failing pass stay in view", async () => {
  const source = example("root-signature.ll").replace('!"UAV", i32 1, i32 0', '!"UAV", i32 1, i32 5');
  const page = await open({ session: { source } });
  await pane(page, "passes").getByRole("option", { selected: true }).getByText("failed").waitFor();
  expect(await page.getByRole("alert").textContent()).toContain("root signature");
  await passRow(page, "dxil-resource-access").click();
  await diffLines(page, "after").getByText("@llvm.dx.resource.load.rawbuffer").first().waitFor();
});

test("a failed pass shows the line that it refused", async () => {
  const source = vectorMath.replaceAll("<4 x float>, 1, 0", "<4 x float>, 0, 0");
  const page = await open({ session: { source } });
  await expect.poll(() => pane(page, "diff").locator(".offending").first().textContent()).toMatch(/store/i);
});

test("renumbering is no change, and folds open", async () => {
  const source = `define i32 @f(i32 %0) {\n%2 = add i32 %0, 1\n${Array.from(
    { length: 20 },
    (_, index) => `%${index + 3} = mul i32 %${index === 0 ? 0 : index + 2}, 3\n`,
  ).join("")}ret i32 %22\n}`;
  const page = await open({ session: { source, options: { passes: "dce" } } });
  await page.getByRole("button", { name: "Maximize Diff" }).click();
  await expect
    .poll(() => pane(page, "diff").locator(".cell.removed").allTextContents())
    .toEqual([expect.stringContaining("add i32")]);
  expect(await pane(page, "diff").locator(".cell.added").count()).toBe(0);
  await pane(page, "diff")
    .getByText(/unchanged lines/)
    .last()
    .click();
  await diffLines(page, "before").getByText("ret i32 %22").waitFor();
  await diffLines(page, "after").getByText("ret i32 %21").waitFor();
});

test("a value is followed back to the source and on through the passes", async () => {
  const page = await open({ url: "#example=vector-math" });
  await diffLines(page, "after").getByText("%sq.i1", { exact: true }).first().click();
  await expect.poll(() => pane(page, "source").locator(".followed").textContent()).toContain("%sq = fmul");
  await expect
    .poll(() => pane(page, "diff").locator('.related[data-side="before"]').textContent())
    .toContain("%sq = fmul");
  expect(await pane(page, "diff").locator('.use[data-side="after"]').allTextContents()).toEqual([
    expect.stringContaining("%sum.i1 = fadd"),
  ]);

  await diffLines(page, "after").getByText("%i", { exact: true }).first().click();
  await page.getByRole("tab", { name: "Value" }).click();
  await pane(page, "details")
    .getByRole("button", { name: /dx\.op\.threadId/ })
    .first()
    .click();
  await expect.poll(() => passRow(page, "dxil-op-lower").getAttribute("aria-selected")).toBe("true");
  await expect
    .poll(() => pane(page, "diff").locator(".cell.selected").textContent())
    .toContain("dx.op.threadId");
});

test("any two stages are compared, side by side or unified", async () => {
  const page = await open({ url: "#example=vector-math" });
  await passRow(page, "dxil-prepare").click();
  await page.getByRole("button", { name: "Maximize Diff" }).click();
  await page.getByRole("combobox", { name: "Before" }).selectOption("input");
  await diffLines(page, "before").getByText("@llvm.dx.thread.id(i32 0)").waitFor();
  await page.getByRole("button", { name: "Side by side" }).click();
  const left = async (side: "before" | "after") => (await diffLines(page, side).first().boundingBox())?.x;
  await expect.poll(async () => (await left("before")) === (await left("after"))).toBe(true);
});

test("a stage becomes the input, and that is undone", async () => {
  const page = await open({ url: "#example=vector-math" });
  await page.getByRole("button", { name: "Use as input" }).click();
  await expect.poll(async () => (await passNames(page))[1]).toBe("dxil-flatten-arrays");
  expect(await pane(page, "source").locator(".cm-content").textContent()).toContain("%sq.i0");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => passRow(page, "scalarizer").getAttribute("aria-selected")).toBe("true");

  await page.getByRole("button", { name: "Run alone" }).click();
  await expect.poll(() => passNames(page)).toEqual(["input", "scalarizer"]);
});

test("passes are switched off, reordered and run alone", async () => {
  const page = await open({ url: "#example=vector-math" });
  await page.getByRole("button", { name: "Pipeline" }).click();
  await page.getByRole("checkbox", { name: "dixel-legalize-symbols" }).uncheck();
  await page.getByRole("checkbox", { name: "dixel-inline" }).uncheck();
  await page.getByRole("button", { name: "Move globaldce up" }).click();
  await expect
    .poll(async () => (await passNames(page)).slice(0, 3))
    .toEqual(["input", "globaldce", "dxil-finalize-linkage"]);
  expect(await passNames(page)).not.toContain("dixel-inline");
  await page.getByRole("button", { name: "Run only dxil-resource-access" }).click();
  await expect.poll(() => passNames(page)).toEqual(["input", "dxil-resource-access"]);
  await page.getByRole("button", { name: "Reset" }).click();
  await expect.poll(() => passNames(page)).toContain("dixel-inline");
});

test("a -print-after-all log is browsed like a compile", async () => {
  const log = spawnSync(dixelPath, ["llc", "-print-after-all", "-print-module-scope", "-o", "-"], {
    input: vectorMath,
  }).stderr;
  const page = await open({ url: "#example=vector-math" });
  await dropFiles(page, { "llc.log": log });
  await page.getByText("From an imported log").waitFor();
  await passRow(page, "scalarizer").click();
  await diffLines(page, "after").getByText("%sq.i3 = fmul float").waitFor();
});

test("a log that ends in an error shows it, and one that does not is not called sound", async () => {
  const page = await open({ session: { source: example("miscompile.log") } });
  await page.getByRole("tab", { name: "Problems" }).click();
  await pane(page, "details").getByText("The log reports no error").waitFor();
  await typeAtEnd(page, "\nLLVM ERROR: out of luck\n");
  await pane(page, "details").locator(".problem.error", { hasText: "out of luck" }).waitFor();
});

/** Runs a command in a folder that holds `source` as shader.ll, with our program on the path. */
function inShell(command: string, source: string): string {
  const folder = mkdtempSync(join(tmpdir(), "dixel-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "shader.ll"), source);
  symlinkSync(resolve(dixelPath), join(folder, "dixel"));
  const env = { PATH: folder + delimiter + process.env.PATH };
  return execFileSync("sh", ["-c", command], { cwd: folder, env }).toString();
}

test("the exported commands do in a shell what the page did", async () => {
  for (const options of [{}, { passes: "dxil-resource-access,scalarizer<load-store>,dce" }]) {
    const page = await open({ session: { source: vectorMath, options, view: { pass: "scalarizer" } } });
    const dialog = await openExport(page, /^Command/);
    const command = await dialog
      .getByText(/^dixel (llc|opt)/)
      .first()
      .textContent();
    const output = inShell(command ?? "", vectorMath);
    expect(output).toContain("%sq.i3 = fmul float");
    expect(output).not.toContain("dx.op");
  }
});

test("a report, a lit test and a repro file are exported", async () => {
  const page = await open({ url: "#example=vector-math" });
  const dialog = await openExport(page, /^Markdown report/);
  await dialog.getByRole("button", { name: "Copy" }).click();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(report).toMatch(/```diff\n.*^\+ +%sq\.i0 = fmul float/ms);
  expect(dixel(["link", "--open", /\]\((http.*)\)/.exec(report)?.[1] ?? ""]).toString()).toBe(vectorMath);

  await dialog.getByRole("tab", { name: "Lit test" }).click();
  const test = (await downloadFrom(dialog.getByRole("button", { name: "Download" }))).toString();
  expect(test).toMatch(/^; RUN: opt -S -passes='scalarizer<load-store>' -mtriple=\S+ %s \| FileCheck %s\n/);
  expect(test).toContain("= fadd float [[SQ_I0]], [[_I0]]");

  await dialog.getByRole("tab", { name: "Repro file" }).click();
  const repro = await downloadFrom(dialog.getByRole("button", { name: "Download" }));
  expect(dixel(["link", "--open"], repro).toString()).toBe(vectorMath);
});

test("links and repro files from the command line open in the page, and back", async () => {
  const flags = ["--pass=dxil-op-lower", "--lines=9-10", "--note=Look here", "--shader-model=6.5"];
  const page = await open({
    url: dixel(["link", "--page=", ...flags], vectorMath)
      .toString()
      .trim(),
  });
  await page.getByRole("button", { name: "Shader model 6.5" }).waitFor();
  expect(await page.getByRole("complementary", { name: "Note" }).textContent()).toBe("Look here");
  await expect.poll(() => pane(page, "diff").locator(".cell.selected").count()).toBe(2);
  const { stderr } = spawnSync(dixelPath, ["link", await shareLink(page)], { encoding: "utf8" });
  expect(stderr).toContain("shader-model: 6.5\npass: dxil-op-lower\nlines: 9-10\nnote: Look here\n");

  await dropFiles(page, { "a.dixel.json": dixel(["link", "--repro"], litTest) });
  await compiled(page);
  await expect.poll(() => passNames(page)).toEqual(["input", "scalarizer"]);
});

test("the whole job: from a pasted lit test to a reduced fault and its report", async () => {
  const page = await open({ reducedMotion: "reduce", url: "#example=vector-math" });
  const button = (name: string | RegExp) => page.getByRole("button", { name });
  const [checked, details] = [pane(page, "diff"), pane(page, "details")];
  const gutter = () => page.locator(".cm-verdicts .verdict").allTextContents();
  async function choose(index: number, tally: string) {
    await page.getByRole("combobox", { name: "RUN line" }).selectOption({ index });
    await details.getByRole("status").getByText(tally).waitFor();
    await compiled(page);
  }

  // The first RUN line checks a printer, so that is what the page opens on.
  await typeSource(page, splitTest);
  await checked.locator(".checked-line.holds", { hasText: "Shader Model Version : 6.6" }).waitFor();
  await expect.poll(gutter).toEqual([..."✓✓?✗✗✓"]);
  await choose(1, "Passes: 1 of 1 hold");
  await checked.locator(".checked-line.holds", { hasText: "Invalid overload type" }).waitFor();
  await choose(2, "Cannot tell");
  await details.getByText("it needs the tool llvm-bcanalyzer").waitFor();
  await choose(3, "Fails: 0 of 1 hold");
  await button("See the row unused-globals").click();
  await page
    .locator('.llvm-differences [aria-current="true"]', { hasText: "keeps unused globals" })
    .waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  // The choice is kept in a link, and a verdict follows an edit.
  await choose(4, "Fails: 2 of 4 hold");
  await checked.locator(".checked-failure", { hasText: "CHECK-NOT: llvm.log2" }).waitFor();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  const linked = await open({ url: await shareLink(page) });
  await pane(linked, "details").getByText("Fails: 2 of 4 hold").waitFor();
  await typeAtEnd(linked, "; CHECK-NEXT: {{(a)\\1}}");
  await pane(linked, "details").getByText("it needs a numbered back-reference").waitFor();

  // Dixel's own pipeline is right, and LLVM's passes alone are not.
  await button("Run all passes").click();
  await details.getByText("for the RUN line as written").waitFor();
  await page.getByRole("tab", { name: "Run" }).click();
  await button(/^Check/).click();
  await passRow(page, "dxil-op-lower").getByText("same").waitFor();
  await page.getByRole("checkbox", { name: "LLVM’s passes only" }).check();
  await compiled(page);
  expect((await passNames(page)).filter((name) => name.startsWith("dixel-"))).toEqual([]);
  await button(/^Check/).click();
  await passRow(page, "dxil-intrinsic-expansion").getByText("differs").click();
  await diffLines(page, "before").getByText("%square", { exact: true }).first().click();
  await expect.poll(() => pane(page, "source").locator(".followed").textContent()).toContain("@llvm.powi");

  await button("Reduce").click();
  await page.getByRole("radio", { name: "A pass that changes the result" }).check();
  await button("Start").click();
  await page.getByText("nothing more can be cut").waitFor();
  await button("Use as the source").click();
  await expect.poll(() => editorText(page)).not.toContain("%noise");
  await compiled(page);
  const reduced = dixel(["link", "--open", await shareLink(page)]).toString();
  expect(reduced).toContain("@llvm.powi");
  const alone = dixel(["link", "--repro", "--llvm-passes-only"], vectorMath).toString();
  expect(reduced).toContain(/"dxil-finalize-linkage,.*?"/.exec(alone)?.[0] ?? alone);
  expect(reduced).not.toMatch(/(load|store) .*ptr (null|poison)/);

  const dialog = await openExport(page, /^Markdown report/);
  await dialog.getByRole("button", { name: "Copy" }).click();
  const report = await page.evaluate(() => navigator.clipboard.readText());
  expect(inShell(/^dixel opt .*/m.exec(report)?.[0] ?? "false", reduced)).toContain("@llvm.log2");
  await page.keyboard.press("Escape");

  const log = inShell("dixel llc --llvm-passes-only -print-after-all shader.ll -o /dev/null 2>&1", reduced);
  await dropFiles(page, { "llc.log": log });
  await page.getByText("From an imported log").waitFor();
  await button(/^Check/).click();
  await passRow(page, "dxil-intrinsic-expansion").getByText("differs").waitFor();
});
