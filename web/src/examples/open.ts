import type { Session } from "../share/session";
import { sourceTarget } from "../state/follow";
import { showPane } from "../state/layout";
import { openSession } from "../state/session";
import { type Example, lineWith, sessionOfExample } from "./example";
import { firstExample } from "./first";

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

export function openDefaultExample(): void {
  openExample(firstExample, "");
}
