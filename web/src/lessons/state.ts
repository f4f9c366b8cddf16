import { computed, signal } from "@preact/signals";
import { inputId } from "../state/session";
import type { Lesson } from "./lesson";

interface Progress {
  lesson: Lesson;
  step: number;
  /** The input that the lesson opened. */
  inputId?: string;
  goTo: (step: number) => void;
}

export const progress = signal<Progress>();

/** The lesson that is playing. Opening another input puts it aside, and going back resumes it. */
export const lesson = computed(() =>
  progress.value?.inputId === inputId.value ? progress.value : undefined,
);
