/** The life of the followed value: its lines in each stage that changed them. */

import type { Following } from "../api";
import { IrLine } from "../ir/IrLine";
import { compilation } from "../state/compilation";
import { followed, followedPlace, goToLine, goToSource } from "../state/follow";
import { showPane } from "../state/layout";
import { type KeyedStage, selectedStage, stageLabel, stages } from "../state/stages";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { Inline } from "../ui/Markdown";
import { Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { compiler } from "../worker/client";

const mostLines = 8;

interface Chapter {
  stage: KeyedStage;
  lines: { number: number; text: string }[];
  omitted: number;
  uses: number;
  rules: string[];
  /** Whether there is no telling which lines are about the value. */
  unknown: boolean;
}

/** Leaves out what differs between stages without anything having happened to the value. */
const gist = ({ lines, unknown }: Chapter) =>
  unknown ? "?" : lines.map(({ text }) => text.replace(/[%#!]\d+/g, "")).join("\n");

async function chaptersOf(value: Following, id: number): Promise<Chapter[]> {
  const changing = stages.peek().filter(({ index, changed }) => index === 0 || changed);
  const byStage = new Map(value.stages.map((entry) => [entry.stage, entry]));
  const chapters = await Promise.all(
    changing.map(async (stage): Promise<Chapter> => {
      const {
        definitions = [],
        related = [],
        uses = [],
        rules = [],
        unknown = false,
      } = byStage.get(stage.index) ?? {};
      const numbers = [...new Set([...definitions, ...related])].sort((a, b) => a - b);
      const shown = numbers.slice(0, mostLines);
      const texts = await compiler.call("lines", id, stage.index, shown);
      const lines = shown.map((number, index) => ({ number, text: texts[index]?.trim() ?? "" }));
      return { stage, lines, omitted: numbers.length - shown.length, uses: uses.length, rules, unknown };
    }),
  );
  return chapters.filter((chapter, index) => gist(chapter) !== (index > 0 ? gist(chapters[index - 1]!) : ""));
}

export function ValuePanel() {
  const value = followed.value;
  const chapters = useQuery(() => value && chaptersOf(value, compilation.peek()?.id ?? 0), [value]);
  if (!value) {
    return (
      <Empty icon="follow" title="Follow a value">
        Click an expression, an instruction or a value, in the source or the diff, to see where it came from
        and what became of it.
      </Empty>
    );
  }
  const { origin } = value;
  const current = chapters?.findLast(({ stage }) => stage.index <= (selectedStage.value?.index ?? 0));
  return (
    <div class="scroll pass-panel" tabIndex={0}>
      <div class="pass-title">
        <h3 class="code">{value.name}</h3>
        <span class="spacer" />
        {origin && (
          <Button class="link-button" onClick={() => goToSource(origin)}>
            Source line {origin.line}
          </Button>
        )}
        <Button class="link-button" onClick={() => (followedPlace.value = undefined)}>
          Stop following
        </Button>
      </div>
      <ol class="chapters">
        {chapters?.map((chapter) => (
          <ChapterItem key={chapter.stage.key} {...chapter} isCurrent={chapter === current} />
        ))}
      </ol>
    </div>
  );
}

function ChapterItem({
  stage,
  lines,
  omitted,
  uses,
  rules,
  unknown,
  isCurrent,
}: Chapter & { isCurrent: boolean }) {
  return (
    <li aria-current={isCurrent}>
      <p>
        <strong>{stageLabel(stage)}</strong>{" "}
        <span class="muted">
          {unknown
            ? "cannot be told: the log numbers its values anew"
            : lines.length === 0
              ? "removed it"
              : uses > 0 && plural(uses, "use")}
        </span>
      </p>
      {rules.map((rule) => (
        <p key={rule} class="rule">
          <Inline text={rule} />
        </p>
      ))}
      {lines.map(({ number, text }) => (
        <button
          key={number}
          type="button"
          class="code truncate"
          onClick={() => {
            goToLine(stage.index, number);
            showPane("diff");
          }}
        >
          <IrLine text={text} language={stage.language} />
        </button>
      ))}
      {omitted > 0 && <p class="muted">And {plural(omitted, "more line")}</p>}
    </li>
  );
}
