/** The pane for the compiled container, and for containers that the user opens. */

import { useEffect } from "preact/hooks";
import { compilation, firstError, isBlank, language, upToDate } from "../state/compilation";
import { stemOf } from "../state/files";
import { reportFailure } from "../state/notices";
import { options, setOptions } from "../state/session";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { byteSize, sentence } from "../ui/format";
import { lazy } from "../ui/lazy";
import { Pane } from "../ui/Pane";
import { Busy, Empty } from "../ui/Status";
import { TabPanel } from "../ui/Tabs";
import { useQuery } from "../ui/useQuery";
import type { Bindings } from "./BindingsView";
import { BytesView } from "./BytesView";
import { startReadingCompiled } from "./compiled";
import {
  close,
  type Doc,
  docs,
  keyOf,
  reader,
  type Role,
  roles,
  show,
  shown,
  shownRole,
  subject,
  type View,
  view,
} from "./documents";
import { chooseContainer, openArray } from "./open";
import { ViewTabs } from "./ViewTabs";
import "./container.css";

const SummaryView = lazy(async () => (await import("./SummaryView")).SummaryView);
const BindingsView = lazy(async () => (await import("./BindingsView")).BindingsView);
const InterfaceView = lazy(async () => (await import("./InterfaceView")).InterfaceView);
const PipelineView = lazy(async () => (await import("./PipelineView")).PipelineView);
const ModuleView = lazy(async () => (await import("./ModuleView")).ModuleView);
const CompareView = lazy(async () => (await import("./CompareView")).CompareView);

async function readBindings(shader: Doc, separate?: Doc): Promise<Bindings> {
  const table = await reader.call("bindings", keyOf(shader), separate && keyOf(separate));
  return {
    shader,
    separate,
    table,
    mismatches: [...table.rows.flatMap((row) => row.mismatches), ...table.mismatches],
  };
}

/** These are always the shader's, so going there leaves any other file. */
const viewsOfSubject: readonly View[] = ["bindings", "pipeline", "compare"];

function selectView(next: View): void {
  const role = roles.find((role) => subject.peek() && docs.peek()[role] === subject.peek());
  if (role && viewsOfSubject.includes(next)) show(role);
  view.value = next;
}

export function ContainerPane() {
  useEffect(startReadingCompiled, []);
  const doc = shown.value;
  const [shader, separate] = [subject.value ?? doc, docs.value.rootSignature];
  const bindings = useQuery(() => shader && readBindings(shader, separate), [shader, separate]);

  return (
    <Pane id="container" label="Container" heading={<Heading />} actions={<Actions />}>
      {doc && shader ? (
        <>
          {doc.header && <ArrayChoice {...doc.header} />}
          <ViewTabs mismatches={bindings?.mismatches.length ?? 0} onSelect={selectView} />
          <TabPanel label={sentence(view.value)}>
            {view.value === "bytes" && <BytesView doc={doc} />}
            {view.value === "summary" && <SummaryView doc={doc} />}
            {view.value === "bindings" && bindings && <BindingsView bindings={bindings} />}
            {view.value === "interface" && <InterfaceView doc={doc} />}
            {view.value === "pipeline" && <PipelineView />}
            {view.value === "module" && <ModuleView doc={doc} />}
            {view.value === "compare" && <CompareView doc={shader} />}
          </TabPanel>
        </>
      ) : (
        <NoContainer />
      )}
    </Pane>
  );
}

function ArrayChoice({ name, bytes, arrays, array }: NonNullable<Doc["header"]>) {
  return (
    <label class="toolbar">
      <span class="muted">Array</span>
      <select
        class="code spacer"
        value={array}
        onChange={(event) => void openArray(name, bytes, event.currentTarget.value).catch(reportFailure)}
      >
        {arrays.map((other) => (
          <option key={other}>{other}</option>
        ))}
      </select>
    </label>
  );
}

function Heading() {
  const open = roles.filter((role) => role === "compiled" || docs.value[role]);
  if (open.length === 1) {
    return (
      <>
        <h2>Container</h2>
        <span class="container-size muted truncate">{shown.value && byteSize(shown.value.bytes.length)}</span>
      </>
    );
  }

  function choose(role: Role) {
    show(role);
    if (docs.peek()[role] !== subject.peek() && viewsOfSubject.includes(view.peek())) view.value = "summary";
  }

  return (
    <>
      <h2 class="visually-hidden">Container</h2>
      <select
        class="container-choice"
        aria-label="Container to show"
        value={shownRole.value}
        onChange={(event) => choose(event.currentTarget.value as Role)}
      >
        {open.map((role) => (
          <option key={role} value={role}>
            {role === "compiled" ? "Compiled container" : docs.value[role]?.name}
          </option>
        ))}
      </select>
      {shownRole.value !== "compiled" && (
        <Button icon="close" label="Close this container" onClick={() => close(shownRole.value)} />
      )}
    </>
  );
}

function Actions() {
  const doc = shown.value;
  const isCompiled = shownRole.value === "compiled";
  const saveSigned = (doc: Doc) =>
    reader
      .call("signedBytes", keyOf(doc))
      .then((bytes) => download(`${stemOf(doc.name)}.signed.dxo`, bytes), reportFailure);
  // A file that was read from text is saved in binary, so it must not keep the name of a header.
  const save = ({ name, bytes }: Doc) =>
    download(/\.(dxo|cso|dxil|dxbc|bin)$/i.test(name) ? name : `${stemOf(name)}.dxo`, bytes);
  return (
    <>
      {isCompiled && language.value !== "hlsl" && (
        <label class="checkbox container-sign" title="Write the digest that Direct3D asks for">
          <input
            type="checkbox"
            checked={options.value.sign ?? false}
            onChange={(event) => setOptions({ sign: event.currentTarget.checked || undefined })}
          />
          Sign
        </label>
      )}
      {!isCompiled && doc && doc.summary.digest !== "valid" && doc.canBeSigned && (
        <Button title="Download a copy with a valid digest" onClick={() => void saveSigned(doc)}>
          Sign
        </Button>
      )}
      <Button icon="folder" label="Open a container" onClick={() => void chooseContainer()} />
      <Button
        icon="download"
        label="Download the container"
        disabled={!doc || (isCompiled && doc.compilationId !== upToDate.value?.id)}
        onClick={() => doc && save(doc)}
      />
    </>
  );
}

function NoContainer() {
  if (compilation.value?.container ?? !compilation.value) return <Busy label="Reading the container" />;
  const action = (
    <Button variant="outlined" icon="folder" onClick={() => void chooseContainer()}>
      Open a container…
    </Button>
  );
  return (
    <Empty icon="box" title="No container" action={action}>
      {isBlank.value
        ? "Write a shader to get one."
        : firstError.value
          ? "Mend the error in the source to get one."
          : "Only the whole pipeline writes one."}{" "}
      You can also drop in a compiled shader or a root signature.
    </Empty>
  );
}
