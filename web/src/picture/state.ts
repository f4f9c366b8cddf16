/** What the rest of the page shows of the picture: the values at the chosen pixel. */

import { computed, signal } from "@preact/signals";
import { upToDate } from "../state/compilation";
import type { Probe } from "./calls";

export const newestProbe = signal<{ compilationId: number; stage?: number; probe: Probe }>();
export const probed = computed(() =>
  newestProbe.value?.compilationId === upToDate.value?.id ? newestProbe.value : undefined,
);

/** By line of the probed stage. */
export const lineValues = computed(() => new Map(probed.value?.probe.lines.map((line) => [line.line, line])));

/** Takes an image that was dropped on the page, while the picture has a texture to put it in. */
export const imageTaker = signal<(file: File) => void>();
