// `node tests/lit/beside-filecheck.js PROGRAM FILECHECK FOLDER`: `dixel lit` and LLVM's FileCheck must fail the same
// lines, on the output of each RUN line of the tests in the folder, and on that output with faults put in.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [program, fileCheck, folder] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "dixel-"));

/** @type {(command: string, args: string[], input?: string) => {status: number | null, stdout: string, stderr: string}} */
const run = (command, args, input) =>
  spawnSync(command, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });

/** @type {((lines: string[], at: number) => string[])[]} */
const faults = [
  (lines) => lines,
  (lines, at) => lines.toSpliced(at, 1),
  (lines, at) => lines.toSpliced(at, 0, lines[at]),
  (lines, at) => lines.toSpliced(at, 2, ...lines.slice(at, at + 2).reverse()),
  (lines, at) => lines.with(at, lines[at].replace(/\d/, "7$&")),
];

/**
 * The report on each RUN line that ends in `FileCheck %s`, as the tool's flags and what it is given.
 * @param {string} path
 */
function checkedOutputs(path) {
  const reports = run(program, ["lit", "--show-output", path]).stdout.split(/^\S+:\d+: \w+: RUN: /m);
  return reports.flatMap((report) => {
    const flags = /^.*\| *FileCheck ([^|\n]*%s(?: [^|\n]*)?)\n/.exec(report)?.[1].replace("%s", "");
    const lines = Array.from(report.matchAll(/^ *\d+ \| (.*)$/gm), ([, line]) => line);
    return flags === undefined || lines.length === 0 ? [] : [{ flags, lines }];
  });
}

const verdict = (/** @type {boolean} */ holds, /** @type {Iterable<string[]>} */ found, shift = 0) =>
  holds ? "holds" : `fails at ${[...new Set(Array.from(found, ([, line]) => +line - shift))].sort().join()}`;

let [same, failing, different] = [0, 0, 0];
for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
  if (!name.endsWith(".ll")) continue;
  const path = join(folder, name);
  const checks = readFileSync(path, "utf8").replaceAll(/^;--- /gm, "; ");
  writeFileSync(join(scratch, "checks"), checks);
  for (const { flags, lines } of checkedOutputs(path)) {
    for (const [index, fault] of faults.entries()) {
      const output = fault(lines, Math.floor((lines.length * index) / (faults.length + 1))).join("\n") + "\n";
      const real = run(
        "sh",
        ["-c", `"$0" "$1" --dump-input=never ${flags}`, fileCheck, join(scratch, "checks")],
        output,
      );
      const head = `RUN: split-file %s %t && FileCheck %t/checks --input-file %t/output ${flags}\nEND.\n;--- checks\n`;
      const own = run(program, ["lit", "-"], `${head}${checks}\n;--- output\n${output}`);
      const theirs = verdict(real.status === 0, real.stderr.matchAll(/checks:(\d+):\d+: error/g));
      const ours = verdict(
        own.status === 0,
        own.stdout.matchAll(/^\S+:(\d+): FAILS: (?!RUN: |--implicit)/gm),
        3,
      );
      if (ours !== theirs) {
        different++;
        console.log(`DIFFERENT ${name} ${flags}, fault ${index}: ours ${ours}, FileCheck's ${theirs}`);
      } else same++;
      if (real.status !== 0) failing++;
    }
  }
}
rmSync(scratch, { recursive: true });
console.log(`${same} the same, ${different} different; FileCheck fails ${failing} of them`);
process.exit(same > 0 && different === 0 ? 0 : 1);
