import { computed, signal } from "@preact/signals";
import { type Origin, origin } from "../state/session";
import type { Lesson } from "./lesson";

interface Progress {
  lesson: Lesson;
  step: number;
  /** The session that the lesson opened. */
  origin?: Origin;
  goTo: (step: number) => void;
}

export const progress = signal<Progress>();

/** The lesson that is playing. Opening another input puts it aside, and going back resumes it. */
export const lesson = computed(() => (progress.value?.origin === origin.value ? progress.value : undefined));
