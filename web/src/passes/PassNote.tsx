/** What the selected pass does: a sentence under the diff, and on request all of it. */

import type { Likeness } from "../api";
import { Remarks } from "../details/Remarks";
import { about, compilation, remarks, upToDate } from "../state/compilation";
import { isEmbedded } from "../state/layout";
import { explainPass } from "../state/preferences";
import { isPass, type KeyedStage } from "../state/stages";
import { Button } from "../ui/Button";
import { Inline, Markdown } from "../ui/Markdown";
import { Badge } from "../ui/Status";
import { isolate, spellingOf, switchOff } from "./actions";

const mostRemarks = 2;
/** How much is shown of what a printing pass has to say. */
const longestPrinted = 50_000;

const frontEndWords: Record<string, string> = {
  preprocessed: "The source with its includes in place, its macros expanded and its conditionals decided.",
  tree: "The program as the checker understands it, with a type on each expression and every conversion spelled out.",
  input: "The front end’s plain IR, in which each variable lives in memory and nothing is optimized yet.",
};

const likenesses: Record<Likeness, [label: string, title: string]> = {
  exact: ["as in LLVM", "It prints what LLVM’s pass prints, but for the listed differences."],
  sameJob: ["like LLVM’s", "It does the job of LLVM’s pass of this name, though not line for line."],
  ours: ["not in LLVM", "Dixel’s own pass. LLVM has none like it."],
};

function explanation(stage: KeyedStage, isImported: boolean): string {
  if (!isPass(stage) && compilation.value?.summary.language === "hlsl")
    return frontEndWords[stage.name] ?? "";
  if (!isPass(stage) && stage.name === "input") {
    return isImported
      ? "The first IR in the log."
      : "The source as it was parsed and then printed again: intrinsics are declared and mangled, and older or newer spellings are brought to one dialect.";
  }
  const pass = about.value?.passes.find(({ name }) => name === stage.name);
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
        <h3 class="truncate" title={stage.title}>
          {stage.title}
        </h3>
        {stage.likeness && (
          <Badge tone={stage.ours ? "accent" : undefined} title={likenesses[stage.likeness][1]}>
            {likenesses[stage.likeness][0]}
          </Badge>
        )}
        <span class="spacer" />
        {spellingOf(stage) && !isEmbedded && (
          <>
            <Button
              class="link-button"
              icon="play"
              label="Run alone"
              title="Run alone: take this pass’s input as the source, and run nothing else"
              onClick={once(() => isolate(stage))}
            >
              <span>Run alone</span>
            </Button>
            {!isImported && (
              <Button
                class="link-button"
                icon="power"
                label="Switch off"
                onClick={once(() => switchOff(stage))}
              >
                <span>Switch off</span>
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
          {stage.rules.length > 0 && (
            <ul class="rule-list" aria-label="Rules that applied">
              {stage.rules.map(({ rule, count }) => (
                <li key={rule}>
                  <Inline text={rule} /> <span class="muted">× {count}</span>
                </li>
              ))}
            </ul>
          )}
          <Markdown text={text} />
        </div>
      ) : (
        <div class="prose muted">
          <p>
            <Inline text={/^.*?\.(?=\s+[A-Z`]|\s*$)/s.exec(text)?.[0] ?? text} />
          </p>
        </div>
      )}
      <Remarks
        remarks={remarks.value.filter((remark) => remark.stage === stage.index).slice(0, mostRemarks)}
      />
    </aside>
  );
}
