/**
 * The page's weight and responsiveness. Times are printed by every run, and are held to their marks
 * when DIXEL_TIMING is set, since they mean little on a busy machine or with a debug build.
 */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { compiled, diffLines, pane, passRow, usePlayground } from "./harness";
import { longShader } from "./inputs";
import { root } from "./site";

const { open, site } = usePlayground();

const holdsToMarks = process.env.DIXEL_TIMING !== undefined;

function check(measure: string, value: number, mark: number, isHeld = holdsToMarks): void {
  console.info(`${measure}: ${value.toFixed(0)} (mark: ${mark})`);
  if (isHeld) expect(value, measure).toBeLessThan(mark);
}

test("the first load is small, and leaves the rest for later", async () => {
  const files = new Set<string>();
  const page = await open({
    prepare: async (page) => {
      await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
      page
        .context()
        .on("request", (request) => files.add(request.url().slice(site().url.length) || "index.html"));
    },
  });
  await diffLines(page, "after").first().waitFor();
  const kilobytes = (names: string[]) =>
    names.reduce((sum, name) => sum + gzipSync(readFileSync(join(root, "dist/web", name))).length / 1000, 0);
  expect([...files].join()).not.toMatch(/lab|Run|Graph|Lesson|Dialogs/);
  check(
    "kB gzipped without WebAssembly",
    kilobytes([...files].filter((name) => !name.endsWith(".wasm"))),
    170,
    true,
  );
  check("kB gzipped in all", kilobytes([...files]), 600);
});

/** The ms from the start of the next compile until the diff shows `text` and has been laid out. */
function timeUntilShown(page: Page, text: string): Promise<number> {
  return page.evaluate(
    (text) =>
      new Promise<number>((resolve) => {
        const diff = document.querySelector(".diff")!;
        const observer = new MutationObserver(() => {
          if (!diff.textContent.includes(text)) return;
          observer.disconnect();
          document.body.getBoundingClientRect();
          resolve(performance.measure("edit", "compile").duration);
        });
        observer.observe(diff, { subtree: true, childList: true, characterData: true });
      }),
    text,
  );
}

test("an edit of 2,000 lines is answered at once", async () => {
  const source = longShader(2000).replace(
    "  %t0 = fsub <4 x float> %v, %sq",
    "  %t0 = fsub <4 x float> %v, %sq, !a !0",
  );
  const page = await open({ session: { source, view: { pass: "scalarizer" } } });
  await pane(page, "source").getByText("!a").click();
  await page.keyboard.press("End");
  for (let left = 0; left < " !0".length; left++) await page.keyboard.press("ArrowLeft");
  await page
    .getByRole("listbox", { name: "Lines of the diff" })
    .getByText("!a")
    .first()
    .scrollIntoViewIfNeeded();

  const times: number[] = [];
  for (let length = 2; length <= 16; length++) {
    const shown = timeUntilShown(page, `!${"a".repeat(length)}`);
    await page.keyboard.type("a");
    times.push(await shown);
  }
  check("median ms from edit to diff", times.sort((a, b) => a - b)[times.length >> 1]!, 50);
});

test("200,000 lines draw only what is in view, and never block the page", async () => {
  const page = await open();
  await page.evaluate(() => {
    const longest = Object.assign(window, { longestTask: 0 });
    new PerformanceObserver((entries) => {
      for (const { duration } of entries.getEntries())
        longest.longestTask = Math.max(longest.longestTask, duration);
    }).observe({ type: "longtask" });
  });
  site().overrides.set("long.ll", longShader(200_000));
  await page.evaluate(async () => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await (await fetch("long.ll")).blob()], "long.ll"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await pane(page, "source").getByText("long.ll").waitFor();
  await compiled(page);
  await passRow(page, "scalarizer").click();
  await diffLines(page, "after").getByText("%sq.i0").first().waitFor();

  await page
    .getByRole("listbox", { name: "Lines of the diff" })
    .evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await diffLines(page, "after").getByText("%sum.i3").first().waitFor();
  expect(await diffLines(page, "after").count()).toBeLessThan(100);

  await page.getByRole("textbox", { name: "Source" }).focus();
  await page.keyboard.type("; edited\n");
  await compiled(page);
  check(
    "ms of the longest task over 50",
    await page.evaluate(() => Reflect.get(window, "longestTask") as number),
    51,
  );
});
