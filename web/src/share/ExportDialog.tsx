import { llvmVersion } from "../app/facts";
import { compilation, language, shownFiles, upToDate } from "../state/compilation";
import { closeDialog, dialog, type ExportKind } from "../state/layout";
import { name, options, source } from "../state/session";
import { isPass, type KeyedStage, selectedStage, showsOutput } from "../state/stages";
import { litTest } from "../lit/state";
import { Button, CopyButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/files";
import { Busy, Callout } from "../ui/Status";
import { TabPanel, Tabs } from "../ui/Tabs";
import { fileStem } from "./command";
import { makeCommand, makeLitTest, makeReport, makeRepro } from "./exports";
import { useOutcome } from "./useOutcome";

const tabs = [
  { id: "report", label: "Markdown report" },
  { id: "command", label: "Command" },
  { id: "test", label: "Lit test" },
  { id: "repro", label: "Repro file" },
] as const;

const files = {
  report: {
    make: makeReport,
    suffix: ".md",
    about: "For a bug report: the selected diff, the problems, the input and a link.",
  },
  test: {
    make: makeLitTest,
    suffix: ".test.ll",
    about: "Runs the selected pass on the IR that it was given, and checks the result.",
  },
  repro: {
    make: makeRepro,
    suffix: ".dixel.json",
    about: "All that a link holds, for an input of any size. Drop it on this page to open it.",
  },
};

const longestPreview = 20_000;

export function ExportDialog({ kind }: { kind: ExportKind }) {
  return (
    <Dialog title="Export" wide onClose={closeDialog}>
      <div class="export">
        <Tabs label="Format" tabs={tabs} selected={kind} onSelect={(id) => (dialog.value = id)} />
        <TabPanel label={tabs.find(({ id }) => id === kind)?.label ?? ""}>
          {kind === "command" ? <Commands /> : <FileExport key={kind} {...files[kind]} />}
        </TabPanel>
      </div>
    </Dialog>
  );
}

function FileExport({ make, suffix, about }: (typeof files)[keyof typeof files]) {
  const { text, error } = useOutcome(make, [upToDate.value]);
  if (error !== undefined) return <Callout tone="warning">{error}</Callout>;
  if (text === undefined || (make !== makeRepro && !upToDate.value)) return <Busy label="Writing" />;
  return (
    <>
      <p class="muted">{about}</p>
      <pre class="code-block scroll" tabIndex={0}>
        {text.length > longestPreview ? `${text.slice(0, longestPreview)}…` : text}
      </pre>
      <div class="control-row">
        <span class="spacer" />
        <Button
          variant="outlined"
          icon="download"
          onClick={() => download(fileStem(name.value) + suffix, text)}
        >
          Download
        </Button>
        <CopyButton variant="primary" text={text}>
          Copy
        </CopyButton>
      </div>
    </>
  );
}

function Commands() {
  const stage = selectedStage.value;
  if (compilation.value?.summary.imported) {
    return (
      <Callout tone="warning">
        A log does not say what command made it. Use one of its stages as the input first.
      </Callout>
    );
  }
  const isHlsl = language.value === "hlsl";
  const [main] = shownFiles.value;
  const file = isHlsl ? main.name : `${fileStem(name.value)}.ll`;
  const commandsOf = (tool: "reference" | "dixel") => (
    <>
      {stage && !showsOutput.value && (!isHlsl || (tool === "dixel" && isPass(stage))) && (
        <Command label={`The IR after ${stage.name}`} tool={tool} stage={stage} />
      )}
      <Command label="The whole pipeline" tool={tool} />
    </>
  );
  return (
    <>
      <h3>{isHlsl ? "DXC" : `LLVM ${llvmVersion}`}</h3>
      {commandsOf("reference")}
      {!isHlsl && (
        <p class="muted">
          LLVM has no dixel-* passes, so they are left out.
          {options.value.validatorVersion &&
            " It has no flag for the validator version: set !dx.valver in the source."}
        </p>
      )}
      <h3>Dixel</h3>
      {commandsOf("dixel")}
      <span class="spacer" />
      <div class="control-row">
        <span class="spacer" />
        <Button
          variant="outlined"
          icon="download"
          onClick={() => download(file, litTest.value?.input ?? source.value)}
        >
          Download {file}
        </Button>
      </div>
    </>
  );
}

function Command({ label, tool, stage }: { label: string; tool: "reference" | "dixel"; stage?: KeyedStage }) {
  const { text } = useOutcome(() => makeCommand(tool, stage), [upToDate.value, stage]);
  if (text === undefined) return null;
  return (
    <div class="field">
      <span>{label}</span>
      <div class="control-row">
        <pre class="code-block spacer">{text}</pre>
        <CopyButton text={text} label="Copy this command" />
      </div>
    </div>
  );
}
