import firstExample from "../../examples/sphere.hlsl?raw";
import type { Session } from "../share/session";
import { sourceTarget } from "../state/follow";
import { showPane } from "../state/layout";
import { openSession } from "../state/session";
import { type Example, lineWith, readExample, sessionOfExample } from "./example";

export function openExample(
  example: Example,
  fragment = `#example=${example.id}`,
  extras: Partial<Session> = {},
): void {
  openSession({ ...sessionOfExample(example), ...extras }, { fragment });
  showPane("diff");
  const line = lineWith(example.source, "; HLSL:");
  if (line) sourceTarget.value = { line, how: "top" };
}

/** The one example that is part of the first load. */
export function openDefaultExample(): void {
  openExample(readExample("sphere.hlsl", firstExample), "");
}
