/** The tabs under the source. */

import type { ComponentChildren, ComponentType } from "preact";
import { useRef } from "preact/hooks";
import { lessonText } from "../lessons/state";
import { litTest } from "../lit/state";
import { diagnostics, firstError, language } from "../state/compilation";
import { followed } from "../state/follow";
import { type DetailsTab, detailsTab, detailsTabs } from "../state/layout";
import { pictureSettings } from "../state/session";
import { readable } from "../state/stages";
import { lazy } from "../ui/lazy";
import { Pane } from "../ui/Pane";
import { Badge, Busy } from "../ui/Status";
import { TabPanel, Tabs } from "../ui/Tabs";
import { ProblemsPanel } from "./ProblemsPanel";
import { ValuePanel } from "./ValuePanel";
import "./details.css";

const Loading = () => <Busy label="Loading" />;

/** A `lasting` panel stays mounted once it was opened, so that its work goes on behind other tabs. */
const panels: Record<DetailsTab, { label: string; Panel: ComponentType; lasting?: boolean }> = {
  picture: {
    label: "Picture",
    Panel: lazy(async () => (await import("../picture/PicturePanel")).PicturePanel, Loading),
  },
  cost: { label: "Cost", Panel: lazy(async () => (await import("../cost/CostPanel")).CostPanel, Loading) },
  test: { label: "Test", Panel: lazy(async () => (await import("../lit/TestPanel")).TestPanel, Loading) },
  problems: { label: "Problems", Panel: ProblemsPanel },
  run: {
    label: "Run",
    Panel: lazy(async () => (await import("../run/RunPanel")).RunPanel, Loading),
    lasting: true,
  },
  value: { label: "Value", Panel: ValuePanel },
  lesson: {
    label: "Lesson",
    Panel: lazy(async () => (await import("../lessons/LessonEditor")).LessonEditor, Loading),
  },
};

function suitableTab(): DetailsTab {
  if (litTest.value) return "test";
  if (language.value !== "hlsl" || !readable.value) return "problems";
  return readable.value.summary.stage === "pixel" || pictureSettings.value ? "picture" : "cost";
}

export function DetailsPane() {
  const isAbsent: Partial<Record<DetailsTab, boolean>> = {
    lesson: lessonText.value === undefined,
    test: !litTest.value,
  };
  const offered = detailsTabs.filter((id) => !isAbsent[id]);
  const tab = offered.find((id) => id === detailsTab.value) ?? suitableTab();
  const opened = useRef(new Set<DetailsTab>()).current.add(tab);

  const count = diagnostics.value.length;
  const badges: Partial<Record<DetailsTab, ComponentChildren>> = {
    problems: count > 0 && <Badge tone={firstError.value ? "danger" : "warning"}>{count}</Badge>,
    value: followed.value && <span class="badge value-name truncate">{followed.value.name}</span>,
  };
  const tabs = offered.map((id) => ({ id, label: [panels[id].label, badges[id]] }));
  const heading = (
    <>
      <Tabs label="Details" tabs={tabs} selected={tab} onSelect={(id) => (detailsTab.value = id)} />
      <h2 class="visually-hidden">Details</h2>
    </>
  );

  return (
    <Pane id="details" label="Details" heading={heading}>
      {offered.map((id) => {
        const { label, Panel, lasting } = panels[id];
        const isMounted = id === tab || (lasting && opened.has(id));
        return (
          isMounted && (
            <TabPanel key={id} label={label} hidden={id !== tab}>
              <Panel />
            </TabPanel>
          )
        );
      })}
    </Pane>
  );
}
