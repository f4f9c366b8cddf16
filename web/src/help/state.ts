/** The card that explains what the pointer or the cursor is on. */

import { signal } from "@preact/signals";
import type { Help, Spot } from "../api";
import { compilation, isCompiling } from "../state/compilation";
import { reportFailure } from "../state/notices";
import { compiler } from "../worker/client";

export const shownHelp = signal<{ hover: Help; anchor: DOMRect }>();

/** How long the pointer must rest, and how long it has to reach the card, in ms. */
export const hoverDelay = 250;

let timer: ReturnType<typeof setTimeout> | undefined;
let newest = 0;

/** Leaves the card as it is, and forgets any change that was on its way. */
export function holdHelp(): void {
  clearTimeout(timer);
  newest++;
}

export function hideHelp(delay = 0): void {
  holdHelp();
  if (delay === 0) shownHelp.value = undefined;
  else timer = setTimeout(() => hideHelp(), delay);
}

export function showHelp(place: Spot, anchor: DOMRect, delay = 0): void {
  holdHelp();
  const request = newest;
  timer = setTimeout(() => {
    const current = compilation.peek();
    if (!current || isCompiling.peek()) return hideHelp();
    compiler.call("hover", current.id, place).then((hover) => {
      if (request === newest) shownHelp.value = hover && { hover, anchor };
    }, reportFailure);
  }, delay);
}
