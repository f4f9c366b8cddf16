/** The CodeMirror editor, kept in step with the page's state in both directions. */

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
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
import { computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { Spot } from "../api";
import { divertPaste } from "../app/open";
import { hideHelp, hoverDelay, showHelp } from "../help/state";
import { litTest } from "../lit/state";
import { diagnostics, language, remarks, shownFiles, upToDate } from "../state/compilation";
import { overwrite } from "../state/files";
import { followed, followedPlace, revealSource, sourceTarget } from "../state/follow";
import { reportMissingCode } from "../state/notices";
import { presenting, wrapSource } from "../state/preferences";
import { activeFile, files, input, inputId, setText } from "../state/session";
import { decorations, irColours, offsetOf, showFollowed, showNotes, showProblems } from "./decorations";
import { hlsl, hlslHighlighter } from "./hlsl";
import { buildText, sliceLength } from "./long-text";
import { isShown, lineNotes } from "./notes";
import { divertOverwrite, undoKeymap } from "./overwriting";
import { editorTheme } from "./theme";

const settings = new Compartment();
const completion = signal<Extension>([]);
const loadCompletion = () =>
  void import("./completion").then((loaded) => (completion.value = loaded.completion), reportMissingCode);
const hlslSupport = [
  EditorView.domEventHandlers({ focus: loadCompletion }),
  hlsl,
  syntaxHighlighting(hlslHighlighter),
  bracketMatching(),
  indentOnInput(),
  indentUnit.of("    "),
];
const irSupport = [irColours, EditorState.languageData.of(() => [{ commentTokens: { line: ";" } }])];
const verdictGutter = signal<ReadonlySignal<Extension>>();
const loadVerdicts = () =>
  void import("../lit/gutter").then(
    (loaded) => (verdictGutter.value = loaded.verdictGutter),
    reportMissingCode,
  );
const currentSettings = computed((): Extension => [
  wrapSource.value ? EditorView.lineWrapping : [],
  language.value === "hlsl" ? [hlslSupport, completion.value] : irSupport,
  verdictGutter.value?.value ?? [],
]);

const activeText = () => files.peek()[activeFile.peek()]?.text ?? "";

function placeAt(doc: Text, offset: number): Spot {
  const line = doc.lineAt(offset);
  const file = activeFile.peek() > 0 ? shownFiles.peek()[activeFile.peek()]?.name : undefined;
  return { file, line: line.number, column: offset - line.from + 1 };
}

/** Patches the source with each change: reading the whole document back would be slow for a long one. */
function onUpdate({ changes, docChanged, selectionSet, state, transactions }: ViewUpdate): void {
  if (docChanged) {
    const before = activeText();
    let [after, done] = ["", 0];
    changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      after += before.slice(done, from) + inserted.toString();
      done = to;
    });
    setText(activeFile.peek(), after + before.slice(done));
    followedPlace.value = undefined;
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

/** Counts the pastes that were too long to go through the editor, which then loads the text anew. */
const pastedLongText = signal(0);

function onPaste(event: ClipboardEvent, { state }: EditorView): boolean {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (divertPaste(text)) return true;
  if (text.length <= sliceLength) return false;
  const [before, { from, to }] = [activeText(), state.selection.main];
  const after = before.slice(0, from) + text.replace(/\r\n?/g, "\n") + before.slice(to);
  if (after.length > text.length || before === "") setText(activeFile.peek(), after);
  else overwrite(activeFile.peek(), after);
  pastedLongText.value++;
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
    settings.of(currentSettings.peek()),
    placeholder("Write or paste HLSL, LLVM IR, DXIL, a lit test or a -print-after-all log."),
    keymap.of([
      { key: "Mod-f", run: loadSearch },
      { key: "Mod-i", run: (view) => helpAt(view, view.state.selection.main.head) },
      { key: "Escape", run: () => (hideHelp(), false) },
      { key: "F8", run: nextDiagnostic },
      ...undoKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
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

const mostKept = 40;

/** Returns the function that removes the editor. */
export function mountEditor(host: HTMLElement): () => void {
  // In a shadow root CodeMirror needs no inline style element, which the content security policy forbids.
  const view = new EditorView({
    parent: host.attachShadow({ mode: "open" }),
    dispatchTransactions: (transactions) => {
      if (!transactions.some((change) => change.docChanged && divertOverwrite(change)))
        view.update(transactions);
    },
  });
  /** The files that were in the editor, with their undo histories. */
  const kept = new Map<string, { state: EditorState; text: string; scroll: StateEffect<unknown> }>();
  let shown: { key: string; text: string } | undefined;
  let loads = 0;
  let revealed: typeof sourceTarget.value;

  function showCompilation() {
    if (!shown || !upToDate.peek()) return;
    showProblems(view, isShown, diagnostics.peek(), remarks.peek());
    showNotes(view, lineNotes.peek());
  }

  async function load(key: string) {
    if (shown) kept.set(shown.key, { state: view.state, text: shown.text, scroll: view.scrollSnapshot() });
    for (const old of [...kept.keys()].slice(0, -mostKept)) kept.delete(old);
    shown = undefined;
    const [turn, text, earlier] = [++loads, activeText(), kept.get(key)];
    kept.delete(key);
    if (earlier?.text === text) {
      view.setState(earlier.state);
      view.dispatch({ effects: [earlier.scroll, settings.reconfigure(currentSettings.peek())] });
    } else {
      const isLong = text.length > sliceLength;
      if (isLong)
        view.setState(EditorState.create({ extensions: [editorTheme, EditorView.editable.of(false)] }));
      const doc = isLong ? await buildText(text) : text;
      if (turn !== loads) return;
      // Whoever has just typed or pasted this text goes on at its end.
      const selection = { anchor: input.peek()?.replaces ? text.length : 0 };
      view.setState(EditorState.create({ doc, selection, extensions: extensions() }));
      reveal(view, { line: 1 });
    }
    shown = { key, text };
    const target = sourceTarget.peek();
    if (target && target !== revealed && isShown(target)) reveal(view, (revealed = target));
    showFollowed(view, isShown, followed.peek());
    showCompilation();
  }

  const key = computed(
    () =>
      `${inputId.value} ${activeFile.value} ${files.value[activeFile.value]?.name} ${pastedLongText.value}`,
  );
  const subscriptions = [
    effect(() => {
      const [wanted, text] = [key.value, files.value[activeFile.value]?.text ?? ""];
      if (shown?.key === wanted) shown.text = text;
      else untracked(() => void load(wanted));
    }),
    // The editor refuses a change made from within its own update.
    upToDate.subscribe(() => queueMicrotask(showCompilation)),
    lineNotes.subscribe(() => queueMicrotask(showCompilation)),
    sourceTarget.subscribe((target) =>
      queueMicrotask(
        () => target && shown && target !== revealed && isShown(target) && reveal(view, (revealed = target)),
      ),
    ),
    currentSettings.subscribe((value) =>
      queueMicrotask(() => view.dispatch({ effects: settings.reconfigure(value) })),
    ),
    litTest.subscribe((test) => test && !verdictGutter.peek() && loadVerdicts()),
    presenting.subscribe(() => view.requestMeasure()),
    effect(() => {
      const value = followed.value;

      // The editor refuses a change made from within its own update, which is where following can end.
      queueMicrotask(() => {
        showFollowed(view, isShown, value);
        if (value?.origin && followedPlace.peek()?.stage !== undefined) revealSource(value.origin);
      });
    }),
  ];
  return () => {
    subscriptions.forEach((stop) => stop());
    view.destroy();
  };
}
