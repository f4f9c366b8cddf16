/** Runs the open lit test after each compile. */

import { computed, effect, signal } from "@preact/signals";
import type { Check, Outcome, Verdict } from "../../../wasm/types/lit";
import { upToDate } from "../state/compilation";
import { showPane } from "../state/layout";
import { reportFailure } from "../state/notices";
import { inputId, setView, source } from "../state/session";
import type { IconName } from "../ui/Icon";
import { reader } from "../worker/client";
import { checkedKey, litTest } from "./state";

export type { Check, Outcome, Verdict };

export const verdictLooks = {
  holds: { word: "holds", icon: "check", sign: "✓" },
  fails: { word: "fails", icon: "error", sign: "✗" },
  notReached: { word: "not reached", icon: "minus", sign: "–" },
  unsupported: { word: "cannot tell", icon: "warning", sign: "?" },
} as const satisfies Record<Verdict, { word: string; icon: IconName; sign: string }>;

const latest = signal<{ inputId?: string; text: string; outcomes: Outcome[] }>();
const tested = computed(() => (upToDate.value?.test ? source.value : undefined));

/** One for each run. They stay in view while an edit is being run, and are then stale. */
export const outcomes = computed(() =>
  latest.value?.inputId === inputId.value ? latest.value?.outcomes : undefined,
);
export const outcome = computed(() => outcomes.value?.[litTest.value?.chosen ?? -1]);
export const areStale = computed(() => latest.value?.text !== source.value);

const picked = signal<Check>();
/** The check whose line of the output is shown: the one that was picked, or else the first that fails. */
export const currentCheck = computed(() => {
  const checks = outcome.value?.checks ?? [];
  return checks.find((check) => check === picked.value) ?? checks.find((check) => check.verdict === "fails");
});

export function showInOutput(check?: Check): void {
  picked.value = check;
  setView({ pass: checkedKey, lines: undefined });
  showPane("diff");
}

effect(() => {
  const [text, id] = [tested.value, inputId.value];
  if (text === undefined || (latest.peek()?.text === text && latest.peek()?.inputId === id)) return;
  reader.call("runLitTest", text).then((outcomes) => {
    if (text === source.peek()) latest.value = { inputId: id, text, outcomes };
  }, reportFailure);
});
