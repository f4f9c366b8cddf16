import firstExample from "../../examples/vector-math.ll?raw";
import { sourceTarget } from "../state/follow";
import { showPane } from "../state/layout";
import { newOrigin, openSession } from "../state/session";
import { type Example, lineWith, readExample } from "./example";

export function openExample({ id, source, pass }: Example, fragment = `#example=${id}`): void {
  openSession({ source, name: id, view: { pass } }, newOrigin(fragment));
  showPane("diff");
  sourceTarget.value = { line: lineWith(source, "; HLSL:") ?? 1, how: "top" };
}

/** The one example that is part of the first load. */
export function openDefaultExample(): void {
  openExample(readExample("vector-math.ll", firstExample), "");
}
