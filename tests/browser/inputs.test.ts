/** What is shown belongs to the input in the editor, and nothing of one input reaches the next. */

import { expect, test } from "vitest";
import {
  downloadFrom,
  dropFiles,
  editorText,
  linkTo,
  pane,
  passNames,
  shareLink,
  typeSource,
  usePlayground,
} from "./harness";
import { example, litTest, vectorMath } from "./sources";
import { dixel } from "./site";

const { open } = usePlayground();

const build = (source: string) => dixel(["llc", "--filetype=obj", "-o", "-"], source);
const scalarizer = { source: vectorMath, view: { pass: "scalarizer" } };

test("a lit test's passes go with Undo, come back with Redo, and follow its RUN line", async () => {
  const page = await open({ session: scalarizer });
  const whole = await passNames(page);
  await typeSource(page, litTest);
  await expect.poll(() => passNames(page)).toEqual(["input", "scalarizer"]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => passNames(page)).toEqual(whole);
  await page.keyboard.press("ControlOrMeta+y");
  await expect.poll(() => passNames(page)).toEqual(["input", "scalarizer"]);

  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText("; RUN: opt -passes=dce\n");
  await expect.poll(() => passNames(page)).toEqual(["input", "dce"]);
  for (const key of ["ControlOrMeta+a", "Delete"]) await page.keyboard.press(key);
  await page.keyboard.insertText(vectorMath);
  await expect.poll(() => passNames(page)).toEqual(whole);
});

test("a pass that ran alone, a pinned stage and the Run tab's inputs stay with their input", async () => {
  const page = await open({ session: { ...scalarizer, run: { seed: 9 } } });
  const whole = await passNames(page);
  await page.getByRole("tab", { name: "Run" }).click();
  await page.getByRole("button", { name: "Seed 9" }).waitFor();
  await page.getByRole("button", { name: "Run alone" }).click();
  await expect.poll(() => passNames(page)).toEqual(["input", "scalarizer"]);
  await page.getByRole("combobox", { name: "Before" }).selectOption("input");
  await typeSource(page, example("loop.ll"));
  await expect.poll(() => passNames(page)).toEqual(whole);
  expect(await page.getByRole("combobox", { name: "Before" }).inputValue()).toBe("");
  await page.getByRole("button", { name: "Seed 0" }).waitFor();
});

test("an edited pipeline does not reach a pasted log's stages", async () => {
  const page = await open({ session: { source: vectorMath, options: { passes: "dce" } } });
  await typeSource(page, example("miscompile.log"));
  await page.getByText("From an imported log").waitFor();
  await page.getByRole("button", { name: "Use as input" }).click();
  await expect.poll(() => passNames(page)).toContain("dxil-op-lower");
});

test("the container pane and its download go with the input, and Compare holds the last two files", async () => {
  const page = await open();
  const root = pane(page, "container");
  for (const file of ["loop.ll", "swizzle.ll", "rotate.ll"]) {
    await dropFiles(page, { [`${file}.dxo`]: build(example(file)) });
    await root.locator("option:checked", { hasText: file }).waitFor({ state: "attached" });
  }
  await root.getByRole("tab", { name: "Compare" }).click();
  await expect
    .poll(() => root.locator(".compare-key p").allTextContents())
    .toEqual(["swizzle.ll.dxo", "rotate.ll.dxo"]);

  await typeSource(page, vectorMath);
  await root.locator("option:checked", { hasText: "Compiled container" }).waitFor({ state: "attached" });
  expect(await downloadFrom(root.getByRole("button", { name: "Download the container" }))).toEqual(
    build(vectorMath),
  );
});

test("Share lists what the link holds", async () => {
  const page = await open({ session: { ...scalarizer, name: "mine", options: { shaderModel: "6.5" } } });
  await page.getByRole("button", { name: "Share" }).click();
  expect(
    await page.getByRole("list", { name: "What the link holds" }).getByRole("listitem").allTextContents(),
  ).toEqual(["The text of mine.ll", "The options: shaderModel 6.5", "The selected stage, scalarizer"]);
});

test("with a container in view, Share sends its code and not the source that it replaced", async () => {
  const page = await open({ session: { source: litTest } });
  await dropFiles(page, { "loop.dxo": build(example("loop.ll")) });
  await pane(page, "source").getByRole("tab", { name: "loop.ll" }).waitFor();
  const other = await open({ url: await shareLink(page) });
  await pane(other, "source").getByRole("tab", { name: "loop.ll" }).waitFor();
  expect(await editorText(other)).not.toContain("@twice");

  await dropFiles(page, { "cut.dxo": build(vectorMath).subarray(0, 300) });
  await pane(page, "container").getByRole("alert").waitFor();
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("It does not hold the file cut.dxo").waitFor();
});

test("the report of an error has a command that runs into it", async () => {
  const source = example("root-signature.ll").replace('!"UAV", i32 1, i32 0', '!"UAV", i32 1, i32 5');
  const page = await open({ session: { source, view: { pass: "globaldce" } } });
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: /^Markdown report/ }).click();
  await expect
    .poll(() => page.getByRole("dialog").locator("pre").textContent())
    .toMatch(/```sh\ndixel llc .*--filetype=obj/);
});

test("a link opens with a full stop after it", async () => {
  const page = await open({ url: `${linkTo({ source: litTest })}.` });
  expect(await editorText(page)).toContain("@twice");
});

test("Sign is not offered for a damaged file", async () => {
  const page = await open();
  await dropFiles(page, { "cut.dxo": build(vectorMath).subarray(0, 300) });
  await pane(page, "container").getByRole("alert").waitFor();
  expect(await pane(page, "container").getByRole("button", { name: "Sign", exact: true }).count()).toBe(0);
});

test("a lesson shows its first lines, keeps its step over a reload, and its controls on a phone", async () => {
  const page = await open({ url: "#lesson=scalarization", viewport: { width: 340, height: 560 } });
  const isInView = (selector: string) =>
    page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { x, y, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + 4, y + height / 2));
      });
  await expect.poll(() => isInView(".cell.selected")).toBe(true);
  await page.getByRole("button", { name: "Next", exact: true }).click();
  await page.reload();
  await page.getByText("Step 2 of").waitFor();
  expect(await isInView('[aria-label="Close the lesson"]')).toBe(true);
});

test("a message has no raw backticks, and names no shell command", async () => {
  const page = await open({ session: { source: vectorMath } });
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a container" }).click();
  await (await chooser).setFiles({ name: "a.ll", mimeType: "text/plain", buffer: Buffer.from(vectorMath) });
  expect(await page.getByText("not a DXContainer").first().textContent()).not.toMatch(/`|dixel llc/);
});

test("each array of a C header can be opened", async () => {
  const array = (name: string, file: string) =>
    `const BYTE ${name}[] = { ${[...build(example(file))].join(", ")} };\n`;
  const page = await open();
  await dropFiles(page, { "shaders.h": array("g_loop", "loop.ll") + array("g_rotate", "rotate.ll") });
  await pane(page, "container").getByRole("combobox", { name: "Array" }).selectOption("g_rotate");
  await pane(page, "source").getByRole("tab", { name: "g_rotate.ll" }).waitFor();
  const download = pane(page, "container").getByRole("button", { name: "Download the container" });
  expect(await downloadFrom(download)).toEqual(build(example("rotate.ll")));
});
