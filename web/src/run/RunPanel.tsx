/** Runs the shader on buffers that the user can edit, and checks every stage against the input. */

import { useEffect, useState } from "preact/hooks";
import { compilation, firstError, isCompiling } from "../state/compilation";
import { isStale } from "../state/stages";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Inline } from "../ui/Markdown";
import { Busy, Empty, Spinner, type Tone, toneIcons } from "../ui/Status";
import { BufferGrid } from "./BufferGrid";
import { inputs } from "./inputs";
import { InputsMenu } from "./InputsMenu";
import { ReduceDialog } from "./ReduceDialog";
import { chooseReference, Reference, verdictTones } from "./Reference";
import { activity, cancel, checkStages, preview, refusal, report, runInput } from "./results";
import "./run.css";

export function RunPanel() {
  const [isReducing, setReducing] = useState(false);
  useEffect(() => void runInput(), [compilation.value, inputs.value]);

  const isReadable = !isStale.value;
  const isChecking = activity.value === "checking";
  return (
    <>
      <div class="toolbar run-toolbar">
        <Button
          variant={isChecking ? "outlined" : "primary"}
          class="run-check"
          icon={isChecking ? "stop" : "play"}
          title={isChecking ? undefined : "Run every stage, and find the first pass that changes a result"}
          disabled={!isChecking && (!isReadable || isCompiling.value)}
          onClick={isChecking ? cancel : () => void checkStages()}
        >
          {isChecking ? "Cancel" : "Check"}
        </Button>
        <div class="run-status" role="status">
          {isReadable && <Status />}
        </div>
        <InputsMenu />
        <Button
          icon="box"
          title="Run another compiler’s container on the same inputs. You can also drop one here."
          onClick={() => void chooseReference()}
        >
          Against…
        </Button>
        <Button
          icon="filter"
          title="Shrink the source while it keeps a fault"
          onClick={() => setReducing(true)}
        >
          Reduce
        </Button>
      </div>
      <Reference />
      {isReadable ? (
        <Buffers />
      ) : (
        <Empty icon="error" title="The source cannot be run yet">
          <Inline text={firstError.value?.message ?? ""} />
        </Empty>
      )}
      {isReducing && <ReduceDialog onClose={() => setReducing(false)} />}
    </>
  );
}

function news(): { tone: Tone; text: string } | undefined {
  const { error, warnings = [] } = preview.value ?? {};
  if (refusal.value) return { tone: "danger", text: sentence(refusal.value) };
  if (report.value) return { tone: verdictTones[report.value.verdict], text: sentence(report.value.summary) };
  if (error) return { tone: "warning", text: sentence(error) };
  if (warnings.length > 0) return { tone: "warning", text: warnings.map(sentence).join(" ") };
  return undefined;
}

/** A pass's name keeps its case. */
function sentence(message: string): string {
  return `${message.replace(/^[a-z](?=[a-z]* )(?!\S* changes)/, (letter) => letter.toUpperCase())}.`;
}

function Status() {
  const message = news();
  if (activity.value === "checking") {
    return (
      <span class="muted">
        Running {plural(compilation.value?.summary.stages.length ?? 0, "stage")}… <Spinner label="Checking" />
      </span>
    );
  }
  if (!message) return <span class="muted">Does every pass keep these results?</span>;
  return (
    <span class={`run-verdict tone-${message.tone}`}>
      <Icon name={toneIcons[message.tone]} />
      <span>
        <Inline text={message.text} />
      </span>
    </span>
  );
}

function Buffers() {
  const shown = preview.value;
  if (shown && shown.tables.length > 0) return <BufferGrid preview={shown} finding={report.value?.finding} />;
  if (!shown && !refusal.value) return <Busy label="Running" />;
  return (
    <Empty icon="play" title="No buffers to show">
      A compute shader’s buffers show here. For a pixel shader or a texture, see the Picture tab.
    </Empty>
  );
}
