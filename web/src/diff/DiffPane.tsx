/** The middle pane: the IR before and after the selected pass, as a diff or a graph. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Problem } from "../details/ProblemsPanel";
import { step } from "../lessons/state";
import { stageText, takeAsInput } from "../passes/actions";
import { PassNote } from "../passes/PassNote";
import { Counts } from "../passes/PassesPane";
import { crash, firstError, isBlank, recompile, upToDate } from "../state/compilation";
import { isEmbedded, isPhone, showGraph } from "../state/layout";
import { reportFailure } from "../state/notices";
import { codeLineHeight, foldUnchanged, presenting, shortenNames, wrapDiff } from "../state/preferences";
import { name, setView, view } from "../state/session";
import {
  baseStage,
  isIr,
  isStale,
  stageLabel,
  type KeyedStage,
  readable,
  selectedFunction,
  selectedStage,
  selectStage,
  showsOutput,
  stages,
  stepStage,
} from "../state/stages";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { copyText, download } from "../ui/files";
import { lazy } from "../ui/lazy";
import { Menu, MenuItem } from "../ui/Menu";
import { Pane } from "../ui/Pane";
import { Busy, Empty } from "../ui/Status";
import { loaded } from "../worker/modules";
import { hasRoomToSplit, isSplit, stepChange, toggleLayout } from "./commands";
import { model, startDiff } from "./controller";
import { DiffView } from "./DiffView";
import { FilterBar } from "./FilterBar";
import "./diff.css";

const GraphView = lazy(
  async () => (await import("../graph/GraphView")).GraphView,
  () => <Busy label="Loading the graph" />,
);

/** The narrowest pane, in line heights, in which two columns are worth reading. */
const narrowestSplit = 35;
/** A longer list would be slow to draw and no use to choose from. */
const mostChoices = 400;

export function DiffPane() {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(startDiff, []);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const width = entry?.contentRect.width;
      if (width) hasRoomToSplit.value = width >= narrowestSplit * codeLineHeight.peek();
    });
    if (body.current) observer.observe(body.current);
    return () => observer.disconnect();
  }, []);

  return (
    <Pane id="diff" label="Diff" heading={<Heading />} actions={<Actions />}>
      <div ref={body} class="pane-body">
        <Body />
      </div>
    </Pane>
  );
}

function Heading() {
  const stage = selectedStage.value;
  const outline = model.value?.outline;
  return (
    <>
      <span class="stepper">
        <Button
          icon="chevron-left"
          label="Previous changing pass"
          disabled={!stage}
          onClick={() => stepStage(-1)}
        />
        <Button
          icon="chevron-right"
          label="Next changing pass"
          disabled={!stage}
          onClick={() => stepStage(1)}
        />
      </span>
      <h2 class="truncate">
        {showsOutput.value && !stage?.failed
          ? readable.value?.container
            ? "DXIL"
            : "Output"
          : stage
            ? stageLabel(stage)
            : "Diff"}
      </h2>
      {stage && outline && outline.changes.length > 0 && <Counts {...outline} />}
    </>
  );
}

function Actions() {
  const stage = selectedStage.value;
  const functions = readable.value?.summary.functions ?? [];
  const hasOneShader = functions.length < 2 || /^.s_/.test(readable.value?.summary.profile ?? "");
  const hasChanges = !showGraph.value && !!model.value?.outline.changes.length;
  if (!stage) return null;
  return (
    <>
      <select
        hidden={!isIr(stage)}
        class={classes("function-choice", hasOneShader && !selectedFunction.value && "when-roomy")}
        aria-label="Function"
        value={selectedFunction.value ?? ""}
        onChange={(event) => setView({ function: event.currentTarget.value || undefined })}
      >
        <option value="">Whole module</option>
        {[...new Set([...functions.slice(0, mostChoices), selectedFunction.value])].map(
          (name) => name && <option key={name} value={name}>{`@${name}`}</option>,
        )}
      </select>
      <span class="when-wide" hidden={baseStage.value === stage}>
        <Button
          icon="arrow-up"
          label="Previous change"
          disabled={!hasChanges}
          onClick={() => stepChange(-1)}
        />
        <Button icon="arrow-down" label="Next change" disabled={!hasChanges} onClick={() => stepChange(1)} />
        <Button icon="columns" label="Side by side" pressed={isSplit.value} onClick={toggleLayout} />
      </span>
      <Button
        disabled={!isIr(stage)}
        icon="graph"
        label="Control-flow graph"
        pressed={showGraph.value}
        onClick={() => (showGraph.value = !showGraph.value)}
      />
      <Menu label="Diff options" icon="more">
        <MenuItem checked={isSplit.value} shortcut="U" onSelect={toggleLayout}>
          Side by side
        </MenuItem>
        <MenuItem
          checked={foldUnchanged.value}
          shortcut="F"
          onSelect={() => (foldUnchanged.value = !foldUnchanged.value)}
        >
          Fold unchanged lines
        </MenuItem>
        <MenuItem checked={wrapDiff.value} shortcut="W" onSelect={() => (wrapDiff.value = !wrapDiff.value)}>
          Wrap long lines
        </MenuItem>
        <MenuItem checked={shortenNames.value} onSelect={() => (shortenNames.value = !shortenNames.value)}>
          Shorten mangled names
        </MenuItem>
        <MenuItem onSelect={() => void stageText(stage).then(copyText, reportFailure)}>
          Copy this stage’s text
        </MenuItem>
        <MenuItem
          onSelect={() =>
            void stageText(stage).then(
              (text) =>
                download(
                  `${name.value}.${stage.name}.${isIr(stage) ? "ll" : stage.language === "hlsl" ? "hlsl" : "txt"}`,
                  text,
                ),
              reportFailure,
            )
          }
        >
          Download this stage’s text
        </MenuItem>
      </Menu>
    </>
  );
}

