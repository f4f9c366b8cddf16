import { useEffect } from "preact/hooks";
import { presenting } from "../state/preferences";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Markdown } from "../ui/Markdown";
import { playLessons } from "./player";
import { closeLesson, goToStep, lesson, step, stepNumber } from "./state";
import "./lessons.css";

export function LessonBar() {
  useEffect(playLessons, []);
  const [playing, number = 1] = [lesson.value, stepNumber.value];
  if (!playing || !step.value) return null;
  const isLast = number === playing.steps.length;
  return (
    <aside class="banner lesson" aria-label="Lesson">
      <Icon name="book" />
      <div class="lesson-title">
        <h2>{playing.title}</h2>
        <span class="muted">
          Step {number} of {playing.steps.length}
        </span>
      </div>
      <div class="banner-text" aria-live="polite" tabIndex={0}>
        <Markdown text={step.value.text} />
      </div>
      <div class="lesson-controls">
        <Button variant="outlined" disabled={number === 1} onClick={() => goToStep(number - 1)}>
          Back
        </Button>
        <Button variant="primary" onClick={isLast ? closeLesson : () => goToStep(number + 1)}>
          {isLast ? "Finish" : "Next"}
        </Button>
        {!presenting.value && (
          <Button icon="present" label="Present" onClick={() => (presenting.value = true)} />
        )}
        <Button icon="close" label="Close the lesson" onClick={closeLesson} />
      </div>
    </aside>
  );
}
