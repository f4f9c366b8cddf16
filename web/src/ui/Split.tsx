import type { ComponentChild, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { splitShares } from "../state/preferences";

interface SplitProps {
  /** Names the divider for screen readers, and is the key under which its position is remembered. */
  label: string;
  /** Sets apart the positions that one divider has in different layouts. */
  variant?: string;
  direction: "row" | "column";
  /** The first child's share of the room, from 0 to 1. */
  initial: number;
  /** Shows one child alone. The other stays mounted. */
  only?: "first" | "second";
  children: [ComponentChild, ComponentChild];
}

const keySteps: Record<string, number> = {
  ArrowLeft: -0.02,
  ArrowUp: -0.02,
  ArrowRight: 0.02,
  ArrowDown: 0.02,
};

/** Two children with a divider that can be dragged, moved with the arrow keys, or reset by a double click. */
export function Split({ label, variant, direction, initial, only, children: [first, second] }: SplitProps) {
  const key = variant ? `${label}, ${variant}` : label;
  const share = splitShares.value[key] ?? initial;
  const isRow = direction === "row";
  const resize = (to: number) => {
    splitShares.value = { ...splitShares.value, [key]: Math.min(0.88, Math.max(0.12, to)) };
  };

  function drag({ currentTarget, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>) {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return;
    resize(isRow ? (clientX - box.left) / box.width : (clientY - box.top) / box.height);
  }

  function nudge(event: TargetedKeyboardEvent<HTMLElement>) {
    const step = keySteps[event.key];
    if (!step) return;
    event.preventDefault();
    resize(share + step);
  }

  const tracks = only ? "minmax(0, 1fr)" : `minmax(0, ${share}fr) 1px minmax(0, ${1 - share}fr)`;
  return (
    <div class="split" style={{ gridTemplate: isRow ? `100% / ${tracks}` : `${tracks} / 100%` }}>
      <div class="pane-body" hidden={only === "second"}>
        {first}
      </div>
      <div
        class="splitter"
        role="separator"
        hidden={only !== undefined}
        tabIndex={0}
        aria-label={label}
        aria-orientation={isRow ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(share * 100)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={drag}
        onKeyDown={nudge}
        onDblClick={() => resize(initial)}
      />
      <div class="pane-body" hidden={only === "first"}>
        {second}
      </div>
    </div>
  );
}
