/** A smoke test in Firefox, over WebDriver BiDi: Playwright cannot drive a stock Firefox. */

import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import fixtures from "../links/links.json";
import { findProgram } from "./browsers.js";
import { serveSite } from "./site";

const executablePath = findProgram("FIREFOX", ["firefox-esr", "firefox"]);

test.skipIf(!executablePath)(
  "Firefox compiles, follows an edit, draws the graph and opens a link",
  async () => {
    const site = await serveSite();
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
    onTestFinished(async () => void (await Promise.all([browser.close(), site.close()])));
    const page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    const complaints: unknown[] = [];
    page.on("pageerror", (error) => complaints.push(error));
    page.on("console", (message) => complaints.push(message.text()));
    const shows = (pane: string, text: string) =>
      expect
        .poll(() => page.$eval(`[data-pane="${pane}"]`, (element) => element.textContent))
        .toContain(text);

    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(site.url);
    await shows("diff", "fmul");
    await page.waitForSelector("canvas[data-drawn]");
    await shows("container", "program header");

    await page.click(".editor");
    await page.keyboard.type("\n oops ");
    await shows("diff", "Line ");

    await page.goto(site.url + fixtures.valid[0]!.link);
    await shows("diff", "%sum.i1 = add i32");
    await page.click('[aria-label="Control-flow graph"]');
    await shows("diff", "@twice, 1 block");
    expect(complaints).toEqual([]);
  },
);
