/** Finds and starts the browsers that are installed. It is JavaScript so that the benchmarks can use it too. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/**
 * The path in the environment variable, or else the first of `names` on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return (
    process.env[variable] ?? names.flatMap((name) => folders.map((dir) => join(dir, name))).find(existsSync)
  );
}

/** The one that is installed, or else the one that Playwright has downloaded. */
export function findChromium() {
  const installed = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return installed ?? [chromium.executablePath()].find(existsSync);
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
}
