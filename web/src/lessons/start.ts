import { exampleById } from "../examples/all";
import { sessionOfExample } from "../examples/example";
import { openExample } from "../examples/open";
import { openSession, session } from "../state/session";
import { readLesson } from "./lesson";
import { lessons } from "./lessons";

export function startLesson(id: string, step = 1): void {
  const found = lessons.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`There is no lesson called “${id.slice(0, 40)}”.`);
  const first = found.steps[step - 1] ? step : 1;
  const view = { pass: found.steps[first - 1]?.pass, step: first };
  const fragment = `#lesson=${id}${first > 1 ? `&step=${first}` : ""}`;
  openExample(exampleById(found.example ?? ""), fragment, { lesson: found.markdown, view });
}

/** Plays a lesson from a file: on the example that it names, or else on the open input. */
export function openLessonFile(markdown: string): void {
  const { example, steps } = readLesson(markdown);
  if (steps.length === 0)
    throw new Error(
      "It has no steps. Each step of a lesson starts with a heading that names a stage: `## sroa`.",
    );
  // A lesson that the input has already stays with it, under Open.
  const shader = example === undefined ? session.peek() : sessionOfExample(exampleById(example));
  openSession({ ...shader, lesson: markdown, view: { pass: steps[0]?.pass, step: 1 } });
}
