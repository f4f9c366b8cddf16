/** The list of stages, with what each did. */

import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { compilation, isCompiling } from "../state/compilation";
import { followed } from "../state/follow";
import { isPhone, showPane } from "../state/layout";
import { hideIdlePasses, presenting } from "../state/preferences";
import { options, setOptions, setView } from "../state/session";
import {
  isStale,
  type KeyedStage,
  selectedStage,
  selectStage,
  stages,
  type Verdict,
  verdicts,
} from "../state/stages";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Pane } from "../ui/Pane";
import { rovingIndex } from "../ui/roving";
import { Badge, Busy, Empty } from "../ui/Status";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { isCustomPipeline } from "./pipeline";
import "./passes.css";

export function OursBadge() {
  return (
    <Badge tone="accent" title="Dixel’s own pass. LLVM has none like it.">
      ours
    </Badge>
  );
}

export function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="counts" title={`Lines added: ${added}. Lines removed: ${removed}.`}>
      <span class={added > 0 ? "added" : "muted"}>+{added}</span>{" "}
      <span class={removed > 0 ? "removed" : "muted"}>−{removed}</span>
    </span>
  );
}

const isIdle = (stage: KeyedStage) => stage.index > 0 && !stage.changed && !stage.failed;

export function PassesPane() {
  const all = stages.value;
  const heading = (
    <>
      <h2>Passes</h2>
      {all.length > 1 && !presenting.value && (
        <span class="muted truncate pass-tally">
          {all.filter((stage) => stage.index > 0 && stage.changed).length} of {all.length - 1} made changes
        </span>
      )}
    </>
  );
  const actions = !presenting.value && (
    <Button
      icon="filter"
      label="Hide passes that changed nothing"
      pressed={hideIdlePasses.value}
      onClick={() => (hideIdlePasses.value = !hideIdlePasses.value)}
    />
  );
  return (
    <Pane id="passes" label="Passes" heading={heading} actions={actions}>
      <PipelineNotice />
      {all.length > 0 ? (
        <div class={classes("pane-body", isStale.value && "stale")} inert={isStale.value}>
          <PassList />
        </div>
      ) : (
        <NoPasses />
      )}
    </Pane>
  );
}

function NoPasses() {
  if (!compilation.value && isCompiling.value) return <Busy label="Compiling" />;
  return <Empty title="No pass has run">They run as soon as the source is valid IR.</Empty>;
}

function PipelineNotice() {
  const { passes, startAfter, stopAfter } = options.value;
  if (compilation.value?.summary.imported) return <div class="pipeline-notice">From an imported log</div>;
  if (!isCustomPipeline(options.value)) return null;
  const bounds = [startAfter && `Starts after ${startAfter}`, stopAfter && `Stops after ${stopAfter}`];
  return (
    <div class="pipeline-notice">
      <span class="truncate spacer">
        {passes === undefined ? bounds.filter(Boolean).join(". ") : "Edited pipeline"}
      </span>
      <Button onClick={() => setOptions({ passes: undefined, startAfter: undefined, stopAfter: undefined })}>
        Run all passes
      </Button>
    </div>
  );
}

function PassList() {
  const list = useRef<VirtualListHandle>(null);
  const selected = selectedStage.value;
  const showsIdle = !hideIdlePasses.value && !presenting.value;
  const shown = stages.value.filter((stage) => showsIdle || !isIdle(stage) || stage === selected);
  const position = shown.findIndex((stage) => stage === selected);
  useLayoutEffect(() => list.current?.scrollTo(position), [position]);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const next = shown[rovingIndex(event.key, position, shown.length, "y") ?? -1];
    if (!next) return;
    event.preventDefault();
    selectStage(next.index);
  }

  return (
    <VirtualList
      handle={list}
      class="pass-list"
      role="listbox"
      label="Passes"
      activeId={`stage-${selected?.index}`}
      count={shown.length}
      rowHeight={24}
      renderRow={(index) => <PassRow key={shown[index]!.key} stage={shown[index]!} />}
      onKeyDown={onKeyDown}
    />
  );
}

const verdictTones = { same: "success", differs: "danger", "not run": undefined } as const;

function verdictOf(stage: KeyedStage): Verdict | undefined {
  return verdicts.value?.compilationId === compilation.value?.id
    ? verdicts.value?.byStage[stage.index]
    : undefined;
}

function PassRow({ stage }: { stage: KeyedStage }) {
  const verdict = verdictOf(stage);
  const lines = followed.value?.stages.find((entry) => entry.stage === stage.index);
  const holdsValue = !isIdle(stage) && lines && lines.definitions.length + lines.related.length > 0;

  function onClick({ shiftKey }: MouseEvent) {
    if (shiftKey) return setView({ base: stage.key });
    selectStage(stage.index);
    if (isPhone.value) showPane("diff");
  }

  return (
    <div
      id={`stage-${stage.index}`}
      class={classes("pass", isIdle(stage) && "idle", stage.failed && "failed")}
      role="option"
      aria-selected={stage === selectedStage.value}
      data-stage={stage.key}
      title={stage.title}
      onClick={onClick}
    >
      <span class={classes("pass-mark", holdsValue && "holds-value")}>
        {stage.failed ? <Icon name="error" /> : holdsValue ? <Icon name="follow" /> : <i />}
      </span>
      <span class="code truncate">{stage.name}</span>
      {stage.ours && <OursBadge />}
      <span class="spacer" />
      {verdict && (
        <Badge tone={verdictTones[verdict.outcome]} title={verdict.detail}>
          {verdict.outcome}
        </Badge>
      )}
      {stage.failed ? (
        <Badge tone="danger">failed</Badge>
      ) : (
        stage.index > 0 && stage.changed && <Counts {...stage} />
      )}
      {isIdle(stage) && <span class="visually-hidden">changed nothing</span>}
    </div>
  );
}
