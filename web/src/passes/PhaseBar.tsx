/** The way from the source to DXIL. Each stop is a click away. */

import type { Phase } from "../api";
import { isPhone, layout, showPane } from "../state/layout";
import {
  isStale,
  readable,
  selectedStage,
  selectOutput,
  selectStage,
  showsOutput,
  stages,
} from "../state/stages";
import { Icon } from "../ui/Icon";
import { phaseTitles } from "./phases";
import "./passes.css";

export function PhaseBar() {
  const all = stages.value;
  const phases = (Object.keys(phaseTitles) as Phase[]).filter((phase) =>
    all.some((stage) => stage.phase === phase),
  );
  const failed = all.find((stage) => stage.failed);
  const current = showsOutput.value ? undefined : selectedStage.value?.phase;

  function goTo(phase: Phase) {
    const members = all.filter((stage) => stage.phase === phase);
    // The front end's result is its last stage; elsewhere the first change is the place to start reading.
    const stage =
      phase === "frontEnd" ? members.at(-1) : members.find((stage) => stage.changed || stage.failed);
    selectStage((stage ?? members[0])?.index ?? 0);
    if (isPhone.peek()) showPane("diff");
    else if (layout.peek() === "output") showPane("passes");
  }

  return (
    <nav class="phase-bar" aria-label="Stages" inert={isStale.value}>
      {phases.map((phase) => (
        <>
          <button
            type="button"
            class={failed?.phase === phase ? "failed" : undefined}
            aria-current={phase === current}
            onClick={() => goTo(phase)}
          >
            {phaseTitles[phase]}
          </button>
          <Icon name="chevron-right" />
        </>
      ))}
      {all.length > 0 && (
        <button
          type="button"
          aria-current={showsOutput.value}
          disabled={failed !== undefined}
          onClick={() => {
            selectOutput();
            showPane("diff");
          }}
        >
          {readable.value?.container ? "DXIL" : "Output"}
        </button>
      )}
    </nav>
  );
}
