/** In place of the diff: what a RUN line gives to FileCheck, with the lines that its checks matched. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { IrLine } from "../ir/IrLine";
import { showDetails } from "../state/layout";
import { codeLineHeight } from "../state/preferences";
import { setView } from "../state/session";
import { selectedStage } from "../state/stages";
import { Button, CopyButton } from "../ui/Button";
import { classes } from "../ui/classes";
import { sentence } from "../ui/format";
import { Pane } from "../ui/Pane";
import { Busy, Empty } from "../ui/Status";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { areStale, type Check, currentCheck, type Outcome, outcome, verdictLooks } from "./outcomes";
import { Tally } from "./TestPanel";

export function CheckedPane() {
  const result = outcome.value;
  const heading = (
    <>
      <h2 class="truncate">Checked output</h2>
      {result && (
        <button type="button" class="tally-link" title="Show each check" onClick={() => showDetails("test")}>
          <Tally outcome={result} />
        </button>
      )}
    </>
  );
  const actions = (
    <>
      <Button
        icon="columns"
        label="Show the diff"
        onClick={() => setView({ pass: selectedStage.peek()?.key ?? "input" })}
      />
      {result && <CopyButton label="Copy the output" text={result.output} disabled={areStale.value} />}
    </>
  );
  return (
    <Pane id="diff" label="Checked output" heading={heading} actions={actions}>
      {!result ? (
        <Busy label="Running the test" />
      ) : result.verdict === "unsupported" && result.checks.length === 0 ? (
        <Empty title="This RUN line cannot be run">{sentence(result.message ?? "")}.</Empty>
      ) : result.output === "" ? (
        <Empty title="The RUN line prints nothing">Errors reach FileCheck only with 2&gt;&amp;1.</Empty>
      ) : (
        <div class={classes("pane-body", areStale.value && "stale")} inert={areStale.value}>
          <Output {...result} />
        </div>
      )}
    </Pane>
  );
}

function Output({ output, checks }: Outcome) {
  const list = useRef<VirtualListHandle>(null);
  const lines = useMemo(() => output.replace(/\n$/, "").split("\n"), [output]);
  const lineOf = ({ outputLine }: Check) => outputLine && Math.min(outputLine, lines.length);
  const byLine = useMemo(() => {
    const groups: Check[][] = [];
    for (const check of checks) (groups[lineOf(check) ?? 0] ??= []).push(check);
    return groups;
  }, [checks]);
  const current = currentCheck.value && lineOf(currentCheck.value);
  const target = current ?? checks.map(lineOf).find(Boolean) ?? 1;
  useLayoutEffect(() => list.current?.scrollTo(target - 1, "center"), [target]);

  function row(index: number) {
    const here = byLine[index + 1] ?? [];
    const failures = here.filter(({ verdict }) => verdict === "fails");
    const verdict = (failures[0] ?? here[0])?.verdict;
    return (
      <div key={index} class={classes("checked-line", verdict, current === index + 1 && "current")}>
        <span class="muted">{index + 1}</span>
        <span title={here.map(({ text }) => text).join("\n")}>{verdict && verdictLooks[verdict].sign}</span>
        <span>
          <IrLine text={lines[index] ?? ""} />
        </span>
        {failures.map(({ line, text, message = "" }) => (
          <p key={line ?? text} class="checked-failure">
            <code>{text}</code> {sentence(message)}.
          </p>
        ))}
      </div>
    );
  }

  return (
    <VirtualList
      handle={list}
      class="checked-output code"
      label="Lines of the checked output"
      count={lines.length}
      rowHeight={codeLineHeight.value}
      renderRow={row}
    />
  );
}
