/** The pinned variant beside the present one: their code, their counts and their interfaces. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Cost } from "../api";
import { referenceTaker } from "../container/open";
import type { Variant } from "../share/session";
import { closeDialog } from "../state/layout";
import { reportFailure } from "../state/notices";
import { changeSession, session } from "../state/session";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { pickFiles } from "../ui/files";
import { Inline } from "../ui/Markdown";
import { Busy, Empty } from "../ui/Status";
import { TabPanel, Tabs } from "../ui/Tabs";
import { useQuery } from "../ui/useQuery";
import { Change } from "./Change";
import { CodeDifference } from "./CodeDifference";
import { figures } from "./figures";
import { InterfaceDifference } from "./InterfaceDifference";
import {
  compileVariant,
  dropVariant,
  languageOf,
  pinContainer,
  pinVariant,
  presentVariant,
  swapVariants,
  variant,
  type VariantOutput,
} from "./variant";
import "./cost.css";

const tabs = (["Code", "Counts", "Interface"] as const).map((id) => ({ id, label: id }));

const takeContainer = (name: string, bytes: Uint8Array) =>
  void pinContainer(name, bytes).catch(reportFailure);

async function chooseContainer(): Promise<void> {
  for (const file of await pickFiles()) takeContainer(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** While the dialog is open, a dropped container is for it. */
function takeDrops(): () => void {
  const earlier = referenceTaker.peek();
  referenceTaker.value = takeContainer;
  return () => (referenceTaker.value = earlier);
}

export function CompareDialog() {
  useLayoutEffect(takeDrops, []);
  const pinned = variant.value;
  const actions = (
    <div class="variant-actions">
      <Button variant={pinned ? "outlined" : "primary"} icon="pin" onClick={pinVariant}>
        {pinned ? "Pin this one instead" : "Pin this variant"}
      </Button>
      <Button variant="outlined" icon="folder" onClick={() => void chooseContainer()}>
        Pin a container…
      </Button>
      {pinned && (
        <>
          <Button variant="outlined" icon="refresh" onClick={swapVariants}>
            Swap
          </Button>
          <Button variant="outlined" icon="close" onClick={dropVariant}>
            Unpin
          </Button>
        </>
      )}
    </div>
  );
  return (
    <Dialog title="Compare variants" full={!!pinned} footer={pinned && actions} onClose={closeDialog}>
      {pinned ? (
        <Comparison pinned={pinned} />
      ) : (
        <Empty icon="columns" title="Nothing is pinned yet" action={actions}>
          Pin the shader as it is, then change its flags or its source. Or drop another compiler’s container
          here. A link holds both variants.
        </Empty>
      )}
    </Dialog>
  );
}

const flagHints = {
  hlsl: "-D NAME=1, -O1…",
  ir: "IR takes no flags",
  container: "A container takes no flags",
};

function Heading(props: { title: string; of: Variant; onFlags: (flags: string | undefined) => void }) {
  const language = languageOf(props.of);
  return (
    <label class="field">
      <span class="truncate">
        <b>{props.title}</b> {props.of.files[0].name}
      </span>
      <input
        class="code"
        aria-label={`${props.title}: flags`}
        spellcheck={false}
        disabled={language !== "hlsl"}
        placeholder={flagHints[language]}
        defaultValue={props.of.flags ?? ""}
        key={props.of.flags}
        onChange={(event) => props.onFlags(event.currentTarget.value.trim() || undefined)}
      />
    </label>
  );
}

function Comparison({ pinned }: { pinned: Variant }) {
  const [tab, setTab] = useState<(typeof tabs)[number]["id"]>("Code");
  const present = presentVariant();
  const outputs = useQuery(
    () => Promise.all([compileVariant(pinned), compileVariant(present)]),
    [pinned, session.value],
  );
  return (
    <>
      <div class="variant-headings">
        <Heading
          title="Pinned"
          of={pinned}
          onFlags={(flags) => changeSession({ variant: { ...pinned, flags } })}
        />
        <Heading title="In the editor" of={present} onFlags={(flags) => changeSession({ flags })} />
      </div>
      <div class="variant-body">
        <Tabs label="What to compare" tabs={tabs} selected={tab} onSelect={setTab} />
        <TabPanel label={tab}>
          {outputs ? <Difference tab={tab} outputs={outputs} /> : <Busy label="Compiling" />}
        </TabPanel>
      </div>
    </>
  );
}

function Difference({ tab, outputs }: { tab: string; outputs: [VariantOutput, VariantOutput] }) {
  const [before, after] = outputs;
  const failed = outputs.find(({ error }) => error !== undefined);
  if (failed) {
    return (
      <Empty icon="error" title={`The ${failed === before ? "pinned" : "editor’s"} variant does not compile`}>
        <Inline text={failed.error ?? ""} />
      </Empty>
    );
  }
  if (tab === "Code") return <CodeDifference before={before.text} after={after.text} />;
  if (tab === "Counts" && before.cost && after.cost)
    return <CountTable before={before.cost} after={after.cost} />;
  if (before.build && after.build) return <InterfaceDifference before={before.build} after={after.build} />;
  return <Empty title="A variant has no DXIL">Only the whole pipeline writes it.</Empty>;
}

function CountTable({ before, after }: { before: Cost; after: Cost }) {
  return (
    <div class="scroll" tabIndex={0}>
      <table class="table variant-table">
        <caption class="muted">Static counts of DXIL, not of a GPU’s code.</caption>
        <thead>
          <tr>
            <th>Kind</th>
            <th>Pinned</th>
            <th>In the editor</th>
          </tr>
        </thead>
        <tbody>
          {figures.map(([label, of]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{of(before) ?? "unknown"}</td>
              <td>
                {of(after) ?? "unknown"} <Change from={of(before)} to={of(after)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
