import { describe, expect, test } from "vitest";
import { tokenize } from "../ir/tokenize";
import { linesOfStep } from "../lessons/lesson";
import { lessons } from "../lessons/lessons";
import { dixel, traceOf } from "../worker/in-node";
import { exampleById, exampleGroups, examples } from "./all";
import { type Example, spotWith } from "./example";

/** Passes that have work only where they report a problem, and no example has one. */
const checks = ["dxil-post-optimization-validation", "dixel-clamp-indices", "dixel-check-legality"];

const compile = ({ fileName, source, flags }: Example) =>
  traceOf(fileName.endsWith(".hlsl") ? { files: [{ name: fileName, text: source }], flags } : source);

describe("examples", () => {
  test.each(examples)("$id compiles cleanly, and opens at a pass that changes it", (example) => {
    const { fileName, source, pass, group, title, about } = example;
    const trace = compile(example);
    const { stages, diagnostics, imported } = trace.summary();
    expect(diagnostics).toEqual([]);
    expect(imported || trace.container() !== undefined).toBe(true);
    expect(pass === "output" || stages.find(({ id }) => id === pass)?.changed).toBe(true);
    expect(fileName.endsWith(".hlsl") || source.includes("; HLSL:\n")).toBe(true);
    expect(exampleGroups).toContain(group);
    expect(title && about).not.toBe("");
  });

  test("hovering explains every opcode, type, flag and other word that their stages print", () => {
    const explained = new Map<string, string | undefined>();
    for (const trace of examples.map(compile)) {
      for (const [stage, { language, changed }] of trace.summary().stages.entries()) {
        if (!["ir", "log"].includes(language) || (stage > 0 && !changed)) continue;
        for (const [index, text] of (trace.text(stage) ?? "").split("\n").entries()) {
          for (const { kind, from, to } of tokenize(text)) {
            const word = text.slice(from, to);
            const isWord = /^([a-z]|%dx\.types\.)/i.test(word) && kind !== "label" && kind !== "string";
            if (!isWord || explained.get(word)) continue;
            const help = trace.hover({ stage, line: index + 1, column: from + 1 });
            const isAboutWord = help?.title === word || help?.note?.includes(`\`${word}\`: `);
            explained.set(word, isAboutWord ? help?.note : undefined);
          }
        }
      }
    }
    expect([...explained].filter(([, note]) => !note?.endsWith("."))).toEqual([]);
    expect(explained.size).toBeGreaterThan(80);
  });

  test("every pass that can change IR does so in one of them", () => {
    const stages = examples.flatMap((example) => compile(example).summary().stages);
    const idle = dixel
      .listPasses()
      .filter(
        ({ name, inPipeline }) => inPipeline && !stages.some((stage) => stage.name === name && stage.changed),
      );
    expect(idle.map(({ name }) => name)).toEqual(checks);
  });
});

describe.each(lessons)("the lesson $id", ({ example, steps }) => {
  const shader = exampleById(example ?? "");

  test.each(steps)("step %$ points at real lines", (step) => {
    const trace = compile(shader);
    const { stages } = trace.summary();
    const index = step.pass === "output" ? stages.length - 1 : stages.findIndex(({ id }) => id === step.pass);
    expect(index).toBeGreaterThanOrEqual(0);
    expect(linesOfStep(step, trace.text(step.side === "before" ? index - 1 : index) ?? "")).toBeDefined();
    if (step.follow) expect(trace.follow(spotWith(shader.source, step.follow)!)).toBeDefined();
  });
});
