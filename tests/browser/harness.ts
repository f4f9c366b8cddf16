/** Drives the built page in Chromium. A test fails if the console shows anything or a request leaves the site. */

import axe from "axe-core";
import { readFile } from "node:fs/promises";
import { deflateRawSync } from "node:zlib";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

import { launchChromium } from "./browsers.js";
import { serveSite, type Site } from "./site";

interface OpenOptions extends BrowserContextOptions {
  /** Opened by way of a link. */
  session?: Record<string, unknown>;
  /** Absolute, or relative to the site: "?embed", "#example=name". */
  url?: string;
  /** Lets the page install its service worker, which fetches the whole site. */
  caches?: boolean;
  /** Runs before the page loads. */
  prepare?: (page: Page) => unknown;
}

/** Call once at the top of a test file. Each `open` gives a compiled page in a fresh context. */
export function usePlayground() {
  let browser: Browser;
  let site: Site;
  const complaints: string[] = [];

  beforeAll(async () => {
    [browser, site] = await Promise.all([launchChromium(), serveSite()]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    site.overrides.clear();
    expect(complaints.splice(0)).toEqual([]);
  });
  afterAll(() => Promise.all([browser.close(), site.close()]));

  async function open({ session, url = "", caches, prepare, ...options }: OpenOptions = {}): Promise<Page> {
    const context = await browser.newContext({
      viewport: { width: 1440, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(30_000);
    context.on("console", (message) => complaints.push(`${message.type()}: ${message.text()}`));
    context.on("weberror", (error) => complaints.push(error.error().stack ?? error.error().message));
    context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(site.url).origin))
        complaints.push(request.url());
    });
    if (!caches) await context.addInitScript("delete Navigator.prototype.serviceWorker");
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(new URL(url + (session ? linkTo(session) : ""), site.url).href);
    await compiled(page);
    return page;
  }

  return { open, site: () => site };
}

/** The fragment of a link that holds these fields. */
export function linkTo(fields: Record<string, unknown>): string {
  const data = deflateRawSync(JSON.stringify(fields)).toString("base64url");
  return `#v${fields.files ? 2 : 1}.${data}`;
}

/** Waits until the page shows the result of the source as it stands. */
export async function compiled(page: Page): Promise<void> {
  await page.locator('.app[data-state="ready"]').waitFor();
}

export function pane(page: Page, id: "source" | "passes" | "diff" | "details" | "container"): Locator {
  return page.locator(`[data-pane="${id}"]`);
}

/** Opens a view of the container pane, by its tab or from the menu of those that have no room. */
export async function showContainerView(page: Page, name: string): Promise<void> {
  const root = pane(page, "container");
  await root.getByRole("tab", { name: "Bytes" }).waitFor();
  const tab = root.getByRole("tab", { name });
  if (await tab.isVisible()) return tab.click();
  await root.getByRole("button", { name: "More views" }).click();
  await root.getByRole("menuitem", { name }).click();
}

/** Pastes a source, and selects one of its stages. */
export async function showPass(page: Page, source: string, pass: string): Promise<void> {
  await typeSource(page, source);
  await passRow(page, pass).click();
}

/** Replaces the editor's text, as typing would. */
export async function typeSource(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Source" }).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await compiled(page);
}

export async function typeAtEnd(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Source" }).press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

/** The lines that the editor has drawn. */
export async function editorText(page: Page): Promise<string> {
  await page.getByRole("textbox", { name: "Source" }).waitFor();
  return (await page.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).join("\n");
}

/** The stages in the list, with those that are folded. */
export function passNames(page: Page): Promise<string[]> {
  return pane(page, "passes")
    .locator(".pass")
    .evaluateAll((rows) => rows.flatMap((row) => (row.dataset.stage ?? row.dataset.stages ?? "").split(" ")));
}

const draftItems = (page: Page) => page.getByRole("group", { name: "Your drafts" }).getByRole("menuitem");

async function showDrafts(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page.getByRole("menuitem", { name: "New, empty input" }).waitFor();
}

export async function draftTitles(page: Page): Promise<string[]> {
  await showDrafts(page);
  const titles = await page.locator(".draft-title").allTextContents();
  await page.keyboard.press("Escape");
  return titles;
}

/** Chooses from the list of drafts, by name or by place; -1 is the oldest. */
export async function openDraft(page: Page, which: RegExp | number): Promise<void> {
  await showDrafts(page);
  const items = draftItems(page);
  await (
    typeof which === "number" ? items.locator(".draft-title").nth(which) : items.filter({ hasText: which })
  ).click();
  await compiled(page);
}

export function passRow(page: Page, name: string): Locator {
  return pane(page, "passes").locator(`[data-stage="${name}"]`);
}

/** The lines drawn on one side of the diff. */
export function diffLines(page: Page, side: "before" | "after"): Locator {
  return pane(page, "diff").locator(`[data-side="${side}"]`);
}

export async function dropFiles(page: Page, files: Record<string, string | Uint8Array>): Promise<void> {
  const encoded = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString("base64"),
  ]);
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name = "", base64 = ""] of entries) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

/** Drags files and folders in from the disk, as a file manager does. */
export async function dropPaths(page: Page, files: string[]): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

/** The bytes of the file that clicking `control` downloads. */
export async function downloadFrom(control: Locator): Promise<Buffer> {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFile(await download.path());
}

export async function downloadContainer(page: Page): Promise<Buffer> {
  await compiled(page);
  await page.getByRole("button", { name: "Export" }).click();
  return downloadFrom(page.getByRole("menuitem", { name: /^Container/ }));
}

/** Makes a link through the Share dialog. */
export async function shareLink(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Share" }).click();
  const field = page.getByRole("dialog").getByRole("textbox", { name: "Link" });
  await expect.poll(() => field.inputValue()).toContain("#");
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** Fails on any finding of axe-core. */
export async function expectAccessible(page: Page, view?: string): Promise<void> {
  await page.evaluate(axe.source);
  async function findings() {
    const { violations } = await page.evaluate(() =>
      (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"], preload: false }),
    );
    return violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 5).map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
  }
  // Results are dimmed while a compile replaces them, and one can start at any time after a drop.
  await expect.poll(findings, { message: view, timeout: 90_000 }).toEqual([]);
}
