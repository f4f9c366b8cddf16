// Times programs, and the WebAssembly module in Chromium.

import { spawnSync } from "node:child_process";
import { createServer } from "node:http";
import sirv from "sirv";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Wall time in milliseconds, peak memory in MB, and what the program wrote to standard error. */
export function timeProgram(command) {
  const start = performance.now();
  const done = spawnSync("time", ["--format=%M", ...command], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ms = performance.now() - start;
  if (done.error) throw new Error(`the benchmark needs GNU time: ${done.error.message}`);
  return {
    ms,
    mb: Number(done.stderr.trim().split("\n").pop()) / 1024,
    log: done.stderr,
    ok: done.status === 0,
  };
}

export async function serve(folder) {
  const server = createServer(sirv(folder, { dev: true }));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** A new instance of the module that `url` serves. */
export async function openCompiler(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}dixel.js`);
  await page.evaluate(async (script) => {
    globalThis.dixel = await import(script);
    globalThis.memory = (await globalThis.dixel.default()).memory;
  }, `${url}dixel.js`);
  return {
    load: (source) => page.evaluate((text) => void (globalThis.source = text), source),
    time: () =>
      page.evaluate(() => {
        const { compile, compileHlsl } = globalThis.dixel;
        const start = performance.now();
        const { container, diagnostics } = (globalThis.source.files ? compileHlsl : compile)(
          globalThis.source,
        );
        if (!container) throw new Error(diagnostics[0].message);
        return performance.now() - start;
      }),
    /** The module's memory in MB after this many more edits, each traced and compared as the page does. */
    memoryAfter: (edits) =>
      page.evaluate((count) => {
        for (let edit = 0; edit < count; edit++) {
          const trace = new globalThis.dixel.Trace(`; ${"x".repeat(edit % 97)}\n${globalThis.source}`);
          trace.diff({ before: 0, after: trace.summary().stages.length - 1 });
          trace.free();
        }
        return globalThis.memory.buffer.byteLength / 2 ** 20;
      }, edits),
    close: () => page.close(),
  };
}
