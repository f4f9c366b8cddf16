/** Takes the pictures in docs/images with `DIXEL_PICTURES=1`, and pictures of every view with `DIXEL_VIEWS=FOLDER`. */

import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, test } from "vitest";
import { diffLines, pane, usePlayground } from "./harness";
import { root } from "./site";
import { example, splitTest } from "./sources";
import { inBothThemes, screens, tours } from "./tours";

describe.runIf(process.env.DIXEL_PICTURES)("pictures", () => {
  const { open } = usePlayground();
  const viewport = { width: 1280, height: 720 };

  async function take(page: Page, name: string): Promise<void> {
    await page.waitForTimeout(1000);
    await page.screenshot({ path: join(root, "docs/images", `${name}.png`) });
  }

  test("the first screen", async () => {
    const page = await open();
    await page.locator("canvas[data-drawn]").waitFor();
    await take(page, "playground");
  });

  test("the output and its cost", async () => {
    const page = await open({ viewport, url: "#example=blur" });
    await page.getByRole("button", { name: "Output", exact: true }).click();
    await page.getByRole("tab", { name: "Cost" }).click();
    await take(page, "output");
  });

  test("two variants", async () => {
    const files = [{ name: "packing.hlsl", text: example("packing.hlsl") }];
    const edited = files.map((file) => ({
      ...file,
      text: file.text.replace("float2 Offset", "float Offset"),
    }));
    const page = await open({ viewport, session: { language: "hlsl", files: edited, variant: { files } } });
    await page.getByRole("button", { name: "Compare", exact: true }).click();
    await page.getByRole("dialog").locator(".cell.added").first().waitFor();
    await take(page, "variants");
  });

  test("the values at a pixel", async () => {
    const page = await open({ viewport: { width: 1280, height: 860 }, colorScheme: "dark" });
    await page.getByRole("button", { name: "Output", exact: true }).click();
    await page.locator("canvas[data-drawn]").click({ position: { x: 70, y: 70 } });
    await pane(page, "diff").locator(".pixel-value").first().waitFor();
    await take(page, "pixel");
  });

  test("help and a followed value", async () => {
    const page = await open({ viewport, colorScheme: "dark", url: "#example=wave-sum" });
    await page.getByRole("tab", { name: "Value" }).click();
    await diffLines(page, "after")
      .getByText(/^%total\d*$/)
      .first()
      .click();
    await diffLines(page, "after").getByText("@dx.op.waveActiveOp.f32").first().hover();
    await page.getByRole("tooltip").waitFor();
    await take(page, "follow");
  });

  test("the graph", async () => {
    const page = await open({ viewport, url: "#example=loop" });
    await page.getByRole("button", { name: "Maximize Diff" }).click();
    await page.getByRole("button", { name: "Control-flow graph" }).click();
    await page.locator(".graph-block").first().waitFor();
    await take(page, "graph");
  });

  test("a lit test", async () => {
    const page = await open({ viewport: { width: 1440, height: 800 }, session: { source: splitTest } });
    await page.getByRole("combobox", { name: "RUN line" }).selectOption({ index: 4 });
    await page.locator(".checked-failure").waitFor();
    await page.getByRole("button", { name: /CHECK-NOT/ }).click();
    await take(page, "lit");
  });

  test("a lesson, presented", async () => {
    const page = await open({ viewport, url: "#lesson=scalarization" });
    await page.getByRole("button", { name: "Present" }).click();
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await take(page, "lesson");
  });
});

describe.runIf(process.env.DIXEL_VIEWS).each(Object.entries(screens))("on a %s", (screen, options) => {
  const { open } = usePlayground();

  test.each(tours)("$name", async ({ url, walk }) => {
    const page = await open({ url, ...options });
    await walk(page, (view) =>
      inBothThemes(page, (theme) =>
        page.screenshot({ path: join(process.env.DIXEL_VIEWS ?? "", `${screen}-${theme}-${view}.png`) }),
      ),
    );
  });
});
