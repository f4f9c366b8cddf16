/** The CodeMirror editor, kept in step with the page's state in both directions. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { effect } from "@preact/signals";
import type { Place } from "../api";
import { afterPaste, divertPaste } from "../app/open";
import { hideHelp, hoverDelay, showHelp } from "../help/state";
import { compilation } from "../state/compilation";
import { followed, followedPlace, sourceTarget } from "../state/follow";
import { presenting, wrapSource } from "../state/preferences";
import { openSession, origin, session, source } from "../state/session";
import { reportMissingCode } from "../ui/lazy";
import { decorations, offsetOf, showFollowed, showProblems } from "./decorations";
import { buildText, sliceLength } from "./long-text";
import { editorTheme } from "./theme";

const wrapping = new Compartment();
const wrapExtension = () => (wrapSource.peek() ? EditorView.lineWrapping : []);

function placeAt(doc: Text, offset: number): Place {
  const line = doc.lineAt(offset);
  return { line: line.number, column: offset - line.from + 1 };
}

/** Patches the source with each change: reading the whole document back would be slow for a long one. */
function onUpdate({ changes, docChanged, selectionSet, state, transactions }: ViewUpdate): void {
  if (docChanged) {
    const before = source.peek();
    let [after, done, pasted] = ["", 0, ""];
    changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      pasted = inserted.toString();
      after += before.slice(done, from) + pasted;
      done = to;
    });
    source.value = after + before.slice(done);
    followedPlace.value = undefined;
    if (pasted.length > 1 && transactions.some((change) => change.isUserEvent("input"))) {
      afterPaste(pasted, pasted.length === state.doc.length ? before : undefined);
    }
  } else if (selectionSet && transactions.some((change) => change.isUserEvent("select"))) {
    followedPlace.value = state.selection.main.empty
      ? placeAt(state.doc, state.selection.main.head)
      : undefined;
  }
  if (docChanged || selectionSet) hideHelp();
}

function helpAt(view: EditorView, offset: number, delay?: number): boolean {
  const box = view.coordsAtPos(offset);
  if (box)
    showHelp(placeAt(view.state.doc, offset), new DOMRect(box.left, box.top, 0, box.bottom - box.top), delay);
  return true;
}

function onPaste(event: ClipboardEvent, { state }: EditorView): boolean {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (divertPaste(text)) return true;
  if (text.length <= sliceLength) return false;
  const [before, { from, to }] = [source.peek(), state.selection.main];
  openSession({ ...session.peek(), source: before.slice(0, from) + text + before.slice(to) });
  afterPaste(text, to - from === before.length ? before : undefined);
  return true;
}

/** Typing over coloured text makes Chromium try to keep the colour in an inline style, which the policy forbids. */
function onBeforeInput({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

function onMouseMove({ target, clientX: x, clientY: y, buttons }: MouseEvent, view: EditorView): void {
  const token = buttons === 0 && (target as Element).closest('[class^="ir-"]');
  const offset = token && !token.closest(".cm-lintRange") ? view.posAtCoords({ x, y }) : null;
  if (offset === null) hideHelp(hoverDelay);
  else helpAt(view, offset, hoverDelay);
}

/** Fetches the search panel on first use. From then on its own keys come first. */
function loadSearch(view: EditorView): boolean {
  import("./search").then(({ searchExtension, openSearchPanel }) => {
    view.dispatch({ effects: StateEffect.appendConfig.of(searchExtension) });
    openSearchPanel(view);
  }, reportMissingCode);
  return true;
}

function extensions(): Extension {
  return [
    lineNumbers(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    history(),
    decorations,
    editorTheme,
    wrapping.of(wrapExtension()),
    placeholder("Paste LLVM IR, a lit test or a -print-after-all log, or choose one of the examples."),
    keymap.of([
      { key: "Mod-f", run: loadSearch },
      { key: "Mod-i", run: (view) => helpAt(view, view.state.selection.main.head) },
      { key: "Escape", run: () => (hideHelp(), false) },
      { key: "F8", run: nextDiagnostic },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
    EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }]),
    EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" }),
    EditorView.updateListener.of(onUpdate),
    EditorView.domEventHandlers({
      beforeinput: onBeforeInput,
      paste: onPaste,
      mousemove: onMouseMove,
      mouseleave: () => hideHelp(hoverDelay),
    }),
  ];
}

function reveal(view: EditorView, { line, column, how }: NonNullable<typeof sourceTarget.value>): void {
  const anchor = offsetOf(view.state.doc, line, column);
  const scroll = EditorView.scrollIntoView(
    anchor,
    how === "top" ? { y: "start" } : { y: "nearest", yMargin: 60 },
  );
  view.dispatch({ effects: scroll, selection: how && { anchor } });
  // The pane may only now be coming into view.
  if (how === "focus") requestAnimationFrame(() => view.focus());
}

/** Returns the function that removes the editor. */
export function mountEditor(host: HTMLElement): () => void {
  // In a shadow root CodeMirror needs no inline style element, which the content security policy forbids.
  const view = new EditorView({ parent: host.attachShadow({ mode: "open" }) });
  let isLoading = true;

  function showCompilation() {
    const current = compilation.peek();
    if (!isLoading && current?.source === source.peek()) showProblems(view, current.summary.diagnostics);
  }

  async function load() {
    const from = origin.peek();
    isLoading = true;
    view.setState(EditorState.create({ extensions: [editorTheme, EditorView.editable.of(false)] }));
    const doc = await buildText(source.peek());
    if (from !== origin.peek()) return;
    view.setState(EditorState.create({ doc, extensions: extensions() }));
    isLoading = false;
    reveal(view, sourceTarget.peek() ?? { line: 1 });
    showCompilation();
  }

  const subscriptions = [
    origin.subscribe(() => void load()),
    compilation.subscribe(showCompilation),
    sourceTarget.subscribe((target) => target && !isLoading && reveal(view, target)),
    wrapSource.subscribe(() => view.dispatch({ effects: wrapping.reconfigure(wrapExtension()) })),
    presenting.subscribe(() => view.requestMeasure()),
    effect(() => {
      const value = followed.value;
      const line = value?.source[0];
      // The editor refuses a change made from within its own update, which is where following can end.
      queueMicrotask(() => {
        showFollowed(view, value);
        if (line && followedPlace.peek()?.stage !== undefined) reveal(view, { line });
      });
    }),
  ];
  return () => {
    subscriptions.forEach((stop) => stop());
    view.destroy();
  };
}
