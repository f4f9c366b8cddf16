// Installs the browsers that the tests drive, if they are missing.

import { isInstalled, run } from "./run.js";

const BROWSERS = [
  { variable: "CHROMIUM", programs: ["chromium", "chromium-browser", "google-chrome"], debian: "chromium" },
  { variable: "FIREFOX", programs: ["firefox-esr", "firefox"], debian: "firefox-esr" },
];

export function installBrowsers() {
  const missing = BROWSERS.filter(
    ({ variable, programs }) => !process.env[variable] && !programs.some(isInstalled),
  );
  if (missing.length === 0) return;
  if (process.getuid?.() === 0 && isInstalled("apt-get")) {
    run("apt-get", ["update", "-qq"]);
    const packages = [...missing.map(({ debian }) => debian), "fonts-dejavu-core"];
    run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", ...packages], {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  } else if (missing.some(({ variable }) => variable === "CHROMIUM")) {
    run("npx", ["playwright-core", "install", "chromium"]);
  }
}
