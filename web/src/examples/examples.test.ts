import { describe, expect, test } from "vitest";
import { linesOfStep } from "../lessons/lesson";
import { lessons } from "../lessons/lessons";
import { dixel, traceOf } from "../worker/in-node";
import { exampleById, exampleGroups, examples } from "./all";
import { lineWith } from "./example";

/** Passes that report errors and never change the IR. */
const checks = ["dxil-post-optimization-validation", "dixel-check-legality"];

describe("examples", () => {
  test.each(examples)(
    "$id compiles cleanly, and opens at a pass that changes it",
    ({ source, pass, group, title, about }) => {
      const trace = traceOf(source);
      const { stages, diagnostics, imported } = trace.summary();
      expect(diagnostics).toEqual([]);
      expect(imported || trace.container() !== undefined).toBe(true);
      expect(stages.find(({ name }) => name === pass)?.changed).toBe(true);
      expect(source).toContain("; HLSL:\n");
      expect(exampleGroups).toContain(group);
      expect(title && about).not.toBe("");
    },
  );

  test("every pass that can change IR does so in one of them", () => {
    const stages = examples.flatMap(({ source }) => traceOf(source).summary().stages);
    const idle = dixel
      .listPasses()
      .filter(
        ({ name, inPipeline }) => inPipeline && !stages.some((stage) => stage.name === name && stage.changed),
      );
    expect(idle.map(({ name }) => name)).toEqual(checks);
  });
});

describe.each(lessons)("the lesson $id", ({ example, steps }) => {
  const { source } = exampleById(example);

  test.each(steps)("step %$ points at real lines", (step) => {
    const trace = traceOf(source);
    const index = trace.summary().stages.findIndex(({ name }) => name === step.pass);
    expect(index).toBeGreaterThanOrEqual(0);
    expect(linesOfStep(step, trace.text(step.side === "before" ? index - 1 : index) ?? "")).toBeDefined();
    if (step.follow)
      expect(trace.follow({ line: lineWith(source, step.follow) ?? 0, column: 1 })).toBeDefined();
  });
});
