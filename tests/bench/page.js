// Measures the page: its first load, its answer to an edit, and whether a huge input blocks it.
/* global DataTransfer, DragEvent, MutationObserver, document, window -- in the functions that the page runs */

import { gzipSync } from "node:zlib";
import { launchChromium } from "../browser/browsers.js";

const edits = 21;
const changedLine = (page) => page.locator(".diff .cell.added").first().waitFor();
const compiled = (page) => page.locator('.app[data-state="ready"]').waitFor();

/** The gzipped size of every file fetched until the example and its bytes are on the screen. */
async function firstLoad(page, url) {
  const files = new Set();
  page.context().on("request", (request) => files.add(request.url()));
  // The offline cache fills later, in the background.
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(url);
  await changedLine(page);
  await page.locator('[data-pane="container"]').getByText("program header").first().waitFor();
  const bodies = await Promise.all([...files].map(async (file) => (await fetch(file)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

/** Makes `source` a file in the page, so that handing it over is no part of what is measured. */
async function prepareFile(page, source) {
  await page.route("**/input.ll", (route) => route.fulfill({ body: source }), { times: 1 });
  return page.evaluateHandle(async () => (await fetch("input.ll")).blob());
}

/** Drops the file on the page, selects the scalarizer, and puts the cursor after the first added constant. */
async function open(page, file, name, source) {
  await file.evaluate((blob, name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([blob], name));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, name);
  await page.locator('[data-pane="source"] .pane-header').getByText(name).waitFor();
  await compiled(page);
  await page.locator('[data-stage="scalarizer"]').click();
  await page.locator(".diff .cell.added", { hasText: ".i0" }).first().waitFor();

  await page.locator('.cm-content[contenteditable="true"]').focus();
  const line = source.split("\n", 100).findIndex((text) => / add i32 .*\d$/.test(text));
  for (let index = 0; index < line; index++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
}

/** Changes the constant. Gives the ms from the compile's start until the last change to the page is laid out. */
async function timeEdit(page, digit) {
  await page.keyboard.press("Shift+ArrowLeft");
  const watcher = await page.evaluateHandle(() => {
    const state = { last: 0 };
    state.observer = new MutationObserver(() => {
      document.body.getBoundingClientRect();
      state.last = performance.now();
    });
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    state.observer.observe(document.querySelector("main"), everything);
    return state;
  });
  await page.keyboard.type(String(digit));
  await page.waitForTimeout(500);
  await compiled(page);
  await page.waitForTimeout(500);
  return watcher.evaluate(({ observer, last }) => {
    observer.disconnect();
    return last - performance.getEntriesByName("compile")[0].startTime;
  });
}

/** The longest main-thread task while `source` is opened, scrolled to its end and edited. */
async function longestTask(page, source) {
  const file = await prepareFile(page, source);
  const tasks = await page.evaluateHandle(() => {
    const durations = [];
    const record = (list) => durations.push(...list.getEntries().map(({ duration }) => duration));
    new PerformanceObserver(record).observe({ type: "longtask" });
    return durations;
  });
  await open(page, file, "huge.ll", source);
  await page.locator(".diff .virtual-list").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await page.waitForTimeout(1000);
  await timeEdit(page, 1);
  return tasks.evaluate((durations) => Math.max(0, ...durations));
}

/**
 * @param {string} url Where the built page is served.
 * @param {{ typical: string, huge: string }} sources IR with vector arithmetic and an early `add i32` of a constant.
 * @returns The browser reports no task under 50 ms, so `longestTaskMs` is 0 if there was none longer.
 */
export async function measurePage(url, { typical, huge }) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(120_000);
    const firstLoadGzipBytes = await firstLoad(page, url);
    await open(page, await prepareFile(page, typical), "typical.ll", typical);
    const times = [];
    for (let edit = 0; edit < edits; edit++) times.push(await timeEdit(page, 1 + (edit % 9)));
    const editMs = times.sort((a, b) => a - b)[edits >> 1];
    return { editMs, longestTaskMs: await longestTask(page, huge), firstLoadGzipBytes };
  } finally {
    await browser.close();
  }
}
