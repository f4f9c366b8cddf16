// Starts the Chromium that is installed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launchChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? candidates.find(existsSync),
    args: ["--disable-gpu"],
  });
}
