/** The Run panel: buffers, the check, and the reducer. */

import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { compiled, expectAccessible, pane, passRow, shareLink, typeSource, usePlayground } from "./harness";

const { open } = usePlayground();

const words = 'target("dx.RawBuffer", i32, 1, 0)';

/** A shader of four threads, whose `body` computes `%y` for Out from `%x` of In. */
const shader = (body: string) => `target triple = "dxil-pc-shadermodel6.6-compute"
@in = private constant [3 x i8] c"In\\00"
@out = private constant [4 x i8] c"Out\\00"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %in = call ${words} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr @in)
  %out = call ${words} @llvm.dx.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, i1 false, ptr @out)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %from = call ptr @llvm.dx.resource.getpointer(${words} %in, i32 %id)
  %x = load i32, ptr %from
  ${body}
  %to = call ptr @llvm.dx.resource.getpointer(${words} %out, i32 %id)
  store i32 %y, ptr %to
  ret void
}
`;

const tripling = shader("%y = mul i32 %x, 3");

/** Pads a shader with `count` instructions that the result depends on. */
function padded(count: number, last: string): string {
  const chain = Array.from({ length: count }, (_, index) => `%v${index + 1} = xor i32 %v${index}, ${index}`);
  return shader(["%v0 = add i32 %x, 1", ...chain, last.replace("$LAST", `%v${count}`)].join("\n  "));
}

async function openRun(options: Parameters<typeof open>[0]): Promise<Page> {
  const page = await open(options);
  await page.getByRole("tab", { name: "Run" }).click();
  return page;
}

const field = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const status = (page: Page) => pane(page, "details").getByRole("status").first().innerText();
const row = (page: Page, name: string) =>
  page.locator(`[data-buffer="Out"] [data-row="${name}"] td`).allTextContents();

async function edit(page: Page, name: string, value: string): Promise<void> {
  await field(page, name).fill(value);
  await page.keyboard.press("Enter");
}

test("an edited input changes the result, and a link keeps it with the seed", async () => {
  const page = await openRun({ session: { source: tripling, run: { seed: 7 } } });
  await edit(page, "In[2]", "-14");
  await expect.poll(async () => (await row(page, "result"))[2]).toBe("-42");
  await expectAccessible(page);

  const other = await openRun({ url: await shareLink(page) });
  await expect.poll(() => row(other, "result")).toEqual(await row(page, "result"));
  expect(await field(other, "In[2]").inputValue()).toBe("-14");
  await button(other, "Seed 7, edited").waitFor();
});

test("a value that does not fit is refused, and can be taken back", async () => {
  const page = await openRun({ session: { source: tripling } });
  const first = await field(page, "In[0]").inputValue();
  await edit(page, "In[0]", "1.5");
  await expect.poll(() => status(page)).toContain("'1.5' in In is not a value of format Int32");
  await edit(page, "In[0]", "");
  await expect.poll(() => status(page)).toContain("Does every pass keep");
  expect(await field(page, "In[0]").inputValue()).toBe(first);
});

test("a link's settings are not trusted", async () => {
  const run = {
    seed: -1,
    groups: [1, "2"],
    edits: [null, { buffer: "In", index: 1, value: "5" }],
    waveSize: 3,
  };
  const page = await openRun({ session: { source: tripling, run } });
  await expect.poll(async () => (await row(page, "result"))[1]).toBe("15");
});

test("a pipeline gives the buffers", async () => {
  const page = await openRun({ session: { source: tripling } });
  const bind = (name: string, register: number) =>
    `{Name: ${name}, Kind: RWStructuredBuffer, DirectXBinding: {Register: ${register}}}`;
  const yaml = `Buffers: [{Name: In, Format: Int32, Data: [1, 2]}, {Name: Out, Format: Int32, FillSize: 8}]
DescriptorSets: [{Resources: [${bind("In", 0)}, ${bind("Out", 1)}]}]`;
  await button(page, "Seed 0").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a pipeline").click(),
  ]);
  await chooser.setFiles({ name: "pipeline.yaml", mimeType: "text/yaml", buffer: Buffer.from(yaml) });
  await expect.poll(() => row(page, "result")).toEqual(["3", "6"]);
});