function Body() {
  const [stage, diff, error] = [selectedStage.value, model.value, firstError.value];
  if (crash.value) {
    const retry = (
      <Button variant="outlined" onClick={() => recompile()}>
        Try again
      </Button>
    );
    return (
      <Empty icon="error" title="The compiler stopped" action={retry}>
        The reason: {crash.value}. Your text is safe. Edit it to compile again, or export a repro file to
        report this.
      </Empty>
    );
  }
  if (isBlank.value) {
    return (
      <Empty icon="code" title="Nothing to compile yet">
        Write or paste HLSL or LLVM IR into the editor, drop a file on the page, or choose one of the
        examples.
      </Empty>
    );
  }
  const isAwaited = loaded.value === "nothing" && (diff?.request.after !== stage?.index || !upToDate.value);
  return (
    <>
      {stage && diff ? (
        <div class={classes("pane-body", (isStale.value || isAwaited) && "stale")} inert={isStale.value}>
          {!showsOutput.value && isIr(stage) && <StageBar stage={stage} />}
          {diff.asides && !showGraph.value && !presenting.value && <FilterBar />}
          {showGraph.value && isIr(stage) ? <GraphView /> : <DiffView diff={diff} />}
          {!showsOutput.value && !error && !presenting.value && !(isPhone.value && step.value) && (
            <PassNote stage={stage} />
          )}
        </div>
      ) : isStale.value ? (
        <Empty icon="error" title="The source does not compile yet">
          Mend the problem below, and every pass shows up here.
        </Empty>
      ) : (
        <Busy label="Compiling" />
      )}
      {error && (
        <div class="diff-error" role="alert" tabIndex={0}>
          <Problem {...error} />
        </div>
      )}
    </>
  );
}

function StageOptions({ chosen }: { chosen?: KeyedStage }) {
  const first = Math.max(0, (chosen?.index ?? 0) - mostChoices / 2);
  return stages.value
    .filter(isIr)
    .slice(first, first + mostChoices)
    .map(({ key }) => <option key={key}>{key}</option>);
}

/** Names the two stages that are compared. Either can be any stage. */
function StageBar({ stage }: { stage: KeyedStage }) {
  const base = baseStage.value;
  const isPinned = base?.key === view.value.base;
  const isUnchanged =
    base !== stage && model.value?.request.after === stage.index && !model.value.outline.changes.length;
  return (
    <div class="stage-bar">
      <div>
        <label hidden={base === stage && !isPinned}>
          <span class="muted">Before</span>
          <select
            value={isPinned ? base?.key : ""}
            onChange={(event) => setView({ base: event.currentTarget.value || undefined, lines: undefined })}
          >
            <option value="">{isPinned ? "the previous stage" : `${base?.name} (previous)`}</option>
            <StageOptions chosen={base} />
          </select>
        </label>
        {isPinned && (
          <Button
            icon="close"
            label="Compare with the previous stage"
            onClick={() => setView({ base: undefined })}
          />
        )}
      </div>
      <div>
        <label class="stage-after">
          <span class="muted">After</span>
          <select
            value={stage.key}
            onChange={(event) =>
              selectStage(stages.value.findIndex(({ key }) => key === event.currentTarget.value))
            }
          >
            <StageOptions chosen={stage} />
          </select>
        </label>
        {isUnchanged && !stage.failed && <span class="badge">no change</span>}
        {!isEmbedded && (
          <Button title="Make the IR of this stage the source" onClick={() => takeAsInput(stage)}>
            Use as input
          </Button>
        )}
      </div>
    </div>
  );
}
