/** Writes the open input's lesson. The bar above the panes is its preview. */

import { stageText } from "../passes/actions";
import { dialog } from "../state/layout";
import { reportFailure } from "../state/notices";
import { changeSession, name, view } from "../state/session";
import { baseStage, selectedKey, selectedStage, stages, stageWithKey } from "../state/stages";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { Callout } from "../ui/Status";
import { writeStep } from "./lesson";
import { goToStep, lesson, lessonText } from "./state";
import "./lessons.css";

/** Adds a step that shows the stage and the lines that are selected. */
async function addStep(): Promise<void> {
  const { side = "after", from, to } = view.peek().lines ?? {};
  const stage = (side === "before" ? baseStage : selectedStage).peek();
  if (!stage) return;
  const all = (await stageText(stage)).split("\n");
  const lines = [...new Set([from, to])].flatMap(
    (number) => (number && all[number - 1]?.trim().split("`")[0]) || [],
  );
  const step = writeStep({ pass: selectedKey.peek() ?? "", side, lines, text: "Say here what to notice." });
  changeSession({ lesson: `${lessonText.peek()?.trimEnd() ?? ""}\n\n${step}` });
  goToStep(lesson.peek()?.steps.length ?? 1);
}

export function LessonEditor() {
  const steps = lesson.value?.steps ?? [];
  const lost = stages.value.length > 0 && steps.find(({ pass }) => !stageWithKey(pass));
  const handOut = () => {
    goToStep(1);
    dialog.value = "share";
  };
  return (
    <>
      <div class="toolbar">
        <Button
          variant="outlined"
          icon="plus"
          title="Add a step that shows the selected stage and lines"
          onClick={() => void addStep().catch(reportFailure)}
        >
          Add a step
        </Button>
        <Button icon="play" disabled={steps.length === 0} onClick={() => goToStep(1)}>
          Preview
        </Button>
        <Button icon="link" disabled={steps.length === 0} onClick={handOut}>
          Hand out
        </Button>
        <span class="spacer" />
        <Button
          icon="download"
          label="Download the lesson"
          onClick={() => download(`${name.value}.md`, lessonText.value ?? "")}
        />
      </div>
      {lost && (
        <Callout tone="warning">
          A step's heading names its stage, and this compile has none called “{lost.pass}”.
        </Callout>
      )}
      <textarea
        class="code lesson-text"
        aria-label="The lesson, in Markdown"
        value={lessonText.value}
        onInput={(event) => changeSession({ lesson: event.currentTarget.value })}
      />
    </>
  );
}
