/** Draws the picture in a worker: coarse at once, then sharp, and anew whenever something changes. */

import { batch, effect, signal, untracked } from "@preact/signals";
import { createLab } from "../run/lab";
import { type Compilation, compilation } from "../state/compilation";
import { reportFailure } from "../state/notices";
import { inputId } from "../state/session";
import { isIr, selectedStage } from "../state/stages";
import { messageOf } from "../ui/format";
import { Cancelled } from "../worker/protocol";
import type { Controls } from "./calls";
import { images, settings } from "./settings";
import { newestProbe } from "./state";

export const controls = signal<Controls>();
/** Why there is no picture of the source as it stands. */
export const refusal = signal<string>();
/** The size at which the picture on the canvas is whole; undefined while it is being drawn. */
export const drawnSize = signal<number>();
/** As shares of the width and the height, so that it stays in place when the size changes. */
export const chosenPixel = signal<{ x: number; y: number }>();

inputId.subscribe(() => (controls.value = refusal.value = chosenPixel.value = undefined));

const lab = createLab();
/** A call older than this many ms is not waited for: a new worker is quicker. */
const cancelAfter = 400;
/** A picture that took less than this many ms is drawn sharp at once. */
const quick = 150;
const coarseness = 4;
const rowsAtOnce = 32;

let newest = 0;
let waitingSince: number | undefined;
let lastDuration = Infinity;
/** Changes when the worker holds a picture of the newest compile and settings. */
const opened = signal<Compilation>();

async function whileNewest<T>(job: number, call: Promise<T>): Promise<T> {
  waitingSince ??= performance.now();
  const answer = await call.finally(() => (waitingSince = undefined));
  if (job !== newest) throw new Cancelled();
  return answer;
}

async function drawAt(size: number, canvas: HTMLCanvasElement, job: number): Promise<void> {
  const [context, scale] = [canvas.getContext("2d")!, canvas.width / size];
  for (let from = 0; from < size; from += rowsAtOnce) {
    const rows = Math.min(rowsAtOnce, size - from);
    const rgba = await whileNewest(job, lab.call("renderRows", size, from, from + rows));
    // A render target's alpha is no part of what a screen shows.
    const opaque = Uint8ClampedArray.from(rgba, (byte, index) => (index % 4 === 3 ? 255 : byte));
    const strip = new OffscreenCanvas(size, rows);
    strip.getContext("2d")!.putImageData(new ImageData(opaque, size), 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(strip, 0, from * scale, canvas.width, rows * scale);
  }
}

async function paint(current: Compilation, canvas: HTMLCanvasElement): Promise<void> {
  const [job, { size }] = [++newest, settings.peek()];
  if (waitingSince !== undefined && performance.now() - waitingSince > cancelAfter) lab.cancel();
  drawnSize.value = opened.value = undefined;
  try {
    const call = lab.call("openPicture", current.input, current.job.options, images.peek(), settings.peek());
    const found = await whileNewest(job, call);
    batch(() => {
      controls.value = found;
      refusal.value = undefined;
      opened.value = current;
    });
    if (canvas.width !== size) canvas.width = canvas.height = size;
    if (lastDuration > quick) await drawAt(size / coarseness, canvas, job);
    const start = performance.now();
    await drawAt(size, canvas, job);
    lastDuration = performance.now() - start;
    drawnSize.value = size;
  } catch (error) {
    if (job === newest && !(error instanceof Cancelled)) refusal.value = messageOf(error);
  }
}

export const pixelAt = (share: number, size: number) =>
  Math.max(0, Math.min(size - 1, Math.floor(share * size)));

function probeChosenPixel(): (() => void) | undefined {
  const [current, pixel, { size }] = [opened.value, chosenPixel.value, settings.peek()];
  if (!pixel) newestProbe.value = undefined;
  if (!current || !pixel) return;
  const stage = selectedStage.value && isIr(selectedStage.value) ? selectedStage.value.index : undefined;
  let isWanted = true;
  lab.call("probe", size, pixelAt(pixel.x, size), pixelAt(pixel.y, size), stage).then((probe) => {
    if (isWanted) newestProbe.value = { compilationId: current.id, stage, probe };
  }, reportFailure);
  return () => (isWanted = false);
}

/** Returns the function that stops it. */
export function startPainting(canvas: HTMLCanvasElement): () => void {
  const stops = [
    effect(() => {
      const [current] = [compilation.value, settings.value, images.value];
      const isSound = current?.summary.diagnostics.every(({ severity }) => severity !== "error");
      if (current && isSound && current.job.inputId === inputId.peek())
        untracked(() => void paint(current, canvas));
      else newest++;
    }),
    effect(probeChosenPixel),
  ];
  return () => {
    stops.forEach((stop) => stop());
    newest++;
    newestProbe.value = undefined;
  };
}
