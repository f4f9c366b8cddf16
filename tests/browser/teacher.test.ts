/** A teacher explains a compiler. */

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { lessons } from "../../web/src/lessons/lessons";
import {
  compiled,
  diffLines,
  dropFiles,
  editorText,
  expectAccessible,
  pane,
  passRow,
  shareLink,
  usePlayground,
} from "./harness";
import { example, longShader } from "./sources";

const { open } = usePlayground();

const selectedPass = (page: Page) =>
  pane(page, "passes").getByRole("option", { selected: true }).getAttribute("data-stage");
const selectedLines = (page: Page) => pane(page, "diff").locator(".cell.selected");

test("the teacher's job: offline and in large type, from tokens to a tree, to SSA, to scalars, to bits", async () => {
  const page = await open({ caches: true });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await page.context().setOffline(true);
  await page.reload();
  await compiled(page);

  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("menuitem", { name: lessons[0]!.title }).click();
  await page.getByRole("button", { name: "Present" }).click();
  await expect
    .poll(() =>
      diffLines(page, "after")
        .first()
        .evaluate((line) => getComputedStyle(line).fontSize),
    )
    .toBe("18px");
  for (const [index, line] of [
    /velocity \* ?-0\.5/,
    /variable velocity.*float2/,
    /fmul fast <2 x float>/,
    /phi <2 x float>/,
    /fmul fast float/,
    /@dx\.op\.rawBufferLoad/,
  ].entries()) {
    await page.getByText(`Step ${index + 1} of`).waitFor();
    await expect.poll(() => selectedLines(page).first().textContent()).toMatch(line);
    await page.keyboard.press("ArrowRight");
  }
  await pane(page, "container").locator(".hex-bytes .followed").first().waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Stop presenting" }).click();

  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("menuitem", { name: "A lit sphere" }).click();
  const search = page.getByRole("searchbox", { name: "Search the passes" });
  for (const [query, group, stage, text] of [
    ["preprocessed", "Source", "preprocessed", "normalize"],
    ["typed TREE", "Front end", "tree", "shade"],
    ["sroa", "Optimizer", "sroa", "define"],
    ["scalarizer", "Optimizer", "scalarizer", ".i0"],
    ["backend op-lower", "Backend", "dxil-op-lower", "@dx.op."],
  ] as const) {
    await search.fill(query);
    await expect.poll(() => pane(page, "passes").locator(".pass-heading").first().textContent()).toBe(group);
    await passRow(page, stage).click();
    await diffLines(page, "after").filter({ hasText: text }).first().waitFor();
  }
  await search.fill("no such pass");
  await page.getByText("No pass matches").waitFor();
  await page.getByRole("navigation", { name: "Stages" }).getByRole("button", { name: "DXIL" }).click();
  await pane(page, "diff").getByRole("heading", { name: "DXIL" }).waitFor();
  await diffLines(page, "after").getByText("fmul").first().hover();
  await expect.poll(() => page.getByRole("tooltip").textContent()).toContain("Multiplies two floating-point");
  await diffLines(page, "after").getByText("fmul").first().click();
  await pane(page, "container").locator(".hex-bytes .followed").first().waitFor();
  await page.keyboard.press("Escape");

  await handOutOwnLesson(page);
});

test.each(lessons)("each step of “$title” selects its lines", async ({ id, steps }) => {
  const page = await open({ url: `#lesson=${id}` });
  for (const [index, { pass, lines, tab }] of steps.entries()) {
    await page.getByText(`Step ${index + 1} of`).waitFor();
    if (pass === "output") await pane(page, "diff").getByRole("heading", { name: "DXIL" }).waitFor();
    else await expect.poll(() => selectedPass(page)).toBe(pass);
    await expect.poll(() => selectedLines(page).first().textContent()).toContain(lines[0]);
    if (tab) await page.getByRole("tab", { name: tab, selected: true }).waitFor();
    await page.getByRole("button", { name: /^(Next|Finish)$/ }).click();
  }
  await page.getByRole("complementary", { name: "Lesson" }).waitFor({ state: "detached" });
});

test("a lesson's file plays on the shader that is dropped with it, whatever its line ends and letter case", async () => {
  const page = await open();
  const lesson = "\uFEFF# Roots\r\n\r\n## Output\r\n\r\n- lines: `dx.op.unary`\r\n\r\nA <i>root</i>.\r\n";
  await dropFiles(page, {
    "A.MD": lesson,
    "root.hlsl": "float main(float x : X) : SV_Target { return sqrt(x); }",
  });
  await page.getByRole("complementary", { name: "Lesson" }).getByText("A <i>root</i>.").waitFor();
  await expect.poll(() => selectedLines(page).textContent()).toContain("dx.op.unary.f32(i32 24");

  await dropFiles(page, { "notes.md": "# Notes" });
  await page.getByText("notes.md was not opened. It has no steps.").waitFor();
  expect(await editorText(page)).toContain("sqrt(x)");
});

test("pointing at a vector operation lights up its four scalars", async () => {
  const page = await open({ url: "#example=vector-math" });
  await pane(page, "source").getByText("fmul").click();
  const lit = pane(page, "diff").locator('[data-side="after"]:is(.related, .definition)', {
    hasText: "fmul float",
  });
  await expect.poll(() => lit.count()).toBe(4);
});

