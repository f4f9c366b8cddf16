import { batch, computed } from "@preact/signals";
import { input, session, setFragment, setView, view } from "../state/session";
import { readLesson } from "./lesson";

export const lessonText = computed(() => session.value.lesson);
export const lesson = computed(() =>
  lessonText.value === undefined ? undefined : readLesson(lessonText.value),
);
export const stepNumber = computed(() => view.value.step);
/** The step that is playing. It belongs to the input, so it goes and comes back with that. */
export const step = computed(() => lesson.value?.steps[(stepNumber.value ?? 0) - 1]);

/** Steps count from 1. */
export function goToStep(number: number): void {
  if (!lesson.peek()?.steps[number - 1]) return;
  batch(() => {
    setView({ step: number });
    const address = /^#lesson=[^&]*/.exec(input.peek()?.fragment ?? "")?.[0];
    if (address) setFragment(number > 1 ? `${address}&step=${number}` : address);
  });
}

export function closeLesson(): void {
  setView({ step: undefined });
}
