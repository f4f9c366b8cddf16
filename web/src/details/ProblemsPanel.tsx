import type { Diagnostic } from "../api";
import { diagnostics } from "../state/compilation";
import { goToSource } from "../state/follow";
import { showPane } from "../state/layout";
import { selectStage, stages } from "../state/stages";
import { Button, CopyButton } from "../ui/Button";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { Empty } from "../ui/Status";

const mostShown = 100;

export function Problem({ severity, message, help, pass, location }: Diagnostic) {
  const stage = stages.value.findLast(({ name }) => name === pass);
  const command = help && /\bclang [^`\n]+/.exec(help)?.[0];
  return (
    <div class={`problem ${severity}`}>
      <Icon name={severity} />
      <div class="prose spacer">
        <p>
          <span class="visually-hidden">{severity}: </span>
          <Inline text={message} />
        </p>
        {help && (
          <p class="muted problem-help">
            <Inline text={help} />
          </p>
        )}
      </div>
      <div class="problem-links">
        {command && <CopyButton text={command} label="Copy the command" />}
        {stage && (
          <Button
            title="Show this pass"
            onClick={() => {
              selectStage(stage.index);
              showPane("diff");
            }}
          >
            {stage.name}
          </Button>
        )}
        {location && (
          <Button onClick={() => goToSource(location.line, location.column)}>
            Line {location.line}:{location.column}
          </Button>
        )}
      </div>
    </div>
  );
}

export function ProblemsPanel() {
  const all = diagnostics.value;
  if (all.length === 0) {
    return (
      <Empty icon="check" title="No problems found">
        Dixel’s checks are not Microsoft’s validator, which has the last word.
      </Empty>
    );
  }
  return (
    <div class="scroll" tabIndex={0}>
      {all.slice(0, mostShown).map((diagnostic) => (
        <Problem {...diagnostic} />
      ))}
      {all.length > mostShown && (
        <p class="problem muted">And {plural(all.length - mostShown, "more problem")}.</p>
      )}
    </div>
  );
}
