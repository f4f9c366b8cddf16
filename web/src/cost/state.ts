/** The cost of the newest compile's DXIL. It is asked for only while something shows it. */

import { signal } from "@preact/signals";
import type { Cost } from "../api";
import { compilation, settled } from "../state/compilation";
import { reportFailure } from "../state/notices";
import { compiler } from "../worker/client";

let stop: (() => void) | undefined;

function followCompiles(): () => void {
  return settled.subscribe((current) => {
    if (!current?.container) return void (cost.value = undefined);
    compiler.call("cost", current.id).then((answer) => {
      if (current === compilation.peek()) cost.value = answer;
    }, reportFailure);
  });
}

export const cost = signal<Cost | undefined>(undefined, {
  watched: () => queueMicrotask(() => (stop ??= followCompiles())),
  unwatched: () => queueMicrotask(() => (stop = void stop?.())),
});
