import type { Diagnostic, Note, Site } from "../api";
import { compilation, diagnostics, remarks } from "../state/compilation";

import { showPane } from "../state/layout";
import { selectStage, stages } from "../state/stages";
import { Button, CopyButton } from "../ui/Button";
import { plural, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { Empty } from "../ui/Status";
import { Remarks } from "./Remarks";
import { SourceLink } from "./SourceLink";

const mostShown = 100;

/** The line that a problem is on, with its range marked. */
function Quote({ lineText, location: { line, column, endLine, endColumn } }: Site) {
  const indent = lineText.length - lineText.trimStart().length;
  const end = endLine === line ? Math.max(endColumn - 1, column) : lineText.length;
  if (lineText.trim() === "") return null;
  return (
    <pre class="problem-quote">
      {lineText.slice(indent, column - 1)}
      <mark>{lineText.slice(column - 1, end)}</mark>
      {lineText.slice(end)}
    </pre>
  );
}

function NoteItem({ message, site }: Note) {
  return (
    <li>
      <Inline text={sentence(message)} /> {site && <SourceLink file={site.file} {...site.location} />}
    </li>
  );
}

export function Problem({ severity, message, help, pass, site, notes = [] }: Diagnostic) {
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
        {site && <Quote {...site} />}
        {notes.length > 0 && (
          <ul class="problem-notes muted">
            {notes.map((note) => (
              <NoteItem {...note} />
            ))}
          </ul>
        )}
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
        {site && <SourceLink file={site.file} {...site.location} />}
      </div>
    </div>
  );
}

export function ProblemsPanel() {
  const all = diagnostics.value;
  if (all.length === 0 && compilation.value?.summary.imported) {
    return (
      <Empty icon="info" title="The log reports no error">
        Its passes ran elsewhere, so Dixel has not checked them. The Run tab can.
      </Empty>
    );
  }
  if (all.length === 0 && remarks.value.length === 0) {
    return (
      <Empty icon="check" title="No problems in the source">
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
      <Remarks remarks={remarks.value.slice(0, mostShown)} />
    </div>
  );
}
