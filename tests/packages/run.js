// Installs Dixel outside the checkout in each way that the README offers, and uses what was installed.
// The git installs take the last commit. They build without optimization, as only the packaging is under test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, preview } from "vite";
import { output, root, run } from "../../scripts/run.js";
import { launchChromium } from "../browser/browsers.js";

const scratch = mkdtempSync(join(tmpdir(), "dixel-packages-"));
const repository = pathToFileURL(root.replace(/[\\/]$/, "")).href;
const shader = join(root, "tests/packages/consumer/shader.ll");
const sharedBuilds = { ...process.env, CARGO_TARGET_DIR: join(scratch, "target") };
const program = join(scratch, "cargo/bin/dixel");
after(() => rmSync(scratch, { recursive: true, force: true }));

function expectedHex() {
  run(program, ["llc", "--filetype=obj", shader, "-o", join(scratch, "shader.dxo")]);
  return readFileSync(join(scratch, "shader.dxo")).toString("hex");
}

async function textOfPage(url, selector) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return await page.locator(selector).first().textContent({ timeout: 60_000 });
  } finally {
    await browser.close();
  }
}

async function checkBundle(project) {
  await build({ root: project, configFile: false, logLevel: "warn" });
  const server = await preview({ root: project, configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  try {
    assert.equal(await textOfPage(server.resolvedUrls.local[0], "output"), expectedHex());
  } finally {
    await server.close();
  }
}

async function checkPlayground(project) {
  const options = { cwd: project, stdio: ["ignore", "pipe", "inherit"], detached: true };
  const server = spawn("npx", ["--no", "--", "dixel-playground", "--port=0"], options);
  try {
    const [line] = await once(createInterface(server.stdout), "line");
    assert.match(await textOfPage(line.match(/http\S+/)[0], "text=dxil-op-lower"), /dxil-op-lower/);
  } finally {
    process.kill(-server.pid);
  }
}

async function checkNpmInstall(name, specifier, env) {
  const project = join(scratch, name);
  cpSync(join(root, "tests/packages/consumer"), project, { recursive: true });
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run("npm", ["install", "--no-audit", "--no-fund", specifier], { cwd: project, env });
  assert.equal(output(process.execPath, ["node.js"], { cwd: project }).trim(), expectedHex());
  run(process.execPath, ["released.js"], { cwd: project });
  run(program, ["dxc", "-T", "ps_6_0", "shader.hlsl", "-Fo", "shader.dxo"], { cwd: project });
  const ofHlsl = readFileSync(join(project, "shader.dxo")).toString("hex");
  assert.equal(output(process.execPath, ["hlsl.js"], { cwd: project }).trim(), ofHlsl);
  const strict = ["--noEmit", "--strict", "--module", "nodenext", "--target", "esnext"];
  run(join(root, "node_modules/.bin/tsc"), [...strict, "types.ts"], { cwd: project });
  await checkBundle(project);
  await checkPlayground(project);
}

test("cargo install gives a working program", () => {
  const args = ["install", "--debug", "--locked", "--git", repository, "--root", join(scratch, "cargo")];
  run("cargo", args, { cwd: scratch, env: sharedBuilds });
  assert.equal(Buffer.from(expectedHex(), "hex").toString("latin1", 0, 4), "DXBC");
});

test("a Rust program written against the first release still works", () => {
  const project = join(scratch, "released");
  cpSync(join(root, "tests/packages/released"), join(project, "src"), { recursive: true });
  cpSync(join(root, "Cargo.lock"), join(project, "Cargo.lock"));
  const dependency = `dixel = { git = ${JSON.stringify(repository)} }`;
  writeFileSync(
    join(project, "Cargo.toml"),
    `[package]\nname = "released"\nedition = "2024"\n\n[dependencies]\n${dependency}\n`,
  );
  run("cargo", ["run"], { cwd: project, env: sharedBuilds });
});

test("the npm tarball works in Node, in a bundler and as a playground", async () => {
  mkdirSync(join(scratch, "packed"));
  const name = output("npm", ["pack", "--silent", "--pack-destination", join(scratch, "packed")])
    .trim()
    .split("\n")
    .pop();
  await checkNpmInstall("from-tarball", join(scratch, "packed", name), process.env);
});

test("npm install from git builds the same package", async () => {
  await checkNpmInstall("from-git", `git+${repository}`, { ...sharedBuilds, DIXEL_WASM: "dev" });
});
