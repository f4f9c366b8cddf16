/** The keyboard, screen readers, themes and small screens. */

import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { diffLines, expectAccessible, pane, passRow, usePlayground } from "./harness";
import { inBothThemes, screens, tours } from "./tours";

const { open } = usePlayground();

test.each(tours)("axe-core finds nothing, in either theme, in $name", async ({ url, walk }) => {
  const page = await open({ url });
  await walk(page, (view) => inBothThemes(page, (theme) => expectAccessible(page, `${view}, ${theme}`)));
});

/** The bars and panels that are wider than their room, or that reach past the window. */
function stickingOut(page: Page): Promise<string[]> {
  const boxes =
    ".header, .pane-header, .toolbar, .tabs, .phase-bar, .banner, .dialog, .dialog-body, .interface, :popover-open";
  return page
    .locator(boxes)
    .evaluateAll((all) =>
      all
        .filter(
          (box) => box.scrollWidth > box.clientWidth || box.getBoundingClientRect().right > innerWidth + 1,
        )
        .map((box) => `${box.className}: ${box.textContent.slice(0, 60)}`),
    );
}

describe.each(["tablet", "phone"] as const)("on a %s", (screen) => {
  test.each(tours)("nothing sticks out in $name", async ({ url, walk }) => {
    const page = await open({ url, ...screens[screen] });
    await walk(page, async (view) => expect(await stickingOut(page), view).toEqual([]));
  });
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

test("on a phone the panes are tabs", async () => {
  const page = await open(screens.phone);
  for (const id of ["source", "passes", "details", "container", "diff"] as const) {
    await page.getByRole("navigation", { name: "Panes" }).getByRole("button", { name: id }).tap();
    await expect.poll(async () => (await pane(page, id).boundingBox())?.width).toBe(390);
  }
  await expectAccessible(page);
});
