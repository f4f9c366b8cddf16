import { showDetails } from "../state/layout";
import { changeSession, name } from "../state/session";
import { MenuGroup, MenuItem } from "../ui/Menu";
import { lessons } from "./lessons";
import { startLesson } from "./start";
import { goToStep, lesson, lessonText } from "./state";

function write(): void {
  if (lessonText.peek() === undefined) changeSession({ lesson: `# A lesson on ${name.peek()}\n` });
  showDetails("lesson");
}

export function LessonItems() {
  return (
    <>
      {lessons.map(({ id, title, about }) => (
        <MenuItem key={id} detail={about} onSelect={() => startLesson(id)}>
          {title}
        </MenuItem>
      ))}
      <MenuGroup title="For this input">
        {!!lesson.value?.steps.length && (
          <MenuItem icon="play" onSelect={() => goToStep(1)}>
            Play its lesson
          </MenuItem>
        )}
        <MenuItem icon="note" onSelect={write}>
          {lesson.value ? "Edit its lesson" : "Write a lesson"}
        </MenuItem>
      </MenuGroup>
    </>
  );
}