test("hovering explains a GEP, a dx.op call, a resource type and the shader flags", async () => {
  const page = await open({ url: "#example=group-shared" });
  const help = page.getByRole("tooltip");
  await diffLines(page, "before").getByText("getelementptr").first().hover();
  await expect.poll(() => help.textContent()).toMatch(/%row.*16.*%col.*4/s);

  await passRow(page, "dxil-op-lower").click();
  await diffLines(page, "after").getByText("@dx.op.threadId.i32").first().hover();
  await expect.poll(() => help.textContent()).toMatch(/ThreadId.*component/is);

  await pane(page, "source").getByText('"dx.RawBuffer"').first().hover();
  await expect.poll(() => help.textContent()).toContain("StructuredBuffer");

  const flags = await open({ url: "#example=shader-flags" });
  await diffLines(flags, "after").filter({ hasText: "= !{i32 0, i64" }).getByText("i64").hover();
  await expect.poll(() => flags.getByRole("tooltip").textContent()).toMatch(/double/i);
});

test("an edit keeps the pass and the place", async () => {
  const page = await open({ session: { source: longShader(400), view: { pass: "scalarizer" } } });
  const list = page.getByRole("listbox", { name: "Lines of the diff" });
  await diffLines(page, "after").first().waitFor();
  const firstDrawn = () => list.locator("[data-kind]").first().getAttribute("data-row");

  await pane(page, "source").getByText("%v", { exact: true }).first().click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("; a remark");
  await compiled(page);
  await list.evaluate((element) => element.scrollTo(0, 4000));
  await expect.poll(async () => Number(await firstDrawn())).toBeGreaterThan(100);
  const [before, scrolled] = [await firstDrawn(), await list.evaluate((element) => element.scrollTop)];
  await page.keyboard.type(", and more");
  await compiled(page);
  expect([await selectedPass(page), await firstDrawn()]).toEqual(["scalarizer", before]);
  expect(await list.evaluate((element) => element.scrollTop)).toBe(scrolled);
});

test("a long diff draws only the rows in view, down to its end", async () => {
  const page = await open({ session: { source: longShader(2000), view: { pass: "scalarizer" } } });
  await diffLines(page, "after").first().waitFor();
  await pane(page, "diff")
    .locator(".virtual-list")
    .evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await diffLines(page, "after").getByText("%sum.i3 = ").waitFor();
  expect(await diffLines(page, "after").count()).toBeLessThan(100);
});

test("the graph is fetched only when asked for, and leads to its blocks", async () => {
  const requests: string[] = [];
  const page = await open({
    session: { source: example("loop.ll"), view: { pass: "scalarizer" } },
    prepare: (page) => page.on("request", (request) => requests.push(request.url())),
  });
  expect(requests.join()).not.toMatch(/Graph|layout\.worker|RunPanel|lab\.worker/);
  await page.getByRole("button", { name: "Control-flow graph" }).click();
  await expect
    .poll(() => page.locator(".graph-block strong").allTextContents())
    .toEqual(["entry", "test", "body", "done"]);
  expect(await page.locator(".graph-edge.back").count()).toBe(1);
  await page.locator(".graph-block strong", { hasText: "body" }).click();
  await expect.poll(() => selectedLines(page).textContent()).toContain("%pair.next.i0 = add");
});

test("a handed-out link carries the lines and a note, which is only ever text", async () => {
  const note = '<img src="x" onerror="alert(1)"> Notice the four lanes';
  const page = await open({ url: "#example=vector-math" });
  await diffLines(page, "after").getByText("%sq.i0 = fmul").click();
  await diffLines(page, "after")
    .getByText("%sq.i3 = fmul")
    .click({ modifiers: ["Shift"] });
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("textbox", { name: "Note" }).fill(note);
  await page.keyboard.press("Escape");
  const link = await shareLink(page);

  const student = await open({ url: link });
  expect(await student.getByRole("complementary", { name: "Note" }).textContent()).toBe(note);
  await expect.poll(() => selectedLines(student).count()).toBe(7);

  const embedded = await open({ url: link.replace("#", "?embed#") });
  await expect.poll(() => selectedLines(embedded).count()).toBe(7);
  expect(await embedded.getByRole("button", { name: "Share" }).count()).toBe(0);
  expect(await embedded.getByRole("link", { name: "Open in Dixel" }).getAttribute("href")).toContain("#v1.");
});

/** Writes a lesson in the page and opens its link, where its text must stay text. */
async function handOutOwnLesson(page: Page): Promise<void> {
  await page.evaluate(() => (location.hash = "#example=vector-math"));
  await diffLines(page, "after").getByText("%sq.i2 = fmul").waitFor();
  await page.getByRole("button", { name: "Lessons" }).click();
  await page.getByRole("menuitem", { name: "Write a lesson" }).click();
  await diffLines(page, "after").getByText("%sq.i2 = fmul").click();
  await selectedLines(page).waitFor();
  await page.getByRole("button", { name: "Add a step" }).click();
  await page.getByText("Step 1 of 1").waitFor();
  const text = page.getByRole("textbox", { name: "The lesson, in Markdown" });
  await text.fill(
    `${(await text.inputValue()).replace("Say here", "<b>Lane</b> `z`:")}\n## input\n\nThe start.`,
  );
  await page.getByText("Step 1 of 2").waitFor();

  const student = await open({ url: await shareLink(page) });
  await student
    .getByRole("complementary", { name: "Lesson" })
    .getByText("<b>Lane</b> z: what to notice.")
    .waitFor();
  await expect.poll(() => selectedLines(student).textContent()).toContain("%sq.i2 = fmul");
  await student.getByRole("button", { name: "Next", exact: true }).click();
  await expect.poll(() => selectedPass(student)).toBe("input");
}
