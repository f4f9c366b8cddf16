/** The list of stages, with what each did. */

import type { TargetedKeyboardEvent } from "preact";
import { signal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isAsWritten, showsChecked } from "../lit/state";
import { compilation, isCompiling, language } from "../state/compilation";
import { followed } from "../state/follow";
import { isEmbedded, isPhone, showPane } from "../state/layout";
import { foldIdlePasses, presenting } from "../state/preferences";
import { inputId, options, setOptions, setView } from "../state/session";
import {
  isStale,
  stageLabel,
  type KeyedStage,
  selectedStage,
  selectStage,
  showsOutput,
  stages,
  type Verdict,
  verdicts,
} from "../state/stages";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { plural } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Pane } from "../ui/Pane";
import { rovingIndex } from "../ui/roving";
import { Badge, Busy, Empty } from "../ui/Status";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { type Entry, entriesOf, isIdle, isMatch } from "./entries";
import { isLlvmOnly, LlvmOnly } from "./LlvmOnly";
import { phaseTitles } from "./phases";
import { isCustomPipeline } from "./pipeline";
import { PipelinePopover } from "./PipelinePopover";
import "./passes.css";

const query = signal("");
inputId.subscribe(() => (query.value = ""));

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

export function PassesPane() {
  const all = stages.value;
  const isBackend = language.value === "ir" && !compilation.value?.summary.imported;
  const actions = !presenting.value && (
    <>
      <Button
        icon="filter"
        label="Fold the passes that changed nothing"
        pressed={foldIdlePasses.value}
        onClick={() => (foldIdlePasses.value = !foldIdlePasses.value)}
      />
      {!isEmbedded && <PipelinePopover />}
    </>
  );
  return (
    <Pane id="passes" label="Passes" actions={actions}>
      {isBackend && !presenting.value && !isEmbedded && <LlvmOnly />}
      <PipelineNotice />
      {all.length > 0 ? (
        <div class={classes("pane-body", isStale.value && "stale")} inert={isStale.value}>
          {!presenting.value && <Search />}
          <PassList />
        </div>
      ) : (
        <NoPasses />
      )}
    </Pane>
  );
}

function Search() {
  function onKeyDown({ key }: KeyboardEvent) {
    const found = stages.peek().filter((stage) => isMatch(stage, query.peek()));
    const next = found.find(({ index }) => index > (selectedStage.peek()?.index ?? -1)) ?? found[0];
    if (key === "Enter" && next) selectStage(next.index);
  }
  return (
    <label class="pass-search">
      <Icon name="search" />
      <input
        type="search"
        aria-label="Search the passes"
        placeholder="Search"
        spellcheck={false}
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

function NoPasses() {
  if (!compilation.value && isCompiling.value) return <Busy label="Compiling" />;
  return <Empty title="No pass has run">They run as soon as the source can be read.</Empty>;
}

function PipelineNotice() {
  const { passes, startAfter, stopAfter } = options.value;
  if (compilation.value?.summary.imported) return <div class="pipeline-notice">From an imported log</div>;
  if (!isCustomPipeline(options.value) || isLlvmOnly.value) return null;
  const bounds = [startAfter && `Starts after ${startAfter}`, stopAfter && `Stops after ${stopAfter}`];
  return (
    <div class="pipeline-notice">
      <span class="truncate spacer">
        {isAsWritten.value
          ? "From RUN"
          : passes === undefined
            ? bounds.filter(Boolean).join(". ")
            : "Edited pipeline"}
      </span>
      <Button onClick={() => setOptions({ passes: undefined, startAfter: undefined, stopAfter: undefined })}>
        Run all passes
      </Button>
    </div>
  );
}

function PassList() {
  const list = useRef<VirtualListHandle>(null);
  const unfolded = useSignal<readonly string[]>([]);
  const [all, selected] = [stages.value, selectedStage.value];
  const canFold = (stage: KeyedStage) =>
    foldIdlePasses.value &&
    isIdle(stage) &&
    (stage !== selected || showsOutput.value) &&
    !unfolded.value.includes(stage.key);
  const isListed = (stage: KeyedStage) =>
    presenting.value
      ? !isIdle(stage) || (stage === selected && !showsOutput.value)
      : isMatch(stage, query.value);
  const isWhole = !presenting.value && !query.value.trim();
  const entries = entriesOf(all, isListed, (stage) => isWhole && canFold(stage));
  const shown = entries.flatMap((entry) => (entry.kind === "stage" ? entry.stage : []));
  const position = shown.findIndex((stage) => stage === selected);
  const row = entries.findIndex((entry) => entry.kind === "stage" && entry.stage === selected);
  useLayoutEffect(() => void (row >= 0 && list.current?.scrollTo(row)), [row]);

  function renderEntry(entry: Entry) {
    if (entry.kind === "stage") return <PassRow key={entry.stage.key} stage={entry.stage} />;
    if (entry.kind === "heading") {
      return (
        <div key={`${entry.phase} ${entries.indexOf(entry)}`} class="pass-heading" aria-hidden="true">
          {phaseTitles[entry.phase]}
        </div>
      );
    }
    const keys = entry.stages.map(({ key }) => key);
    return (
      <div
        key={`fold ${keys[0]}`}
        class="pass idle pass-fold"
        role="option"
        aria-selected={false}
        data-stages={keys.join(" ")}
        title={`These changed nothing: ${entry.stages.map(({ name }) => name).join(", ")}`}
        onClick={() => (unfolded.value = [...unfolded.value, ...keys])}
      >
        <span class="pass-mark">
          <Icon name="unfold" />
        </span>
        <span class="truncate">{plural(keys.length, "idle pass", "idle passes")}</span>
      </div>
    );
  }

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const next = shown[rovingIndex(event.key, position, shown.length, "y") ?? -1];
    if (!next) return;
    event.preventDefault();
    selectStage(next.index);
  }

  if (entries.length === 0)
    return <Empty title="No pass matches">Try a part of its name, or what it does.</Empty>;
  return (
    <VirtualList
      handle={list}
      class="pass-list"
      role="listbox"
      label="Passes"
      activeId={row >= 0 ? `stage-${selected?.index}` : undefined}
      count={entries.length}
      rowHeight={24}
      renderRow={(index) => renderEntry(entries[index]!)}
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
      aria-selected={stage === selectedStage.value && !showsOutput.value && !showsChecked.value}
      data-stage={stage.key}
      title={`${stage.name}: ${stage.title}`}
      onClick={onClick}
    >
      <span class={classes("pass-mark", holdsValue && "holds-value")}>
        {stage.failed ? <Icon name="error" /> : holdsValue ? <Icon name="follow" /> : <i />}
      </span>
      <span class="pass-name truncate">{stageLabel(stage)}</span>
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
        stage.added + stage.removed > 0 && stage.index > 0 && <Counts {...stage} />
      )}
      {isIdle(stage) && <span class="visually-hidden">changed nothing</span>}
    </div>
  );
}
