/** What the toolbar and the keyboard can ask of the diff. */

import { computed, signal } from "@preact/signals";
import { diffLayout } from "../state/preferences";

/** Whether the diff's pane has room for two columns. */
export const hasRoomToSplit = signal(true);

export const isSplit = computed(() =>
  diffLayout.value === "auto" ? hasRoomToSplit.value : diffLayout.value === "split",
);

export function toggleLayout(): void {
  const wantsSplit = !isSplit.peek();
  diffLayout.value = wantsSplit === hasRoomToSplit.peek() ? "auto" : wantsSplit ? "split" : "unified";
}

/** A new object for each request to go to the next or previous change. */
export const changeStep = signal<{ direction: 1 | -1 }>();

export function stepChange(direction: 1 | -1): void {
  changeStep.value = { direction };
}
