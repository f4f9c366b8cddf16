import type { VirtualListHandle } from "../ui/VirtualList";

/** More rows than any list has. */
const farthest = 2 ** 30;

/** How many rows of a list a key moves by, if it is one that moves. */
export function rowSteps(key: string, list: VirtualListHandle | null): number | undefined {
  const page = Math.max(1, (list?.pageSize() ?? 0) - 1);
  return { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -farthest, End: farthest }[key];
}
