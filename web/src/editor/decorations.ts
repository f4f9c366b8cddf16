/** What the editor draws over the text: colours, followed lines and problems. */

import { type Diagnostic as LintDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type Range, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import { h, render } from "preact";
import type { Diagnostic, Following } from "../api";
import { longestColouredLine, tokenize } from "../ir/tokenize";

import { Inline } from "../ui/Markdown";

const mostProblems = 200;

function colour({ viewportLineBlocks, state }: EditorView): DecorationSet {
  const ranges = viewportLineBlocks.flatMap((line) =>
    tokenize(state.sliceDoc(line.from, Math.min(line.to, line.from + longestColouredLine))).map(
      ({ kind, from, to }) =>
        Decoration.mark({ class: `ir-${kind}` }).range(line.from + from, line.from + to),
    ),
  );
  return Decoration.set(ranges);
}

export const irColours = ViewPlugin.define(
  (view) => ({
    decorations: colour(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = colour(update.view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

/** Decorations that are replaced as a whole, and move with edits in between. */
function layer() {
  const replace = StateEffect.define<Range<Decoration>[]>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, { effects, changes }) {
      const effect = effects.find((candidate) => candidate.is(replace));
      return effect ? Decoration.set(effect.value, true) : decorations.map(changes);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { replace, field };
}

const followedLayer = layer();
const errorLayer = layer();

export const decorations = [followedLayer.field, errorLayer.field];

/** The offset of a 1-based line and column, kept inside the text. */
export function offsetOf(doc: Text, line: number, column = 1): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(to, from + Math.max(0, column - 1));
}

export function showFollowed(view: EditorView, value?: Following): void {
  const marked = (name: string, lines: number[] = []) =>
    lines.map((line) => Decoration.line({ class: name }).range(offsetOf(view.state.doc, line)));
  const ranges = [...marked("followed", value?.source), ...marked("followed-use", value?.sourceUses)];
  view.dispatch({ effects: followedLayer.replace.of(ranges) });
}

/** A message as an element, with what it has in backticks as code. */
export function inlineNode(text: string): HTMLElement {
  const node = document.createElement("span");
  render(h(Inline, { text }), node);
  return node;
}

class ErrorMessage extends WidgetType {
  constructor(readonly message: string) {
    super();
  }

  override eq(other: ErrorMessage) {
    return other.message === this.message;
  }

  toDOM() {
    const box = Object.assign(document.createElement("div"), { className: "problem" });
    box.append(inlineNode(this.message));
    return box;
  }
}

/** Underlines each problem, and spells the first error out under its line. */
export function showProblems(view: EditorView, diagnostics: readonly Diagnostic[]): void {
  const { doc } = view.state;
  const marks = diagnostics
    .slice(0, mostProblems)
    .flatMap(({ severity, message, location }): LintDiagnostic[] => {
      if (!location) return [];
      const from = offsetOf(doc, location.line, location.column);
      return [
        {
          severity,
          message,
          renderMessage: () => inlineNode(message),
          from,
          to: Math.max(from, offsetOf(doc, location.endLine, location.endColumn)),
        },
      ];
    });
  const messages = marks
    .filter(({ severity }) => severity === "error")
    .slice(0, 1)
    .map(({ message, from }) =>
      Decoration.widget({ widget: new ErrorMessage(message), block: true, side: 1 }).range(
        doc.lineAt(from).to,
      ),
    );
  view.dispatch(setDiagnostics(view.state, marks), { effects: errorLayer.replace.of(messages) });
}
