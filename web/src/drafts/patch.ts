/** The difference between two texts, as one replacement. */

export interface Patch {
  /** How many characters stay at the start, and at the end. */
  head: number;
  tail: number;
  middle: string;
}

/** Compared in stretches of this length first, which is far quicker than by character. */
const stride = 4096;

function commonLength(most: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const step of [stride, 1])
    while (length + step <= most && isSame(length, length + step)) length += step;
  return length;
}

export function patchBetween(old: string, next: string): Patch {
  const most = Math.min(old.length, next.length);
  const fromEnd = (text: string, from: number, to: number) =>
    text.slice(text.length - to, text.length - from);
  const head = commonLength(most, (from, to) => old.slice(from, to) === next.slice(from, to));
  const tail = commonLength(most - head, (from, to) => fromEnd(old, from, to) === fromEnd(next, from, to));
  return { head, tail, middle: next.slice(head, next.length - tail) };
}

export function applyPatch(old: string, { head, tail, middle }: Patch): string {
  return old.slice(0, head) + middle + old.slice(old.length - tail);
}
