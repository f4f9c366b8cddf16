/** The index that an arrow, Home or End key moves to among `count` items, wrapping at the ends. */
export function rovingIndex(
  key: string,
  current: number,
  count: number,
  axis: "x" | "y",
): number | undefined {
  if (key === "Home") return 0;
  if (key === "End") return count - 1;
  if (key === (axis === "x" ? "ArrowRight" : "ArrowDown")) return (current + 1) % count;
  if (key === (axis === "x" ? "ArrowLeft" : "ArrowUp")) return (Math.max(current, 0) + count - 1) % count;
  return undefined;
}
