// What the scripts share: the repository's root, running programs, and installing what is missing.

import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program, and ends this one if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} what it printed, if `options.stdio` captures that
 */
export function run(program, args, options = {}) {
  const shell = process.platform === "win32" && program.startsWith("np");
  const done = spawnSync(program, args, {
    cwd: root,
    stdio: "inherit",
    maxBuffer: 2 ** 30,
    shell,
    ...options,
  });
  if (done.status !== 0) {
    console.error(`${[program, ...args].join(" ")} failed${done.error ? `: ${done.error.message}` : ""}`);
    process.exit(done.status ?? 1);
  }
  return done.stdout?.toString() ?? "";
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function output(program, args, options = {}) {
  return run(program, args, { stdio: ["ignore", "pipe", "inherit"], ...options });
}

/** @param {string} program */
export function isInstalled(program) {
  return spawnSync(program, ["--version"], { stdio: "ignore" }).status === 0;
}

/** Where Cargo puts what it builds. */
export function cargoTarget() {
  const metadata = output("cargo", ["metadata", "--format-version=1", "--no-deps"]);
  return /** @type {{target_directory: string}} */ (JSON.parse(metadata)).target_directory;
}

export function installNodeModules() {
  const installed = join(root, "node_modules/.package-lock.json");
  const isStale = () => statSync(installed).mtimeMs < statSync(join(root, "package-lock.json")).mtimeMs;
  if (!existsSync(installed) || isStale())
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
