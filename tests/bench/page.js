// Measures the page: its downloads, its answer to an edit, and whether a huge input blocks it.
/* global DataTransfer, DragEvent, MutationObserver, document, window -- in the functions that the page runs */

import { gzipSync } from "node:zlib";
import { launchChromium } from "../browser/browsers.js";
import { median } from "./measure.js";

const edits = 15;
const editor = (page) => page.locator('.cm-content[contenteditable="true"]');
const compiled = (page) => page.locator('.app[data-state="ready"]').waitFor();
const newestCompile = (page) => page.locator(".app").getAttribute("data-compilation");

async function withPage(work) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(120_000);
    // The offline cache fills later, in the background.
    await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/**
 * The gzipped bytes that have arrived when the first example is on the screen, when an edit of it has compiled, and
 * when its picture is drawn. Each file of WebAssembly is held back until the step before has ended without it.
 */
async function downloads(page, url) {
  const [files, core, rest] = [[], {}, {}];
  for (const [name, gate] of Object.entries({ dixel_bg: core, dixel_rest: rest })) {
    const opened = new Promise((resolve) => (gate.open = resolve));
    await page.route(`**/${name}-*.wasm`, (route) => opened.then(() => route.continue()));
  }
  page.context().on("response", (response) => files.push(response.url()));
  async function size(list) {
    const bodies = await Promise.all(list.map(async (file) => (await fetch(file)).arrayBuffer()));
    return bodies.reduce((sum, body) => sum + gzipSync(body, { level: 9 }).length, 0);
  }
  const soFar = () => size([...new Set(files)]);

  await page.goto(url);
  await page.locator(".diff .cell.added").first().waitFor();
  await page.locator('[data-pane="container"]').getByText("program header").first().waitFor();
  await page.waitForTimeout(500);
  const firstView = await soFar();
  core.open();
  await editor(page).press("Enter");
  await page.locator('.diff:not([data-compilation="1"])').waitFor();
  await compiled(page);
  const firstEdit = await soFar();
  rest.open();
  await page.locator("canvas[data-drawn]").waitFor();
  const webAssembly = await size(files.filter((file) => file.endsWith(".wasm")));
  await page.unrouteAll();
  return { firstView, firstEdit, webAssembly };
}

/** Makes `text` a file in the page, so that handing it over is no part of what is measured. */
async function prepareFile(page, text) {
  await page.route("**/input", (route) => route.fulfill({ body: text }), { times: 1 });
  return page.evaluateHandle(async () => (await fetch("input")).blob());
}

async function drop(page, file, name) {
  const before = await newestCompile(page);
  await file.evaluate((blob, name) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([blob], name));
    window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, name);
  await page.locator(`.app[data-state="ready"]:not([data-compilation="${before}"])`).waitFor();
}

/** Drops IR on the page, selects the scalarizer, and puts the cursor after the first added constant. */
async function openIr(page, file, source) {
  await drop(page, file, "input.ll");
  await page.locator('[data-stage="scalarizer"]').click();
  await page.locator(".diff .cell.added", { hasText: ".i0" }).first().waitFor();
  await editor(page).focus();
  const line = source.split("\n", 100).findIndex((text) => / add i32 .*\d$/.test(text));
  for (let index = 0; index < line; index++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
}

/** Waits until the fields of the newest container have been read too. */
async function atRest(page) {
  await compiled(page);
  await page.locator(`.hex[data-compilation="${await newestCompile(page)}"]:not([data-skimmed])`).waitFor();
}

/** Presses a key. Gives the ms from then until the diff and the hex dump of the new compile are laid out. */
async function timeKey(page, key) {
  const watcher = await page.evaluateHandle(() => {
    const shown = () => [...document.querySelectorAll(".diff, .hex")].map((view) => view.dataset.compilation);
    const [before] = shown();
    let start;
    window.addEventListener("keydown", (event) => (start = event.timeStamp), { capture: true, once: true });
    const ms = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const [diff, hex] = shown();
        if (diff === before || hex !== diff) return;
        document.body.getBoundingClientRect();
        resolve(performance.now() - start);
        observer.disconnect();
      });
      observer.observe(document.querySelector("main"), {
        subtree: true,
        attributeFilter: ["data-compilation"],
      });
    });
    return { ms };
  });
  await page.keyboard.press(key);
  const ms = await watcher.evaluate((state) => state.ms);
  await atRest(page);
  return ms;
}

async function changeConstant(page, digit) {
  await page.keyboard.press("Shift+ArrowLeft");
  await page.waitForTimeout(200);
  return timeKey(page, String(digit));
}

/** The longest main-thread task while `source` is opened, scrolled to its end, edited and saved as a draft. */
async function longestTask(page, source) {
  const file = await prepareFile(page, source);
  const tasks = await page.evaluateHandle(() => {
    const durations = [];
    const record = (list) => durations.push(...list.getEntries().map(({ duration }) => duration));
    new PerformanceObserver(record).observe({ type: "longtask" });
    return durations;
  });
  await openIr(page, file, source);
  await page.locator(".diff .virtual-list").evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await atRest(page);
  await changeConstant(page, 1);
  return tasks.evaluate((durations) => Math.max(0, ...durations));
}

/**
 * @param {string} url Where the built page is served.
 * @param {{ typical: string, huge: string }} sources IR with vector arithmetic and an early `add i32` of a constant.
 * @returns The browser reports no task under 50 ms, so `longestTaskMs` is 0 if there was none longer.
 */
export function measurePage(url, { typical, huge }) {
  return withPage(async (page) => {
    const bytes = await downloads(page, url);
    await openIr(page, await prepareFile(page, typical), typical);
    const times = [];
    for (let edit = 0; edit < edits; edit++) times.push(await changeConstant(page, 1 + (edit % 9)));
    return { bytes, editMs: median(times), longestTaskMs: await longestTask(page, huge) };
  });
}

/**
 * For each input that compiles, the ms from a new first line until `instcombine`'s diff and the hex dump are updated.
 * @param {string} url
 * @param {object[]} repros The JSON of repro files.
 */
export function measureEdits(url, repros) {
  return withPage(async (page) => {
    await page.goto(url);
    await page.locator("canvas[data-drawn]").waitFor();
    const times = [];
    for (const repro of repros) {
      const file = await prepareFile(page, JSON.stringify({ ...repro, view: { pass: "instcombine" } }));
      await drop(page, file, "input.json");
      if ((await page.locator(".status-bar").getByText("Compiled to").count()) === 0) continue;
      await atRest(page);
      await editor(page).focus();
      times.push(await timeKey(page, "Enter"));
    }
    return times;
  });
}
