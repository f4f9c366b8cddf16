import { expect, test } from "vitest";
import { report } from "./report";

test("a report fits in an issue on GitHub, whatever it is about", () => {
  const long = "x".repeat(100_000);
  const line = { number: 1, text: long, marks: [] };
  for (const text of [long, long.slice(0, 21_000)]) {
    const made = report({
      name: long,
      version: "1",
      note: long,
      link: text.slice(8000),
      facts: [["Pipeline", long]],
      diagnostics: [{ severity: "error", message: long }],
      diff: { title: long, rows: [{ kind: "changed", before: line, after: line }], isCut: false },
      command: long,
      files: [{ name: "a", text }],
      language: "ir",
    });
    expect(made.length).toBeLessThan(65_536);
  }
});
