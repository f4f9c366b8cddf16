import { presenting } from "../state/preferences";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { MenuItem } from "../ui/Menu";
import { lessons } from "./lessons";
import { startLesson } from "./player";
import { lesson, progress } from "./state";
import "./lessons.css";

export function LessonItems() {
  return lessons.map(({ id, title, about }) => (
    <MenuItem key={id} detail={about} onSelect={() => startLesson(id)}>
      {title}
    </MenuItem>
  ));
}

export function LessonBar() {
  if (!lesson.value) return null;
  const { lesson: playing, step, goTo } = lesson.value;
  const isLast = step === playing.steps.length - 1;
  const close = () => (progress.value = undefined);
  return (
    <aside class="banner lesson" aria-label="Lesson">
      <Icon name="book" />
      <div class="lesson-title">
        <h2>{playing.title}</h2>
        <span class="muted">
          Step {step + 1} of {playing.steps.length}
        </span>
      </div>
      <div class="banner-text prose" aria-live="polite" tabIndex={0}>
        <p>
          <Inline text={playing.steps[step]?.text ?? ""} />
        </p>
      </div>
      <div class="lesson-controls">
        <Button variant="outlined" disabled={step === 0} onClick={() => goTo(step - 1)}>
          Back
        </Button>
        <Button variant="primary" onClick={isLast ? close : () => goTo(step + 1)}>
          {isLast ? "Finish" : "Next"}
        </Button>
        {!presenting.value && (
          <Button icon="present" label="Present" onClick={() => (presenting.value = true)} />
        )}
        <Button icon="close" label="Close the lesson" onClick={close} />
      </div>
    </aside>
  );
}
