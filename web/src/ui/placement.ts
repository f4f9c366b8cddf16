const margin = 8;
const gap = 4;

/** Puts a fixed-position element under `anchor`, or over it where only that fits, inside the window. */
export function placeNear(element: HTMLElement, anchor: DOMRect): void {
  Object.assign(element.style, { left: "0", top: "0", maxHeight: "" });
  const { offsetWidth: width, offsetHeight: height } = element;
  const below = innerHeight - anchor.bottom - gap - margin;
  const above = anchor.top - gap - margin;
  const flipped = height > below && above > below;
  Object.assign(element.style, {
    left: `${Math.max(margin, Math.min(anchor.left, innerWidth - width - margin))}px`,
    top: `${flipped ? anchor.top - gap - Math.min(height, above) : anchor.bottom + gap}px`,
    maxHeight: `${flipped ? above : below}px`,
  });
}
