/** The choice among a lit test's RUN lines, and the verdict on each of its checks. */

import { useState } from "preact/hooks";
import { llvmVersion } from "../app/facts";
import { revealSource } from "../state/follow";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Inline } from "../ui/Markdown";
import { Badge, Busy, Callout } from "../ui/Status";
import {
  areStale,
  type Check,
  currentCheck,
  type Outcome,
  outcome,
  outcomes,
  showInOutput,
  verdictLooks,
} from "./outcomes";
import { chooseRun, chosenRun, hasCheckedOutput, isAsWritten, litTest, showsChecked } from "./state";
import "./lit.css";

const DifferencesDialog = lazy(async () => (await import("./DifferencesDialog")).DifferencesDialog);

const mostListed = 500;

export function Tally({ outcome: { verdict, checks } }: { outcome: Outcome }) {
  const held = checks.filter((check) => check.verdict === "holds").length;
  const tone = verdict === "holds" ? "success" : verdict === "fails" ? "danger" : "warning";
  const word = { success: "Passes", danger: "Fails", warning: "Cannot tell" }[tone];
  return <Badge tone={tone}>{checks.length > 0 ? `${word}: ${held} of ${checks.length} hold` : word}</Badge>;
}

export function TestPanel() {
  const [test, run, result] = [litTest.value, chosenRun.value, outcome.value];
  if (!test || !run || !result) return <Busy label="Running the test" />;
  const isPressing = (check: Check) => check.message !== undefined;
  const checks = [
    ...result.checks.filter(isPressing),
    ...result.checks.filter((check) => !isPressing(check)),
  ];
  return (
    <>
      <div class="toolbar test-bar">
        <select
          aria-label="RUN line"
          title={run.command}
          value={test.chosen}
          onChange={({ currentTarget }) => chooseRun(test.runs[currentTarget.selectedIndex]?.command ?? "")}
        >
          {test.runs.map(({ line, command }, index) => (
            <option key={index} value={index}>
              {`${verdictLooks[outcomes.value?.[index]?.verdict ?? "notReached"].sign} ${line}: ${command}`}
            </option>
          ))}
        </select>
        <span role="status" class={classes(areStale.value && "stale")}>
          <Tally outcome={result} />
        </span>
        {hasCheckedOutput.value && !showsChecked.value && (
          <Button icon="file" label="Show the checked output" onClick={() => showInOutput()} />
        )}
      </div>
      <div class={classes("test-results", areStale.value && "stale")} inert={areStale.value} tabIndex={0}>
        {result.difference && <OnPurpose {...result.difference} />}
        {result.message && (
          <Callout tone={result.verdict === "fails" ? "danger" : "warning"}>
            {result.verdict === "fails" ? result.message : `This line is not run: ${result.message}`}.
          </Callout>
        )}
        {test.isExpectedToFail && <Callout tone="accent">XFAIL says that this test should fail.</Callout>}
        {!isAsWritten.value && (
          <Callout tone="accent">
            The verdicts are for the RUN line as written, not for the options that you have changed.{" "}
            <button type="button" class="text-link" onClick={() => chooseRun(run.command)}>
              Follow the RUN line again
            </button>
          </Callout>
        )}
        {!run.isChecked && !result.message && <p class="muted">This line gives nothing to FileCheck.</p>}
        <ul aria-label="Checks">
          {checks.slice(0, mostListed).map((check) => (
            <CheckRow key={check.line ?? check.text} check={check} />
          ))}
        </ul>
        {result.verdict === "fails" && !result.difference && (
          <p class="muted">
            Dixel follows LLVM {llvmVersion}. A later test may check for what has changed since.
          </p>
        )}
        {checks.length > mostListed && (
          <p class="muted">The editor’s gutter has the other {checks.length - mostListed}.</p>
        )}
      </div>
    </>
  );
}

function CheckRow({ check }: { check: Check }) {
  const { line, text, verdict, message } = check;
  function show() {
    if (line) revealSource({ line });
    showInOutput(check);
  }
  return (
    <li>
      <button
        type="button"
        class={`check ${verdict}`}
        aria-current={check === currentCheck.value}
        onClick={show}
      >
        <Icon name={verdictLooks[verdict].icon} />
        <span class="visually-hidden">{verdictLooks[verdict].word}</span>
        <span class="code muted">{line}</span>
        <span class={classes("code", !message && "truncate")}>{text}</span>
        {message && <span class="check-message">{sentence(message)}.</span>}
      </button>
    </li>
  );
}

function OnPurpose({ name, llvm, dixel }: NonNullable<Outcome["difference"]>) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Callout tone="accent">
      <strong>Dixel differs here on purpose.</strong>{" "}
      <Inline text={`LLVM ${llvmVersion} ${llvm}. Dixel ${dixel}.`} />{" "}
      <button type="button" class="text-link" onClick={() => setOpen(true)}>
        See the row {name}
      </button>
      {isOpen && <DifferencesDialog row={name} onClose={() => setOpen(false)} />}
    </Callout>
  );
}
