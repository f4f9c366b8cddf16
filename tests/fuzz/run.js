// Runs libFuzzer on one target, starting from the repository's own examples. Needs a C++ compiler.
//
//   node tests/fuzz/run.js ir|preprocessor|hlsl|container|link|pipeline [SECONDS] [libFuzzer's flags]
//
// The corpus and any findings stay in target/fuzz/. With cargo-fuzz, pass `--fuzz-dir tests/fuzz/.package -s none`.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { cargoTarget, output, root, run } from "../../scripts/run.js";

const COVERAGE = [
  "--cfg=fuzzing",
  "-Cpasses=sancov-module",
  "-Cllvm-args=-sanitizer-coverage-level=4",
  "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
  "-Cllvm-args=-sanitizer-coverage-pc-table",
  "-Cllvm-args=-sanitizer-coverage-trace-compares",
];
const LIMITS = ["-timeout=20", "-rss_limit_mb=1024", "-max_len=16384"];

/**
 * The files with an extension below some folders of the repository.
 * @param {string} extension
 * @param {string[]} folders
 */
function files(extension, ...folders) {
  return folders.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(extension))
      .map((name) => join(root, folder, name)),
  );
}

/**
 * Makes seeds with `dixel`. An example that it refuses gives none.
 * @param {string[][]} commands
 * @returns {(example: string, seed: string) => void}
 */
function madeBy(...commands) {
  run("cargo", ["build"]);
  const dixel = join(cargoTarget(), "debug/dixel");
  return (example, seed) => {
    commands.forEach((command, index) => spawnSync(dixel, [...command, example, "-o", `${seed}-${index}`]));
  };
}

const shaders = () => files(".ll", "tests", "web/examples");
const hlsl = () => files(".hlsl", "core/hlsl/tests", "tests", "web/examples");

/** @type {Record<string, () => [string[], (example: string, seed: string) => void]>} */
const SEEDS = {
  ir: () => [shaders(), copyFileSync],
  preprocessor: () => [hlsl(), copyFileSync],
  hlsl: () => [hlsl(), copyFileSync],
  container: () => [shaders(), madeBy(["llc", "--filetype=obj"])],
  link: () => [files(".ll", "web/examples"), madeBy(["link", "--lines=1-2"], ["link", "--repro", "--sign"])],
  pipeline: () => [files(".yaml", "tests/fuzz/seeds"), copyFileSync],
};

const [target = "", seconds = "600", ...flags] = process.argv.slice(2);
const seeds = SEEDS[target];
if (!seeds) {
  console.error(
    `usage: node tests/fuzz/run.js ${Object.keys(SEEDS).join("|")} [SECONDS] [libFuzzer's flags]`,
  );
  process.exit(1);
}

const work = join(cargoTarget(), "fuzz");
const corpus = join(work, "corpus", target);
mkdirSync(corpus, { recursive: true });
const [examples, plant] = seeds();
examples.forEach((example, index) => plant(example, join(corpus, `seed-${index}`)));

// Naming the target keeps the flags away from build scripts, which have no libFuzzer to link with.
const host = output("rustc", ["--print=host-tuple"]).trim();
const build = ["--manifest-path=tests/fuzz/.package/Cargo.toml", `--target-dir=${work}`, `--target=${host}`];
run("cargo", ["build", "--release", `--bin=${target}`, ...build], {
  env: { ...process.env, RUSTFLAGS: COVERAGE.join(" ") },
});
const findings = `-artifact_prefix=${join(work, target)}-`;
run(join(work, host, "release", target), [
  corpus,
  `-max_total_time=${seconds}`,
  findings,
  ...LIMITS,
  ...flags,
]);
