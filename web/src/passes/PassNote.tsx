/** What the selected pass does: a sentence under the diff, and on request all of it. */

import { about, compilation, upToDate } from "../state/compilation";
import { isEmbedded } from "../state/layout";
import { explainPass } from "../state/preferences";
import type { KeyedStage } from "../state/stages";
import { Button } from "../ui/Button";
import { Inline, Markdown } from "../ui/Markdown";
import { Badge } from "../ui/Status";
import { isolate, spellingOf, switchOff } from "./actions";
import { passSpelled } from "./pipeline";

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

/** The second click of a double click would hit the pass that took this one's place. */
const once = (act: () => void) => (event: MouseEvent) => event.detail <= 1 && upToDate.peek() && act();

export function PassNote({ stage }: { stage: KeyedStage }) {
  const isImported = compilation.value?.summary.imported ?? false;
  const printed = stage.name.includes("print") && compilation.value?.summary.log;
  const text = explanation(stage, isImported);
  const isOpen = explainPass.value || !!printed;
  return (
    <aside key={stage.key} class="pass-note" aria-label="This pass">
      <div class="pass-title">
        <h3>{stage.title}</h3>
        {stage.ours && (
          <Badge tone="accent" title="Dixel’s own pass. LLVM has none like it.">
            not in LLVM
          </Badge>
        )}
        <span class="spacer" />
        {spellingOf(stage) && !isEmbedded && (
          <>
            <Button
              class="link-button"
              title="Take this pass’s input as the source, and run nothing else"
              onClick={once(() => isolate(stage))}
            >
              Run alone
            </Button>
            {!isImported && (
              <Button class="link-button" onClick={once(() => switchOff(stage))}>
                Switch off
              </Button>
            )}
          </>
        )}
        <Button
          icon={isOpen ? "chevron-down" : "chevron-up"}
          label={isOpen ? "Say less" : "Say more about this pass"}
          aria-expanded={isOpen}
          disabled={!!printed}
          onClick={() => (explainPass.value = !isOpen)}
        />
      </div>
      {isOpen ? (
        <div class="scroll" tabIndex={0}>
          {printed && <pre class="code-block printed">{printed.slice(0, longestPrinted)}</pre>}
          <Markdown text={text} />
        </div>
      ) : (
        <div class="prose muted">
          <p>
            <Inline text={/^.*?\.(?=\s+[A-Z`]|\s*$)/s.exec(text)?.[0] ?? text} />
          </p>
        </div>
      )}
    </aside>
  );
}
