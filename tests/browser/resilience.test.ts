/** Drafts, bad links, failing workers and updates. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";

import fixtures from "../links/links.json";
import { diffLines, linkTo, pane, showPass, typeSource, usePlayground } from "./harness";
import { example, longShader, vectorMath } from "./sources";
import { root } from "./site";

const { open, site } = usePlayground();

const draft = vectorMath.replaceAll("%sq", "%mine");
const showsDraft = (page: Page) => diffLines(page, "after").getByText("%mine.i0 = fmul").waitFor();

test("the draft survives a reload, and opening and editing someone else's link", async () => {
  const page = await open();
  await showPass(page, draft, "scalarizer");
  await page.reload();
  await showsDraft(page);

  await page.goto(site().url + linkTo({ source: example("loop.ll"), name: "theirs" }));
  await pane(page, "source").getByText("theirs.ll").waitFor();
  await typeSource(page, example("swizzle.ll"));
  expect(page.url()).not.toContain("#");
  await page.reload();
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await page
    .getByRole("menuitem", { name: /^shader/ })
    .last()
    .click();
  await showsDraft(page);
});

test("a cut-off or oversized link gets a message, and the draft stays", async () => {
  const page = await open();
  await showPass(page, draft, "scalarizer");
  for (const { link, error } of fixtures.invalid) {
    await page.goto("about:blank");
    await page.goto(site().url + link);
    await page.getByText(error).waitFor();
    await showsDraft(page);
  }
});

/** Makes the compiler's worker run `fault` in place of its next compile. */
async function breakWorker(page: Page, fault: "trap" | "hang"): Promise<void> {
  const workers = page.workers();
  const names = await Promise.all(workers.map((worker) => worker.evaluate(() => self.name)));
  const worker = workers[names.indexOf("compiler")]!;
  await worker.evaluate((fault) => {
    TextEncoder.prototype.encodeInto = TextDecoder.prototype.decode = () => {
      while (fault === "hang");
      throw new WebAssembly.RuntimeError("unreachable");
    };
  }, fault);
}

test("a trapped worker is replaced, with a message, and the text is kept", async () => {
  const page = await open();
  await showPass(page, draft, "scalarizer");
  await showsDraft(page);
  await breakWorker(page, "trap");
  await page.getByRole("textbox", { name: "Source" }).press("Enter");
  await page.getByText("worker stopped (unreachable) and was replaced").waitFor();
  await page.getByRole("button", { name: "Try again" }).click();

  await showsDraft(page);
});

test("a hung worker is replaced, with a message", async () => {
  const page = await open({ prepare: (page) => page.clock.install() });
  await diffLines(page, "after").first().waitFor();
  await breakWorker(page, "hang");
  await page.getByRole("textbox", { name: "Source" }).press("Enter");
  await page.clock.runFor(31_000);
  await page.getByText("no answer for 30 seconds").first().waitFor();
  await showPass(page, draft, "scalarizer");
  await showsDraft(page);
});

test("a newer edit cancels a compile that would never end", async () => {
  const page = await open({ session: { source: longShader(4), view: { pass: "scalarizer" } } });
  await diffLines(page, "after").first().waitFor();
  await breakWorker(page, "hang");
  await page.getByRole("textbox", { name: "Source" }).press("Enter");
  await page.waitForTimeout(500);
  await showPass(page, draft, "scalarizer");
  await showsDraft(page);
  expect(await page.getByText("worker stopped").count()).toBe(0);
});

/** As a host does that answers with its page for a file that a deployment has removed. */
function loseTheRest(): void {
  const rest = readdirSync(join(root, "dist/web/assets")).find((file) => file.startsWith("dixel_rest"));
  site().overrides.set(`assets/${rest}`, "<!doctype html><title>Not found</title>");
}

test("without the rest of the WebAssembly, edits compile and a reload is offered", async () => {
  loseTheRest();
  const page = await open({ caches: true });
  await showPass(page, draft, "scalarizer");
  await showsDraft(page);
  await page.getByRole("button", { name: "Reload" }).waitFor();

  site().overrides.clear();
  await page.getByRole("textbox", { name: "Source" }).press("Enter");
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
});

test("a link that needs the missing rest is not lost", async () => {
  loseTheRest();
  const page = await open({ session: { source: draft, view: { pass: "scalarizer" } } });
  const again = page.getByRole("button", { name: "Open the link again" });
  await again.waitFor();
  site().overrides.clear();
  await again.click();
  await showsDraft(page);
});

test("a new version is offered, and the draft outlives the update", async () => {
  const page = await open({ caches: true });
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await showPass(page, draft, "scalarizer");

  const built = (file: string) => readFileSync(join(root, "dist/web", file), "utf8");
  site().overrides.set(
    "service-worker.js",
    built("service-worker.js").replace('"version":"', '"version":"next'),
  );
  site().overrides.set("index.html", built("index.html").replace("<body>", '<body id="next">'));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await page.getByRole("button", { name: "Update" }).click();
  await page.locator("body#next").waitFor();
  await showsDraft(page);
});

test("the content security policy allows nothing inline and nothing from outside", async () => {
  const page = await open();
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  expect(policy).toContain("default-src 'none'");
  expect(new Set(policy?.match(/(?<=\w) [^;]+/g)?.flatMap((sources) => sources.trim().split(" ")))).toEqual(
    new Set(["'none'", "'self'", "'wasm-unsafe-eval'"]),
  );
});
