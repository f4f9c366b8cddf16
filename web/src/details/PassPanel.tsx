/** What the selected pass does. */

import { isolate, spellingOf, switchOff } from "../passes/actions";
import { passSpelled } from "../passes/pipeline";
import { about, compilation } from "../state/compilation";
import { type KeyedStage, selectedStage } from "../state/stages";
import { Button } from "../ui/Button";
import { Markdown } from "../ui/Markdown";
import { Badge, Empty } from "../ui/Status";

/** How much is shown of what a printing pass has to say. */
const longestPrinted = 50_000;

function explanation(stage: KeyedStage, isImported: boolean): string {
  if (stage.index === 0) {
    return isImported
      ? "The first IR in the log."
      : "The source as it was parsed and then printed again: intrinsics are declared and mangled, and older or newer spellings are brought to one dialect.";
  }
  const pass = passSpelled(stage.name, about.value?.passes ?? []);
  return (
    pass?.doc ?? "This pass is named in the log. Dixel has no pass of that name, and so no description of it."
  );
}

export function PassPanel() {
  const stage = selectedStage.value;
  const isImported = compilation.value?.summary.imported ?? false;
  const printed = stage?.name.includes("print") && compilation.value?.summary.log;
  if (!stage)
    return (
      <Empty title="No pass is selected">Each pass explains itself here, once the source compiles.</Empty>
    );
  return (
    <div key={stage.key} class="scroll pass-panel" tabIndex={0}>
      <div class="pass-title">
        <h3>{stage.title}</h3>
        {stage.ours && <Badge tone="accent">Dixel’s own, not in LLVM</Badge>}
        <span class="spacer" />
        {spellingOf(stage) && (
          <>
            <Button
              variant="outlined"
              title="Take this pass’s input as the source, and run nothing else"
              onClick={() => isolate(stage)}
            >
              Run alone
            </Button>
            {!isImported && (
              <Button variant="outlined" onClick={() => switchOff(stage)}>
                Switch off
              </Button>
            )}
          </>
        )}
      </div>
      {printed && <pre class="code-block printed">{printed.slice(0, longestPrinted)}</pre>}
      <Markdown text={explanation(stage, isImported)} />
    </div>
  );
}
