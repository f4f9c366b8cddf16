/** The keyboard, screen readers, themes and small screens. */

import { expect, test } from "vitest";
import { diffLines, expectAccessible, pane, passRow, typeSource, usePlayground } from "./harness";

const { open } = usePlayground();

test.each(["light", "dark"] as const)("axe-core finds nothing in the %s theme", async (colorScheme) => {
  const page = await open({ colorScheme, reducedMotion: "reduce", url: "#lesson=scalarization" });
  await pane(page, "source").getByText("fmul").click();
  await page.getByRole("tab", { name: "Value" }).click();
  await expectAccessible(page);
  await typeSource(page, "define void @f() {\n  oops\n}");
  await page.getByRole("tab", { name: "Problems" }).click();
  await expectAccessible(page);
});

test("axe-core finds nothing in the menus, the dialogs and the graph", async () => {
  const page = await open({ reducedMotion: "reduce", url: "#example=loop" });
  await page.keyboard.press("g");
  await page.locator(".graph-block").first().waitFor();
  for (const name of ["Examples", /^Shader model/, "Pipeline", "Share", "Shortcuts"]) {
    await page.getByRole("button", { name }).click();
    await page.locator(":is(:popover-open, dialog) :enabled").first().waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
});

test("the keyboard alone picks an example and a pass, reads help and follows a value", async () => {
  const page = await open({ url: "#example=vector-math" });
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Enter");
  await page.locator(".menu-item:focus").waitFor();
  while (!(await page.locator(":focus").textContent())?.startsWith("Wave operations"))
    await press("ArrowDown");
  await press("Enter");
  await diffLines(page, "after").getByText("@dx.op.threadId.i32").first().waitFor();

  await press("Alt+2");
  await page.locator(".pass-list:focus").waitFor();
  await press("ArrowDown");
  await expect.poll(() => passRow(page, "dxil-prepare").getAttribute("aria-selected")).toBe("true");
  await press("[", "Alt+3");
  await page.locator(".diff :focus").waitFor();
  await diffLines(page, "before").getByText("@llvm.dx.thread.id").first().waitFor();
  const selected = pane(page, "diff").locator(".cell.selected");
  await press("n");
  while (!(await selected.textContent())?.includes("threadId")) await press("ArrowDown");
  await press(".", ".", ".", ".");
  await expect.poll(() => page.getByRole("tooltip").textContent()).toMatch(/ThreadId/i);
  await press("Escape", ",", ",", ",", "Enter");
  await expect.poll(() => pane(page, "source").locator(".followed").textContent()).toContain("thread.id");

  await press("?");
  await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
});

test("panes resize and maximize, and the theme is remembered", async () => {
  const page = await open({ url: "#example=vector-math" });
  const width = async () => (await pane(page, "diff").boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Width of the diff" }).press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before);
  await page.getByRole("button", { name: "Maximize Diff" }).click();
  await expect.poll(width).toBe(1440);

  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Dark" }).click();
  await page.reload();
  await expect
    .poll(() => page.evaluate(() => getComputedStyle(document.body).backgroundColor))
    .toBe("rgb(21, 24, 30)");
});

test("on a phone the panes are tabs, and nothing sticks out", async () => {
  const page = await open({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  for (const id of ["source", "passes", "details", "container", "diff"] as const) {
    await page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name: id }).tap();
    await expect.poll(async () => (await pane(page, id).boundingBox())?.width).toBe(390);
    const bars = page.locator(".header, .pane-header");
    expect(
      await bars.evaluateAll((all) => all.filter((bar) => bar.scrollWidth > bar.clientWidth).length),
      id,
    ).toBe(0);
  }
  await expectAccessible(page);
});
