/** The keys that work anywhere. The list that the user sees is made from this table. */

import { hideHelp, shownHelp } from "../help/state";
import { goToStep, step as lessonStep, stepNumber } from "../lessons/state";
import { followedPlace } from "../state/follow";
import {
  activePane,
  dialog,
  type PaneId,
  paneIds,
  showGraph,
  showPane,
  toggleMaximized,
} from "../state/layout";
import { foldUnchanged, presenting, wrapDiff } from "../state/preferences";
import { stepStage } from "../state/stages";
import { stepChange, toggleLayout } from "../diff/commands";
import { chooseFiles } from "./open";

export interface Shortcut {
  /** Values of `KeyboardEvent.key`, with "Ctrl+" (or Command) and "Alt+" as prefixes. */
  keys: string[];
  does: string;
  /** Gets the index of the key in `keys`. */
  run: (which: number) => void;
}

const direction = (which: number) => (which === 0 ? -1 : 1);
const toggle = (flag: { value: boolean }) => () => (flag.value = !flag.value);

function focusPane(pane: PaneId): void {
  showPane(pane);
  requestAnimationFrame(() => {
    const body = document.querySelector(`[data-pane="${pane}"] .pane-body`);
    const candidates = [
      body?.querySelector(".editor")?.shadowRoot?.querySelector(".cm-content"),
      ...(body?.querySelectorAll(".virtual-list") ?? []),
      ...(body?.querySelectorAll('[tabindex="0"], :enabled') ?? []),
      body?.parentElement?.querySelector(":enabled"),
    ];
    (candidates.find((element) => element?.checkVisibility()) as HTMLElement | undefined)?.focus();
  });
}

function step(by: 1 | -1): void {
  if (lessonStep.peek()) goToStep((stepNumber.peek() ?? 1) + by);
  else stepStage(by);
}

function backOut(): void {
  if (shownHelp.peek()) hideHelp();
  else if (followedPlace.peek()) followedPlace.value = undefined;
  else presenting.value = false;
}

export const shortcuts: Shortcut[] = [
  {
    keys: ["ArrowLeft", "ArrowRight"],
    does: "Previous or next changing pass, or lesson step",
    run: (which) => step(direction(which)),
  },
  { keys: ["[", "]"], does: "Previous or next changing pass", run: (which) => stepStage(direction(which)) },
  {
    keys: ["p", "n"],
    does: "Previous or next change in the diff",
    run: (which) => stepChange(direction(which)),
  },
  { keys: ["u"], does: "Unified or side-by-side diff", run: toggleLayout },
  { keys: ["f"], does: "Fold unchanged lines", run: toggle(foldUnchanged) },
  { keys: ["w"], does: "Wrap long lines in the diff", run: toggle(wrapDiff) },
  { keys: ["g"], does: "Control-flow graph", run: toggle(showGraph) },
  { keys: ["m"], does: "Maximize the pane", run: () => toggleMaximized(activePane.peek()) },
  { keys: ["t"], does: "Presentation mode", run: toggle(presenting) },
  {
    keys: paneIds.map((_, index) => `Alt+${index + 1}`),
    does: "Go to source, passes, diff, details or container",
    run: (which) => focusPane(paneIds[which] ?? "source"),
  },
  { keys: ["Ctrl+o"], does: "Open a file", run: () => chooseFiles() },
  { keys: ["Ctrl+s"], does: "Share a link", run: () => (dialog.value = "share") },
  { keys: ["Escape"], does: "Close help, stop following, or stop presenting", run: backOut },
  { keys: ["?"], does: "This list", run: () => (dialog.value = "shortcuts") },
];

function chordOf(event: KeyboardEvent): string {
  // AltGr, which some layouts need for brackets, reports both Ctrl and Alt.
  if (event.ctrlKey && event.altKey) return event.key;
  if (event.ctrlKey || event.metaKey) return `Ctrl+${event.key}`;
  return event.altKey && event.code.startsWith("Digit") ? `Alt+${event.code.slice(-1)}` : event.key;
}

export function startShortcuts(): void {
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.defaultPrevented || document.querySelector("dialog[open], .popover:popover-open")) return;
    const chord = chordOf(event);
    const isTyping = target.matches("input, textarea, select, .editor");
    const isBrowsers = event.altKey && event.key.startsWith("Arrow");
    if (isBrowsers || (isTyping && !/^(Ctrl|Alt)\+/.test(chord))) return;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(chord));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run(shortcut.keys.indexOf(chord));
  });
}
