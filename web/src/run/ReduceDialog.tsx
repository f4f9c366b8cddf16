/** Shrinks the source while it keeps a fault that the user chooses. */

import { useEffect, useId, useMemo, useState } from "preact/hooks";
import { IrBlock } from "../ir/IrLine";
import { filesOf } from "../share/session";
import { compilation, firstError, language } from "../state/compilation";
import { deriveSession, options, session, source } from "../state/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { messageOf, plural } from "../ui/format";
import { Inline } from "../ui/Markdown";
import { Callout, Spinner } from "../ui/Status";
import { Cancelled } from "../worker/protocol";
import { inputs } from "./inputs";
import { createLab, type Goal, type Reduction } from "./lab";
import { report } from "./results";

const goals = [
  { kind: "error", label: "An error or a warning", field: "Its words", hint: "The first error" },
  { kind: "differenceOn", label: "A pass that changes the result" },
  { kind: "output", label: "Some text in the output", field: "The text", hint: "dx.op.rawBufferLoad" },
] as const;

/** How often progress is shown, in ms. */
const slice = 150;
const longestPreview = 200;

function useReduction() {
  const lab = useMemo(createLab, []);
  const [isRunning, setRunning] = useState(false);
  const [reduction, setReduction] = useState<Reduction>();
  const [failure, setFailure] = useState<string>();
  useEffect(() => () => lab.cancel(), []);

  async function start(goal: Goal): Promise<void> {
    setRunning(true);
    setReduction(undefined);
    setFailure(undefined);
    try {
      await lab.call("startReducing", compilation.peek()?.input ?? source.peek(), goal, options.peek());
      for (let done = false; !done;) {
        const next = await lab.call("reduceFor", slice);
        setReduction(next);
        done = next.done;
      }
    } catch (error) {
      if (!(error instanceof Cancelled)) setFailure(messageOf(error));
    }
    setRunning(false);
  }

  return { isRunning, reduction, failure, start, stop: () => lab.cancel() };
}

export function ReduceDialog({ onClose }: { onClose: () => void }) {
  const likeliest = firstError.value ? "error" : report.value?.finding ? "differenceOn" : "output";
  const [kind, setKind] = useState<(typeof goals)[number]["kind"]>(likeliest);
  const [text, setText] = useState("");
  const { isRunning, reduction, failure, start, stop } = useReduction();
  const form = useId();
  const chosen = goals.find((goal) => goal.kind === kind);

  if (compilation.value?.summary.imported) {
    return (
      <Dialog title="Reduce" onClose={onClose}>
        <Callout tone="accent">
          A log cannot be reduced here, since its passes ran elsewhere. To reduce one of its stages with
          Dixel’s passes, select it and choose “Use as input”.
        </Callout>
      </Dialog>
    );
  }

  const adopt = ({ files, flags, lines, originalLines }: Reduction) => {
    const reduced = { files: filesOf(files), flags: flags || undefined, language: language.peek() };
    deriveSession(
      // A test's RUN lines go with its comments, and the options that they set must stay.
      { ...session.peek(), ...reduced, runLine: undefined, followedRun: undefined },
      `Reduced from ${originalLines} to ${plural(lines, "line")}.`,
    );
    onClose();
  };
  const footer = isRunning ? (
    <Button key="stop" variant="outlined" icon="stop" onClick={stop}>
      Stop
    </Button>
  ) : (
    <>
      <Button type="submit" form={form} variant={reduction ? "outlined" : "primary"}>
        {reduction ? "Start again" : "Start"}
      </Button>
      {reduction && (
        <Button variant="primary" onClick={() => adopt(reduction)}>
          Use as the source
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Reduce" footer={footer} onClose={onClose}>
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          void start(kind === "differenceOn" ? { kind, inputs: inputs.peek() } : { kind, text });
        }}
      >
        <fieldset class="run-goals" disabled={isRunning}>
          <legend class="muted">Cut the source down for as long as it keeps</legend>
          {goals.map((goal) => (
            <label key={goal.kind} class="checkbox">
              <input type="radio" name="goal" checked={goal === chosen} onChange={() => setKind(goal.kind)} />
              {goal.label}
            </label>
          ))}
          {chosen && "field" in chosen && (
            <label class="field">
              <span>{chosen.field}</span>
              <input
                value={text}
                placeholder={chosen.hint}
                required={kind === "output"}
                spellcheck={false}
                onInput={(event) => setText(event.currentTarget.value)}
              />
            </label>
          )}
        </fieldset>
      </form>
      {failure && (
        <Callout tone="danger">
          <Inline text={`Nothing to reduce: ${failure}.`} />
        </Callout>
      )}
      {(isRunning || reduction) && <Progress reduction={reduction} isRunning={isRunning} />}
    </Dialog>
  );
}

function Progress({ reduction, isRunning }: { reduction?: Reduction; isRunning: boolean }) {
  const {
    lines = 1,
    originalLines = 1,
    tests = 0,
    activity = "starting",
    done,
    files = [],
  } = reduction ?? {};
  const text = files.map(({ name, text }) => (files.length > 1 ? `// ${name}\n${text}` : text)).join("\n");
  const state = isRunning ? activity : done ? "nothing more can be cut" : "stopped";
  return (
    <div class="run-progress">
      {isRunning && (
        <progress aria-label="Lines removed" max={originalLines} value={Math.max(0, originalLines - lines)} />
      )}
      <p>
        {reduction && <strong>{`${originalLines} → ${plural(lines, "line")}`}</strong>}
        <span class="muted spacer" role="status">
          {state}
        </span>
        <span class="muted">{plural(tests, "try", "tries")}</span>
        {isRunning && <Spinner label="Reducing" />}
      </p>
      {!isRunning && lines <= longestPreview && <IrBlock text={text.trim()} />}
    </div>
  );
}
