/** FileCheck's verdict beside each line of a lit test. */

import type { Extension } from "@codemirror/state";
import { EditorView, gutter, GutterMarker } from "@codemirror/view";
import { computed } from "@preact/signals";
import { sentence } from "../ui/format";
import { areStale, outcome, outcomes, type Verdict, verdictLooks } from "./outcomes";
import { litTest } from "./state";

class Mark extends GutterMarker {
  constructor(
    readonly verdict: Verdict,
    readonly message?: string,
  ) {
    super();
  }

  toDOM() {
    const { word, sign } = verdictLooks[this.verdict];
    const title = sentence(this.message ? `${word}: ${this.message}` : word);
    return Object.assign(document.createElement("div"), {
      className: `verdict ${this.verdict}`,
      textContent: sign,
      title,
    });
  }
}

const theme = EditorView.theme({
  ".cm-verdicts": { width: "2.5ch", textAlign: "center", fontWeight: "700" },
  ".verdict.holds": { color: "var(--success)" },
  ".verdict.fails": { borderRadius: "3px", background: "var(--danger-mark)", color: "var(--danger)" },
  ".verdict.unsupported": { color: "var(--warning)" },
});

/** A RUN line with several pipelines shows the first that does not hold. */
const marks = computed(() => {
  const byLine = new Map<number | undefined, Mark>();
  if (areStale.value) return byLine;
  const runs = (litTest.value?.runs ?? []).map(({ line }, index) => ({ line, ...outcomes.value?.[index] }));
  for (const { line, verdict, message } of [...runs, ...(outcome.value?.checks ?? [])]) {
    if (verdict && (byLine.get(line)?.verdict ?? "holds") === "holds")
      byLine.set(line, new Mark(verdict, message));
  }
  return byLine;
});

export const verdictGutter = computed((): Extension => {
  if (!litTest.value) return [];
  const byLine = marks.value;
  return [
    theme,
    gutter({
      class: "cm-verdicts",
      lineMarker: ({ state }, { from }) => byLine.get(state.doc.lineAt(from).number) ?? null,
    }),
  ];
});
