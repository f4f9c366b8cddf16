/** Switches passes on and off, reorders them, or runs one. Every change compiles at once. */

import { useSignal } from "@preact/signals";
import type { Options, PipelineStep } from "../api";
import { about, compilation, upToDate } from "../state/compilation";
import { options, setOptions } from "../state/session";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Status";
import { OursBadge } from "./PassesPane";
import { isCustomPipeline, pipelineOptions, pipelineText, type Slot, slotsOf } from "./pipeline";

const enabledOf = (slots: Slot[]) => slots.filter(({ enabled }) => enabled);

export function PipelineEditor() {
  const passes = about.value?.passes ?? [];
  const usual = compilation.value?.summary.pipeline ?? [];
  // Shown until the compiler has read it back.
  const asked = useSignal<{ steps: readonly PipelineStep[]; options: Options }>();
  const pending = asked.value?.options === options.value ? asked.value.steps : undefined;
  const running = upToDate.value?.summary.passes ?? pending ?? compilation.value?.summary.passes ?? [];
  const slots = slotsOf(running, usual);
  const enabled = enabledOf(slots);

  function run(steps: readonly PipelineStep[], text = pipelineText(steps)) {
    setOptions(pipelineOptions(text, pipelineText(usual)));
    asked.value = { steps, options: options.peek() };
  }

  if (compilation.value?.summary.imported) {
    return (
      <Callout tone="accent">
        A log’s passes have already run. Use one of its stages as the input to run Dixel’s passes on it.
      </Callout>
    );
  }
  return (
    <>
      <div class="toolbar">
        <Button variant="outlined" disabled={!isCustomPipeline(options.value)} onClick={() => run(usual)}>
          Reset
        </Button>
        <span class="spacer" />
        <select
          aria-label="Add a pass"
          value=""
          onChange={(event) =>
            run([...enabled, ...passes.filter(({ spelling }) => spelling === event.currentTarget.value)])
          }
        >
          <option value="">Add a pass…</option>
          {passes.map(({ spelling }) => (
            <option key={spelling}>{spelling}</option>
          ))}
        </select>
      </div>
      <SlotList slots={slots} run={run} />
      <div class="pipeline-footer">
        <input
          class="code spacer"
          aria-label="Pipeline text, as for opt -passes"
          spellcheck={false}
          value={options.value.passes ?? pipelineText(enabled)}
          onChange={(event) => run(enabled, event.currentTarget.value)}
        />
        <label class="checkbox">
          <input
            type="checkbox"
            checked={options.value.verifyEach === true}
            onChange={(event) => setOptions({ verifyEach: event.currentTarget.checked || undefined })}
          />
          Verify after each
        </label>
      </div>
    </>
  );
}

interface SlotListProps {
  slots: Slot[];
  run: (steps: PipelineStep[]) => void;
}

function SlotList({ slots, run }: SlotListProps) {
  const dragged = useSignal<number>();

  function move(from: number, to: number) {
    const focused = document.activeElement as HTMLElement | null;
    if (to >= 0) run(enabledOf(slots.toSpliced(from, 1).toSpliced(to, 0, ...slots.slice(from, from + 1))));
    // Moving an element in the document takes the focus from it.
    requestAnimationFrame(() => focused?.focus());
  }

  function row(slot: Slot, index: number) {
    const { spelling, enabled } = slot;
    const repeats = slots.slice(0, index).filter((other) => other.spelling === spelling).length;
    const earlier = slots.findLastIndex((other, at) => other.enabled && at < index);
    const later = slots.findIndex((other, at) => other.enabled && at > index);
    return (
      <li
        key={`${spelling} ${repeats}`}
        class={classes(!enabled && "muted", dragged.value === index && "dragged")}
        draggable={enabled}
        onDragStart={() => (dragged.value = index)}
        onDragEnd={() => (dragged.value = undefined)}
        onDragOver={(event) => event.preventDefault()}
        onDrop={() => dragged.value !== undefined && move(dragged.value, index)}
      >
        <Icon name="grip" />
        <label class="checkbox spacer">
          <input
            type="checkbox"
            checked={enabled}
            onChange={() => run(enabledOf(slots.with(index, { ...slot, enabled: !enabled })))}
          />
          <span class="code truncate">{spelling}</span>
          {slot.ours && <OursBadge />}
        </label>
        <Button icon="play" label={`Run only ${spelling}`} onClick={() => run([slot])} />
        <Button
          icon="arrow-up"
          label={`Move ${spelling} up`}
          disabled={!enabled}
          onClick={() => move(index, earlier)}
        />
        <Button
          icon="arrow-down"
          label={`Move ${spelling} down`}
          disabled={!enabled}
          onClick={() => move(index, later)}
        />
      </li>
    );
  }

  return <ol class="pipeline-slots">{slots.map(row)}</ol>;
}
