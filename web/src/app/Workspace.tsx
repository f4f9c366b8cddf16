/** Arranges the five panes. */

import { ContainerPane } from "../container/ContainerPane";
import { DetailsPane } from "../details/DetailsPane";
import { DiffPane } from "../diff/DiffPane";
import { SourcePane } from "../editor/SourcePane";
import { showsChecked } from "../lit/state";
import { PassesPane } from "../passes/PassesPane";
import { PhaseBar } from "../passes/PhaseBar";
import { firstError } from "../state/compilation";
import {
  activePane,
  isEmbedded,
  isWide,
  layout,
  type PaneId,
  paneIds,
  showPane,
  visiblePanes,
} from "../state/layout";
import { presenting } from "../state/preferences";
import { Icon, type IconName } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { Split } from "../ui/Split";

const CheckedPane = lazy(async () => (await import("../lit/CheckedPane")).CheckedPane, DiffPane);
const MiddlePane = () => (showsChecked.value ? <CheckedPane /> : <DiffPane />);

// Made once, so that dragging a divider draws no pane again.
const panes = {
  source: <SourcePane />,
  passes: <PassesPane />,
  diff: <MiddlePane />,
  details: <DetailsPane />,
  container: <ContainerPane />,
};

export function Workspace() {
  const shows = (ids: PaneId[]) => ids.some((id) => visiblePanes.value.includes(id));
  const only = (first: PaneId[], second: PaneId[]) =>
    !shows(second) ? "first" : !shows(first) ? "second" : undefined;
  const isBare = presenting.value || isEmbedded;
  const middle: PaneId[] = ["passes", "diff"];
  // Each arrangement remembers its own dividers.
  const variant = isBare ? "bare" : `${layout.value} ${shows(["container"])}`;
  const isRoomy = !shows(middle) || !shows(["container"]);
  const sourceShare = { passes: isRoomy ? 0.38 : 0.305, output: 0.42, container: 0.34 }[layout.value];
  return (
    <Split
      label="Width of the source"
      variant={variant}
      direction="row"
      initial={isBare ? 0.34 : sourceShare}
      only={only(["source", "details"], [...middle, "container"])}
    >
      <Split
        label="Height of the source"
        direction="column"
        initial={0.64}
        only={only(["source"], ["details"])}
      >
        {panes.source}
        {panes.details}
      </Split>
      <Split
        label="Width of the diff"
        variant={variant}
        direction="row"
        initial={0.69}
        only={only(middle, ["container"])}
      >
        <div class="pane-body stages">
          {!isEmbedded && !presenting.value && <PhaseBar />}
          <Split
            label="Width of the passes"
            variant={variant}
            direction="row"
            initial={isWide.value && isRoomy && presenting.value ? 0.23 : 0.3}
            only={only(["passes"], ["diff"])}
          >
            {panes.passes}
            {panes.diff}
          </Split>
        </div>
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
