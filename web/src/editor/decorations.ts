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
import type { Diagnostic, Following, Location, Remark, SourceRange } from "../api";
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
const noteLayer = layer();

export const decorations = [followedLayer.field, errorLayer.field, noteLayer.field];

/** The offset of a 1-based line and column, kept inside the text. */
export function offsetOf(doc: Text, line: number, column = 1): number {
  const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
  return Math.min(to, from + Math.max(0, column - 1));
}

function rangeOf(doc: Text, { line, column, endLine, endColumn }: Location): { from: number; to: number } {
  const from = offsetOf(doc, line, column);
  return { from, to: Math.max(from, offsetOf(doc, endLine, endColumn)) };
}

/** Whether something lies in the file that the editor shows. */
export type IsShown = (place: { file?: string }) => boolean;

/** IR is followed by the line, and HLSL by the expression. */
export function showFollowed(view: EditorView, isShown: IsShown, value?: Following): void {
  const { doc } = view.state;
  const lines = (name: string, numbers: number[] = []) =>
    numbers.map((line) => Decoration.line({ class: name }).range(offsetOf(doc, line)));
  const stretches = (name: string, places: SourceRange[] = []) =>
    places
      .filter(isShown)
      .map((place) => rangeOf(doc, place))
      .filter(({ from, to }) => from < to)
      .map(({ from, to }) => Decoration.mark({ class: name }).range(from, to));
  const ranges = value?.origin?.file
    ? stretches("followed", [value.origin])
    : [...lines("followed", value?.source), ...lines("followed-use", value?.sourceUses)];
  view.dispatch({ effects: followedLayer.replace.of(ranges) });
}

class LineEnd extends WidgetType {
  constructor(
    readonly text: string,
    readonly kind: string,
  ) {
    super();
  }

  override eq(other: LineEnd) {
    return other.text === this.text && other.kind === this.kind;
  }

  toDOM() {
    return Object.assign(inlineNode(this.text), { className: `line-end ${this.kind}` });
  }
}

export interface LineNote {
  line: number;
  /** Shown after the line. */
  text?: string;
  kind?: "value" | "remark";
  /** Colours the line. */
  hue?: number;
}

export function showNotes(view: EditorView, notes: readonly LineNote[]): void {
  const { doc } = view.state;
  const ranges = notes
    .filter(({ line }) => line >= 1 && line <= doc.lines)
    .map(({ line, text = "", kind = "value", hue }) =>
      hue
        ? Decoration.line({ class: `hue-${hue}` }).range(doc.line(line).from)
        : Decoration.widget({ widget: new LineEnd(text, kind), side: 1 }).range(doc.line(line).to),
    );
  view.dispatch({ effects: noteLayer.replace.of(ranges) });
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
export function showProblems(
  view: EditorView,
  isShown: IsShown,
  diagnostics: readonly Diagnostic[],
  remarks: readonly Remark[],
): void {
  const { doc } = view.state;
  const mark = (
    severity: LintDiagnostic["severity"],
    message: string,
    place?: SourceRange,
  ): LintDiagnostic[] =>
    place && isShown(place)
      ? [{ severity, message, renderMessage: () => inlineNode(message), ...rangeOf(doc, place) }]
      : [];
  const marks = [
    ...diagnostics.flatMap(({ severity, message, site }) =>
      mark(severity, message, site && { file: site.file, ...site.location }),
    ),
    ...remarks.flatMap(({ message, source }) => mark("info", message, source)),
  ].slice(0, mostProblems);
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
