import firstExample from "../../examples/vector-math.ll?raw";
import { sourceTarget } from "../state/follow";
import { showPane } from "../state/layout";
import { openSession } from "../state/session";
import { type Example, lineWith, readExample, sessionOfExample } from "./example";

export function openExample(example: Example, fragment = `#example=${example.id}`): void {
  openSession(sessionOfExample(example), { fragment });
  showPane("diff");
  sourceTarget.value = { line: lineWith(example.source, "; HLSL:") ?? 1, how: "top" };
}

/** The one example that is part of the first load. */
export function openDefaultExample(): void {
  openExample(readExample("vector-math.ll", firstExample), "");
}
