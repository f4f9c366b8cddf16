// `npm run bench -- [OPTION...] [SECTION...]`. docs/performance.md gives the options and the method.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { cargoTarget, isInstalled, output, root, run } from "../../scripts/run.js";
import { findChromium, launchChromium } from "../browser/browsers.js";
import { HLSL_SHAPES } from "./hlsl-shapes.js";
import {
  bigShader,
  hasReference,
  hlslInput,
  hlslRepro,
  hlslShaders,
  llvmOpt,
  realShaders,
  tools,
} from "./inputs.js";
import { median, openCompiler, serve, timeProgram } from "./measure.js";
import { measurePicture } from "./picture.js";
import { REDUCED_PATTERN, REDUCED_SHAPES, SHAPES } from "./shapes.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "3" },
    dixel: { type: "string" },
    llc: { type: "string" },
    pkg: { type: "string", default: "wasm/pkg" },
    units: { type: "string", default: "2000,20000" },
    "no-build": { type: "boolean" },
  },
});
const scratch = mkdtempSync(join(tmpdir(), "dixel-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
const [input, result] = [join(scratch, "in.ll"), join(scratch, "out")];
const dixel = flags.dixel ? resolve(flags.dixel) : join(cargoTarget(), "release/dixel");
const ours = (file) => [dixel, "llc", "--filetype=obj", "--time-passes", file, "-o", result];
const oursOnHlsl = (file, flags) => [dixel, "dxc", ...flags, "-time-passes", file, "-Fo", result];
const reducing = (file) => [dixel, "reduce", `--pattern=${REDUCED_PATTERN}`, file, "-o", result];
const baseline = (file) =>
  flags.llc
    ? [flags.llc, "--filetype=obj", file, "-o", result]
    : [llvmOpt(), "-passes=function(scalarizer<load-store>)", file, "-o", result];

function figure(value) {
  const digits = value < 1 ? 2 : value < 100 ? 1 : 0;
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

const count = (value) => Number(value).toLocaleString("en");

/** A figure, in bold if it is over its aim. */
const against = (aim, value) => (value > aim ? `**${figure(value)}**` : value);

function table(title, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const cell = (value) => (typeof value === "number" ? figure(value) : value);
  const names = Object.keys(rows[0]);
  const body = rows.map((row) => line(Object.values(row).map(cell)));
  console.log([`\n## ${title}\n`, line(names), line(names.map(() => "---")), ...body].join("\n"));
}

/** Runs each measurement in turn, round after round, so that all see the same machine. */
async function alternate(measurements) {
  const rounds = [];
  for (let round = 0; round < Number(flags.rounds); round++) {
    const results = {};
    for (const [name, measure] of Object.entries(measurements)) results[name] = await measure();
    rounds.push(results);
  }
  return (pick) => median(rounds.map(pick));
}

function succeeding(command) {
  const timing = timeProgram(command);
  if (!timing.ok) throw new Error(`${command.join(" ")} failed:\n${timing.log}`);
  return timing;
}

async function withCompiler(work) {
  const [browser, site] = [await launchChromium(), await serve(resolve(root, flags.pkg))];
  try {
    await work(await openCompiler(browser, site.url));
  } finally {
    await browser.close();
    site.close();
  }
}

const passTimes = (log) =>
  Array.from(log.matchAll(/^ *([\d.]+) ms {2}(\S+)$/gm), ([, ms, pass]) => [pass, Number(ms)]);

async function shapes(compiler) {
  const [rows, passes] = [[], {}];
  for (const shape of ["math", "arrays", "branches", "resources"]) {
    for (const units of flags.units.split(",")) {
      const source = bigShader(shape, units);
      writeFileSync(input, source);
      await compiler.load(source);
      const middle = await alternate({
        llvm: () => succeeding(baseline(input)),
        native: () => succeeding(ours(input)),
        wasm: compiler.time,
      });
      rows.push({
        Input: `\`${shape}\``,
        Units: count(units),
        "LLVM, ms": middle(({ llvm }) => llvm.ms),
        Native: against(
          0.33,
          middle(({ native, llvm }) => native.ms / llvm.ms),
        ),
        WebAssembly: against(
          0.75,
          middle(({ wasm, llvm }) => wasm / llvm.ms),
        ),
        "LLVM, MB": middle(({ llvm }) => llvm.mb),
        "Native, MB": middle(({ native }) => native.mb),
      });
    }
    for (const [step, ms] of passTimes(succeeding(ours(input)).log)) {
      const row = (passes[step] ??= { Step: `\`${step}\`` });
      row[`\`${shape}\``] = ms;
    }
  }
  table("Large shaders", rows);
  const isSlow = (row) => Object.values(row).some((ms) => ms >= 50);
  table("Milliseconds in each step at the largest size, if 50 or more", Object.values(passes).filter(isSlow));
}

function real() {
  const pairs = realShaders(/^clang21\.ll$/).map((file) => [
    timeProgram(baseline(file)),
    timeProgram(ours(file)),
  ]);
  const compiled = pairs.filter((pair) => pair.every(({ ok }) => ok));
  const middle = (pick) => median(compiled.map(pick));
  table("Real shaders, a process each, medians", [
    {
      Shaders: count(compiled.length),
      "LLVM, ms": middle(([llvm]) => llvm.ms),
      Native: against(
        0.33,
        middle(([llvm, native]) => native.ms / llvm.ms),
      ),
      "LLVM, MB": middle(([llvm]) => llvm.mb),
      "Native, MB": middle(([, native]) => native.mb),
    },
  ]);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const stepsMs = ({ log }) => sum(passTimes(log).map(([, ms]) => ms));

async function hlsl(compiler) {
  const times = JSON.parse(output("python3", [join(root, "tests/bench/beside_dxc.py"), tools, dixel]));
  const [rows, steps] = [[], new Map()];
  for (const shader of hlslShaders().filter(({ name }) => times[name])) {
    await compiler.load(hlslInput(dixel, shader));
    const middle = await alternate({ wasm: compiler.time });
    rows.push({ ...times[shader.name], wasm: middle(({ wasm }) => wasm) });
    for (const [step, ms] of passTimes(succeeding(oursOnHlsl(shader.file, shader.flags)).log))
      steps.set(step, (steps.get(step) ?? 0) + ms);
  }
  const figures = ([compiler, key]) => ({
    Compiler: compiler,
    "ms in all": sum(rows.map((row) => row[key])),
    "Median, ms": median(rows.map((row) => row[key])),
    "Times DXC's speed": sum(rows.map((row) => row.dxc)) / sum(rows.map((row) => row[key])),
    "Shaders slower than DXC": String(rows.filter((row) => row[key] > row.dxc).length),
  });
  const compilers = { "DXC, native": "dxc", "Dixel, native": "native", "Dixel, in Chromium": "wasm" };
  table(
    `Real HLSL, ${rows.length} of ${Object.keys(times).length} shaders`,
    Object.entries(compilers).map(figures),
  );
  const total = sum([...steps.values()]);
  const shares = Array.from(steps, ([step, ms]) => ({ Step: `\`${step}\``, ms, "%": (100 * ms) / total }));
  table(
    "Each phase and pass, over all of them and all its runs",
    shares.toSorted((a, b) => b.ms - a.ms),
  );
}

async function growth(title, shapes, command, ms) {
  const rows = [];
  for (const [shape, [size, make]] of Object.entries(shapes)) {
    const [tenth, whole] = [join(scratch, "tenth"), join(scratch, "whole")];
    writeFileSync(tenth, make(size / 10));
    writeFileSync(whole, make(size));
    const middle = await alternate({
      small: () => succeeding(command(tenth)),
      large: () => succeeding(command(whole)),
    });
    rows.push({
      Shape: shape,
      Size: count(size),
      ms: middle(({ large }) => ms(large)),
      "Time grows": against(
        12,
        middle(({ small, large }) => ms(large) / ms(small)),
      ),
      "Memory grows": against(
        12,
        middle(({ small, large }) => large.mb / small.mb),
      ),
    });
  }
  table(`${title}: growth from a tenth of the size`, rows);
}

async function memory(compiler) {
  await compiler.load(bigShader("math", 20));
  const row = {
    "module kB, gzipped":
      gzipSync(readFileSync(resolve(root, flags.pkg, "dixel_bg.wasm")), { level: 9 }).length / 1000,
  };
  for (const edits of [500, 1000, 1500, 2000]) row[`MB after ${edits}`] = await compiler.memoryAfter(500);
  table("One instance, many compiles", [row]);
}

async function page() {
  const { measurePage } = await import("./page.js");
  const site = await serve(join(root, "dist/web"));
  const figures = await measurePage(site.url, {
    typical: bigShader("math", 200),
    huge: bigShader("math", 20_000),
  });
  site.close();
  const { firstView, firstEdit, webAssembly } = figures.bytes;
  const inOneFile = gzipSync(readFileSync(resolve(root, flags.pkg, "dixel_whole.wasm")), { level: 9 }).length;
  const rows = [
    ["kB gzipped before the first example is on screen", firstView / 1000],
    ["kB gzipped until an edit of HLSL compiles", firstEdit / 1000],
    ["kB gzipped of WebAssembly, in all", webAssembly / 1000],
    ["kB gzipped of the same module in one file", inOneFile / 1000],
    ["ms from an edit to its diff and hex, 200 units", figures.editMs],
    ["ms of the longest task, 20,000 units (0 if none is over 50)", figures.longestTaskMs],
  ];
  table(
    "The page",
    rows.map(([measure, figure]) => ({ measure, figure })),
  );
}

async function pageHlsl() {
  const { measureEdits } = await import("./page.js");
  const samples = hlslShaders().filter(({ name }) => name.includes("samples/"));
  const repros = samples.map((shader) => hlslRepro(dixel, shader));
  const site = await serve(join(root, "dist/web"));
  const times = (await measureEdits(site.url, repros)).sort((a, b) => a - b);
  site.close();
  table("From an edit of an HLSL sample to its diff and hex", [
    {
      samples: `${times.length} of ${samples.length}`,
      "median ms": median(times),
      "ms for nine in ten": times[Math.ceil(0.9 * times.length) - 1],
      "longest ms": times.at(-1),
    },
  ]);
}

async function picture() {
  const [browser, site] = [await launchChromium(), await serve(resolve(root, flags.pkg))];
  const { times, instructions } = await measurePicture(browser, site.url, Number(flags.rounds));
  await browser.close();
  site.close();
  table("Compiling and drawing a picture of 256 x 256", [
    { instructions: String(instructions), "first ms": times[0], "median ms": median(times) },
  ]);
}

/** What a section may need, and whether it is here. */
const has = {
  "../shared": hasReference,
  Chromium: findChromium() !== undefined,
  "GNU time": isInstalled("time"),
};
const NATIVE = ["GNU time"];
const BESIDE_OTHERS = ["GNU time", "../shared", "Chromium"];

/** Each section's needs, and its work. */
const sections = {
  hlsl: [BESIDE_OTHERS, () => withCompiler(hlsl)],
  shapes: [BESIDE_OTHERS, () => withCompiler(shapes)],
  real: [["GNU time", "../shared"], real],
  // Starting the process would hide the growth of inputs this small.
  "hlsl-growth": [
    NATIVE,
    () => growth("HLSL", HLSL_SHAPES, (file) => oursOnHlsl(file, ["-T", "cs_6_0"]), stepsMs),
  ],
  growth: [NATIVE, () => growth("IR", SHAPES, ours, stepsMs)],
  reduce: [NATIVE, () => growth("Reducing", REDUCED_SHAPES, reducing, ({ ms }) => ms)],
  memory: [["../shared", "Chromium"], () => withCompiler(memory)],
  page: [["../shared", "Chromium"], page],
  "page-hlsl": [["../shared", "Chromium"], pageHlsl],
  picture: [["Chromium"], picture],
};
const chosen = positionals.length ? positionals : Object.keys(sections);
const unknown = chosen.find((name) => !Object.hasOwn(sections, name));
if (unknown) {
  console.error(`no section '${unknown}'; there are: ${Object.keys(sections).join(", ")}`);
  process.exit(1);
}
const missing = (name) => sections[name][0].filter((need) => !has[need]);
const runnable = chosen.filter((name) => missing(name).length === 0);
if (!flags["no-build"]) {
  if (runnable.length > 0 && !flags.dixel) run("cargo", ["build", "--locked", "--release"]);
  if (runnable.some((name) => sections[name][0].includes("Chromium")))
    run(process.execPath, ["scripts/build.js"]);
}
for (const name of runnable) await sections[name][1]();
for (const name of chosen.filter((name) => !runnable.includes(name)))
  console.log(`\nSkipped ${name}, which needs ${missing(name).join(" and ")}.`);
