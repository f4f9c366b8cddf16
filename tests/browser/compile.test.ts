/** The whole path: type, step, read the bytes, share, download; and what happens to bad input. */

import { expect, test } from "vitest";
import {
  diffLines,
  downloadFrom,
  dropFiles,
  editorText,
  pane,
  passRow,
  shareLink,
  typeSource,
  usePlayground,
} from "./harness";
import { example } from "./sources";
import { dixel } from "./site";

const { open } = usePlayground();

test("a typed shader is compiled, shared, and downloaded as the command line writes it", async () => {
  const source = example("swizzle.ll").replaceAll("%scaled", "%typed");
  const page = await open({ url: "#example=vector-math" });
  await typeSource(page, source);

  await passRow(page, "scalarizer").click();
  await diffLines(page, "before").getByText("%typed = fmul <3 x float>").waitFor();
  await diffLines(page, "after").getByText("%typed.i2 = fmul float").waitFor();
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => passRow(page, "scalarizer").getAttribute("aria-selected")).toBe("false");
  await passRow(page, "dxil-op-lower").click();
  await diffLines(page, "after").getByText("@dx.op.threadId.i32(i32 93").waitFor();
  await expect.poll(() => pane(page, "container").textContent()).toMatch(/44\s*58\s*49\s*4c.*DXIL/);

  await page.getByRole("button", { name: /^Shader model/ }).click();
  await page.getByRole("combobox", { name: "Shader model" }).selectOption("6.2");
  await page.keyboard.press("Escape");
  await diffLines(page, "after").getByText("@dx.op.createHandle(i32 57").first().waitFor();

  const other = await open({ url: await shareLink(page) });
  await diffLines(other, "after").getByText("@dx.op.createHandle(i32 57").first().waitFor();
  expect(await editorText(other)).toContain("%typed");
  expect(await passRow(other, "dxil-op-lower").getAttribute("aria-selected")).toBe("true");

  await other.getByRole("button", { name: "Export" }).click();
  const container = await downloadFrom(other.getByRole("menuitem", { name: /^Container/ }));
  expect(container).toEqual(dixel(["llc", "--filetype=obj", "--shader-model=6.2", "-o", "-"], source));
});

test("a syntax error is shown at its place, and the last diff stays", async () => {
  const page = await open({ url: "#example=vector-math" });
  await pane(page, "source").locator(".cm-line", { hasText: "%sq = fmul" }).click();
  for (const key of ["End", "Backspace"]) await page.keyboard.press(key);
  await page.keyboard.insertText("nothing");
  await expect.poll(() => pane(page, "source").locator(".cm-lintRange-error").textContent()).toBe("%nothing");
  await expect.poll(() => page.getByRole("alert").textContent()).toMatch(/%nothing.*Line 21:30/);
  await diffLines(page, "after").getByText("%sq.i0 = fmul").waitFor();
  expect(await passRow(page, "scalarizer").getAttribute("aria-selected")).toBe("true");

  await page.getByRole("alert").getByRole("button", { name: "Line 21:30" }).click();
  await page.locator(".cm-focused").waitFor();
  for (const key of ["Shift+End", "%", "v"]) await page.keyboard.press(key);
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("HLSL in a link of format 1 is recognised and compiled", async () => {
  const page = await open({
    session: { source: "RWBuffer<float> Out;\n[numthreads(1,1,1)]\nvoid main() { Out[0] = 1; }" },
  });
  await diffLines(page, "after").getByText("@dx.op.bufferStore").first().waitFor();
});

test("files open by dropping, in UTF-16 too, and binary junk is refused", async () => {
  const page = await open({ url: "#example=vector-math" });
  await dropFiles(page, {
    "wide.ll": Buffer.from(`\ufeff${example("loop.ll").replaceAll("\n", "\r\n")}`, "utf16le"),
  });
  await pane(page, "source").getByText("wide.ll").waitFor();
  await diffLines(page, "after").first().waitFor();
  await dropFiles(page, { "junk.bin": Uint8Array.of(0x89, 0x50, 0xff, 0, 0xfe, 1) });
  await page.getByText("junk.bin was not opened").waitFor();
  expect(await pane(page, "source").textContent()).toContain("wide.ll");
});
