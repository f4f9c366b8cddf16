/** Finds and starts the browsers that are installed. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The path in the environment variable, or else the first of `names` on PATH. */
export function findProgram(variable: string, names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return (
    process.env[variable] ?? names.flatMap((name) => folders.map((dir) => join(dir, name))).find(existsSync)
  );
}

export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}
