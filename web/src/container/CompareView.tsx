/** The fields in which the shader differs from a pinned container or another file. */

import { Button } from "../ui/Button";
import { Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { Differences } from "./Differences";
import { close, type Doc, docs, keyOf, pin, reader } from "./documents";
import { chooseContainer } from "./open";
import "./views.css";

const chooseBaseline = () => void chooseContainer("baseline");

export function CompareView({ doc }: { doc: Doc }) {
  const { baseline } = docs.value;
  if (baseline) return <Comparison first={baseline} second={doc} />;
  const actions = (
    <div class="compare-actions">
      <Button variant="outlined" icon="pin" onClick={pin}>
        Pin this container
      </Button>
      <Button variant="outlined" icon="folder" onClick={chooseBaseline}>
        Compare with a file…
      </Button>
    </div>
  );
  return (
    <Empty icon="columns" title="Nothing to compare with yet" action={actions}>
      Pin the container and then edit the source, or open a build that works. Fields are paired by name, so a
      shift in offsets hides nothing.
    </Empty>
  );
}

interface Sides {
  first: Doc;
  second: Doc;
}

function Comparison({ first, second }: Sides) {
  const result = useQuery(async () => {
    const [ofInterface, fields] = await Promise.all([
      reader.call("compareInterfaces", first.bytes, second.bytes, first.source, second.source),
      reader.call("compareContainers", keyOf(first), keyOf(second)),
    ]);
    // The fields' own summary and bindings say what these two would.
    const sections = [
      ...ofInterface.filter(({ name }) => name !== "stage" && name !== "resources"),
      ...fields,
    ];
    return { first, second, sections };
  }, [first, second]);
  return (
    <>
      <div class="toolbar source-bar">
        <div class="compare-key spacer">
          <p class="truncate was">{first.name}</p>
          <p class="truncate now">{second.name}</p>
        </div>
        <Button icon="pin" label="Pin this container instead" onClick={pin} />
        <Button icon="folder" label="Compare with another file" onClick={chooseBaseline} />
        <Button icon="close" label="Stop comparing" onClick={() => close("baseline")} />
      </div>
      {!result ? (
        <Busy label="Comparing" />
      ) : result.sections.length === 0 ? (
        <Empty icon="check" title="No field differs">
          {second.compilationId !== undefined && "Edit the source or an option, and what changes shows here."}
        </Empty>
      ) : (
        <div class="scroll">
          <Differences {...result} />
        </div>
      )}
    </>
  );
}
