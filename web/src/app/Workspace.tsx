/** Arranges the five panes. */

import { ContainerPane } from "../container/ContainerPane";
import { DetailsPane } from "../details/DetailsPane";
import { DiffPane } from "../diff/DiffPane";
import { SourcePane } from "../editor/SourcePane";
import { PassesPane } from "../passes/PassesPane";
import { firstError } from "../state/compilation";
import { activePane, isEmbedded, type PaneId, paneIds, showPane, visiblePanes } from "../state/layout";
import { presenting } from "../state/preferences";
import { Icon, type IconName } from "../ui/Icon";
import { Split } from "../ui/Split";

// Made once, so that dragging a divider draws no pane again.
const panes = {
  source: <SourcePane />,
  passes: <PassesPane />,
  diff: <DiffPane />,
  details: <DetailsPane />,
  container: <ContainerPane />,
};

export function Workspace() {
  const shows = (ids: PaneId[]) => ids.some((id) => visiblePanes.value.includes(id));
  const only = (first: PaneId[], second: PaneId[]) =>
    !shows(second) ? "first" : !shows(first) ? "second" : undefined;
  const isBare = presenting.value || isEmbedded;
  return (
    <Split
      label={isBare ? "Width of the passes" : "Width of the source"}
      direction="row"
      initial={isBare ? 0.27 : 0.245}
      only={only(["source", "passes"], ["diff", "details", "container"])}
    >
      <Split
        label="Height of the source"
        direction="column"
        initial={0.48}
        only={only(["source"], ["passes"])}
      >
        {panes.source}
        {panes.passes}
      </Split>
      <Split
        label="Width of the diff"
        direction="row"
        initial={0.675}
        only={only(["diff", "details"], ["container"])}
      >
        <Split label="Height of the diff" direction="column" initial={0.7} only={only(["diff"], ["details"])}>
          {panes.diff}
          {panes.details}
        </Split>
        {panes.container}
      </Split>
    </Split>
  );
}

const icons: Record<PaneId, IconName> = {
  source: "code",
  passes: "list",
  diff: "columns",
  details: "info",
  container: "box",
};

export function PhoneTabs() {
  return (
    <nav class="phone-tabs" aria-label="Panes">
      {paneIds.map((id) => (
        <button key={id} type="button" aria-current={activePane.value === id} onClick={() => showPane(id)}>
          <Icon name={id === "details" && firstError.value ? "error" : icons[id]} />
          {id.charAt(0).toUpperCase() + id.slice(1)}
        </button>
      ))}
    </nav>
  );
}