test("the check marks every pass, until the source changes", async () => {
  const page = await openRun({ session: { source: tripling } });
  await button(page, "Check").click();
  await expect.poll(() => status(page)).toContain("give the same results");
  expect(await passRow(page, "dxil-op-lower").innerText()).toContain("same");

  await typeSource(page, shader("%y = select i1 true, i32 %x, i32 0\n  unreachable\nnever:"));
  await expect.poll(() => status(page)).toContain("reached unreachable");
  expect(await passRow(page, "dxil-op-lower").innerText()).not.toContain("same");
  await button(page, "Check").click();
  await expect.poll(() => passRow(page, "dxil-op-lower").innerText()).toContain("not run");
});

test("the check names the wrong pass of a log, and shows the wrong value", async () => {
  const source = await readFile(new URL("../../web/examples/miscompile.log", import.meta.url), "utf8");
  const page = await openRun({ session: { source } });
  await button(page, "Check").click();
  await expect.poll(() => status(page)).toContain("changes the result");
  const [, pass = "", wrong] = /^(\S+) changes the result: \S+ is (\S+), not/.exec(await status(page)) ?? [];
  expect(await passRow(page, pass).innerText()).toContain("differs");
  expect(await passRow(page, "dxil-finalize-linkage").innerText()).toContain("same");
  expect(await page.locator(".is-first").innerText()).toBe(wrong);
  await expectAccessible(page);
});

test("a long check can be cancelled", async () => {
  const endless = shader("%y = add i32 %x, 1\n  br label %again\nagain:\n  br label %again\nnever:");
  const page = await openRun({ session: { source: endless } });
  await button(page, "Check").click();
  await button(page, "Cancel").click();
  await typeSource(page, tripling);
  await expect.poll(async () => (await row(page, "result")).length).toBeGreaterThan(0);
});

test("the reducer shrinks the source around some text of the output", async () => {
  const page = await openRun({
    session: { source: padded(60, "%y = call i32 @llvm.bitreverse(i32 $LAST)") },
  });
  await button(page, "Reduce").click();
  await field(page, "The text").fill("no such text");
  await button(page, "Start").click();
  await page.getByText("Nothing to reduce").waitFor();

  await field(page, "The text").fill("(i32 30,");
  await button(page, "Start").click();
  await page.getByText("nothing more can be cut").waitFor();
  await expectAccessible(page);
  await button(page, "Use as the source").click();
  await compiled(page);
  const reduced = await page.getByRole("textbox", { name: "Source" }).innerText();
  expect(reduced).toContain("bitreverse");
  expect(reduced).not.toContain("xor");
});

test("the reducer looks for a changed result on the edited inputs", async () => {
  const source = shader(`%y = add i32 %x, 1
  %is.rare = icmp eq i32 %x, 271828
  br i1 %is.rare, label %rare, label %usual
rare:
  unreachable
usual:`);
  const page = await openRun({ session: { source } });
  async function complaint(): Promise<string> {
    await button(page, "Reduce").click();
    await page.getByRole("radio", { name: "A pass that changes the result" }).check();
    await button(page, "Start").click();
    const text = await page.getByText("Nothing to reduce").innerText();
    await page.keyboard.press("Escape");
    return text;
  }
  expect(await complaint()).toContain("give the same results");
  await edit(page, "In[2]", "271828");
  await button(page, "Seed 0, edited").waitFor();
  expect(await complaint()).toContain("reached unreachable");
});

test("stopping the reducer leaves the source alone", async () => {
  const page = await openRun({ session: { source: padded(3000, "%y = add i32 $LAST, 1") } });
  await button(page, "Reduce").click();
  await field(page, "The text").fill("%v2999, 2999");
  await button(page, "Start").click();
  await button(page, "Stop").click();
  await page.getByRole("button", { name: /^Start/ }).waitFor();
  await page.keyboard.press("Escape");
  expect(await page.getByRole("textbox", { name: "Source" }).innerText()).toContain("%v1 = xor");
});
