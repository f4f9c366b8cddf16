/** The shader's output, beside its controls or the values at one pixel. */

import type { TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { firstError } from "../state/compilation";
import { classes } from "../ui/classes";
import { sentence } from "../ui/format";
import { Inline } from "../ui/Markdown";
import { Busy, Empty, Spinner } from "../ui/Status";
import { ControlList } from "./ControlList";
import { chosenPixel, controls, drawnSize, refusal, startPainting } from "./painter";
import { PixelValues } from "./PixelValues";
import { settings } from "./settings";
import "./picture.css";

const keySteps: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Enter: [0, 0],
};

function onClick({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>) {
  const box = currentTarget.getBoundingClientRect();
  chosenPixel.value = { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
}

function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
  const step = keySteps[event.key];
  if (!step) return;
  event.preventDefault();
  const { x, y } = chosenPixel.value ?? { x: 0.5, y: 0.5 };
  const moved = (share: number, by: number) => Math.max(0, Math.min(1, share + by / settings.value.size));
  chosenPixel.value = { x: moved(x, step[0]), y: moved(y, step[1]) };
}

function NoPicture() {
  if (firstError.value)
    return (
      <Empty icon="image" title="No picture yet">
        Mend the error in the source to see it.
      </Empty>
    );
  if (!refusal.value) return <Busy label="Drawing" />;
  return (
    <Empty icon="image" title="Nothing to draw">
      <Inline text={`${sentence(refusal.value)}.`} />
    </Empty>
  );
}

export function PicturePanel() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => (canvas.current ? startPainting(canvas.current) : undefined), []);
  const [shown, pixel] = [refusal.value ? undefined : controls.value, chosenPixel.value];
  return (
    <>
      <div class="picture" hidden={!shown}>
        <div class={classes("picture-frame", firstError.value && "stale")}>
          <canvas
            ref={canvas}
            role="application"
            tabIndex={0}
            aria-label="The shader's output. Click a pixel, or move with the arrow keys, to see its values."
            data-drawn={drawnSize.value}
            onClick={onClick}
            onKeyDown={onKeyDown}
          />
          {pixel && (
            <span class="picture-mark" style={{ left: `${pixel.x * 100}%`, top: `${pixel.y * 100}%` }} />
          )}
          {!drawnSize.value && !firstError.value && <Spinner label="Drawing" />}
        </div>
        <div class="scroll picture-side" tabIndex={0}>
          {pixel ? <PixelValues {...pixel} /> : shown && <ControlList {...shown} />}
        </div>
      </div>
      {!shown && <NoPicture />}
    </>
  );
}
