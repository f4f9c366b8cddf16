/** The tabs under the source. */

import { useRef } from "preact/hooks";
import { diagnostics, firstError } from "../state/compilation";
import { followed } from "../state/follow";
import { detailsTab } from "../state/layout";
import { lazy } from "../ui/lazy";
import { Pane } from "../ui/Pane";
import { Badge, Busy } from "../ui/Status";
import { TabPanel, Tabs } from "../ui/Tabs";

import { ProblemsPanel } from "./ProblemsPanel";
import { ValuePanel } from "./ValuePanel";
import "./details.css";

const RunPanel = lazy(
  async () => (await import("../run/RunPanel")).RunPanel,
  () => <Busy label="Loading" />,
);

const panels = {
  problems: { label: "Problems", Panel: ProblemsPanel },
  value: { label: "Value", Panel: ValuePanel },
};

export function DetailsPane() {
  const tab = detailsTab.value;
  // Once opened, the Run panel stays mounted, so that its work goes on behind other tabs.
  const hasRun = useRef(false);
  hasRun.current ||= tab === "run";

  const problemCount = diagnostics.value.length;
  const problems = problemCount > 0 && (
    <Badge tone={firstError.value ? "danger" : "warning"}>{problemCount}</Badge>
  );
  const value = followed.value && <span class="badge value-name truncate">{followed.value.name}</span>;
  const tabs = [
    { id: "problems", label: [panels.problems.label, problems] },
    { id: "run", label: "Run" },
    { id: "value", label: [panels.value.label, value] },
  ] as const;
  const heading = (
    <Tabs label="Details" tabs={tabs} selected={tab} onSelect={(id) => (detailsTab.value = id)} />
  );
  const shown = (tab === "problems" || tab === "value") && panels[tab];

  return (
    <Pane id="details" label="Details" heading={heading}>
      {shown && (
        <TabPanel label={shown.label}>
          <shown.Panel />
        </TabPanel>
      )}
      {hasRun.current && (
        <TabPanel label="Run" hidden={tab !== "run"}>
          <RunPanel />
        </TabPanel>
      )}
    </Pane>
  );
}
