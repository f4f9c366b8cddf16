import { exampleById } from "../examples/all";
import { showDetails } from "../state/layout";
import { changeSession, name } from "../state/session";
import { MenuGroup, MenuItem } from "../ui/Menu";
import { lessons } from "./lessons";
import { startLesson } from "./start";
import { goToStep, lesson, lessonText } from "./state";

const isOnHlsl = ({ example = "" }) => exampleById(example).fileName.endsWith(".hlsl");
const groups = {
  "New to IR": lessons.filter(isOnHlsl),
  "LLVM’s backend": lessons.filter((each) => !isOnHlsl(each)),
};

function write(): void {
  if (lessonText.peek() === undefined) changeSession({ lesson: `# A lesson on ${name.peek()}\n` });
  showDetails("lesson");
}

export function LessonItems() {
  return (
    <div>
      {Object.entries(groups).map(([group, members]) => (
        <MenuGroup key={group} title={group}>
          {members.map(({ id, title, about }) => (
            <MenuItem key={id} detail={about} onSelect={() => startLesson(id)}>
              {title}
            </MenuItem>
          ))}
        </MenuGroup>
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
    </div>
  );
}
