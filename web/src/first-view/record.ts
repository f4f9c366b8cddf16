/** Runs at build time, in Node: what the workers answer about the first example. */

import { containerCalls } from "../container/calls";
import { firstExample } from "../examples/first";
import { compilerCalls } from "../worker/compiler-calls";
import "../worker/load-in-node";

export function recordFirstView() {
  const { fileName, source, flags, pass } = firstExample;
  const hlsl = { files: [{ name: fileName, text: source }], flags };
  const request = { hlsl, language: "hlsl" as const, options: {} };
  const { summary, container } = compilerCalls.trace(1, request);
  if (!container) throw new Error(`${fileName} does not compile`);

  const after = summary.stages.findIndex(({ id }) => id === pass);
  const stages = { before: after - 1, after };
  const diff = compilerCalls.diff(1, stages);

  const opened = containerCalls.openContainer(1, container);
  const start = containerCalls.startOf(1);
  const expanded = start.slice(0, -1).map(({ id }) => id);
  return {
    request,
    about: compilerCalls.about(),
    summary,
    stages,
    diff: { ...diff, changes: [...diff.changes] },
    rows: compilerCalls.rows(1, stages, [{ start: 0, end: diff.rowCount }]),
    opened: { ...opened, bytes: [...container] },
    start,
    expanded,
    outline: containerCalls.outlineRows(1, expanded, 0, Infinity).fields,
    owners: [...containerCalls.byteOwners(1, 0, container.length)],
  };
}

export type FirstView = ReturnType<typeof recordFirstView>;
