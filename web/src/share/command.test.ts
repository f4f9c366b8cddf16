import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import type { Options, PipelineStep } from "../api";
import { slotsOf } from "../passes/pipeline";
import { dixel } from "../worker/in-node";
import { command, dxcCommand, fileStem, quote } from "./command";

const stepsOf = (...spellings: string[]) =>
  spellings.map((spelling): PipelineStep => {
    const name = spelling.replace(/<.*/, "");
    return { name, spelling, ours: name.startsWith("dixel-") };
  });

const usual = stepsOf("globaldce", "dixel-inline", "scalarizer<load-store>", "dse");
const commandOf = (tool: "llvm" | "dixel", options: Options, passCount?: number) =>
  command({
    tool,
    name: "a",
    options,
    triple: "dxil",
    usual,
    running: options.passes === undefined ? usual : stepsOf(...options.passes.split(",")),
    passCount,
  });

test("a shell reads a quoted word back unchanged", () => {
  for (const word of ["plain", "-passes=a<b>,c(d)", "it's $HOME `x` *", "", "-x=a\nb"]) {
    expect(execFileSync("sh", ["-c", `printf %s ${quote(word)}`]).toString()).toBe(word);
  }
});

test.each([
  [`-D 'A=$(echo x)' -D "B=it's" -I "a b\\c"`, ["-D", "A=$(echo x)", "-D", "B=it's", "-I", "a b\\c"]],
  [`-DA; echo x '`, [`-DA; echo x '`]],
  [`-D "$(echo x)`, [`-D "$(echo x)`]],
])("the flags %s stay text in a command", (line, words) => {
  const { flags } = dixel.editFlags(line);
  const command = dxcCommand({ tool: "dxc", file: "a.hlsl", flags, options: {} });
  const read = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" });
  expect(read.trimEnd().split("\n")).toEqual(["dxc", ...words, "a.hlsl", "-Fo", "a.dxo"]);
});

test("a name cannot become a flag or a path", () => {
  expect(fileStem("--o ../x y")).toBe("o-..-x-y");
  expect(fileStem("..")).toBe("shader");
});

test("the default pipeline is an llc command", () => {
  expect(commandOf("llvm", { sign: true })).toBe("llc -mtriple=dxil --filetype=obj a.ll -o a.dxo");
  expect(commandOf("dixel", { sign: true, validatorVersion: "1.7" })).toBe(
    "dixel llc -mtriple=dxil --validator-version=1.7 --sign --filetype=obj a.ll -o a.dxo",
  );
});

test("LLVM's commands name only LLVM's passes", () => {
  expect(commandOf("llvm", {}, 2)).toBe("llc -mtriple=dxil -stop-after=globaldce a.ll -o -");
  expect(commandOf("llvm", { startAfter: "dixel-inline" })).toContain("-start-after=globaldce");
  expect(commandOf("llvm", { passes: "dixel-inline,scalarizer<load-store>,dse" })).toBe(
    "opt -S -passes='module(scalarizer<load-store>,dse)' -mtriple=dxil a.ll",
  );
});

test("a pass that is switched off keeps its place in the list", () => {
  const slots = slotsOf(stepsOf("dse", "globaldce"), usual);
  expect(slots.map(({ spelling, enabled }) => (enabled ? spelling : `(${spelling})`)).join(" ")).toBe(
    "dse globaldce (dixel-inline) (scalarizer<load-store>)",
  );
});

test("of a pass that runs twice, the run that is switched off shows as off", () => {
  const enabled = (running: string[]) =>
    slotsOf(stepsOf(...running), stepsOf("a", "b", "a")).map(({ enabled }) => enabled);
  expect([enabled(["b", "a"]), enabled(["a", "b"])]).toEqual([
    [false, true, true],
    [true, true, false],
  ]);
});
