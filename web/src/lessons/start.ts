import { exampleById } from "../examples/all";
import { openExample } from "../examples/open";
import { lessons } from "./lessons";

export function startLesson(id: string, step = 1): void {
  const found = lessons.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`There is no lesson called “${id.slice(0, 40)}”.`);
  const first = found.steps[step - 1] ? step : 1;
  const view = { pass: found.steps[first - 1]?.pass, step: first };
  const fragment = `#lesson=${id}${first > 1 ? `&step=${first}` : ""}`;
  openExample(exampleById(found.example ?? ""), fragment, { lesson: found.markdown, view });
}
