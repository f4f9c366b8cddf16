/** The fields in which the shader differs from a pinned container or another file. */

import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { plural, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Badge, Busy, Empty } from "../ui/Status";
import { useQuery } from "../ui/useQuery";
import { ByteLink } from "./ByteLink";
import { close, type Doc, docs, keyOf, pin, reader } from "./documents";
import { chooseContainer } from "./open";
import type { Compared, Difference, DifferenceSection } from "./types";
import "./views.css";

/** A section with more differences than this starts closed. */
const mostOpen = 12;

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
  const result = useQuery(
    async () => ({
      first,
      second,
      sections: await reader.call("compareContainers", keyOf(first), keyOf(second)),
    }),
    [first, second],
  );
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
          {result.sections.map((section, index) => (
            <Section key={`${section.name}${index}`} sides={result} section={section} />
          ))}
        </div>
      )}
    </>
  );
}

function Section({
  sides,
  section: { name, differences, omitted },
}: {
  sides: Sides;
  section: DifferenceSection;
}) {
  const [chosen, setOpen] = useState<boolean>();
  const isOpen = chosen ?? differences.length <= mostOpen;
  return (
    <section class="differences" aria-label={`Differences in ${name}`}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name={isOpen ? "chevron-down" : "chevron-right"} />
        {sentence(name)} <Badge>{differences.length + omitted}</Badge>
      </button>
      {isOpen && (
        <ul>
          {differences.map((difference, index) => (
            <Row key={index} sides={sides} difference={difference} />
          ))}
          {omitted > 0 && <li class="muted">And {plural(omitted, "more difference")}.</li>}
        </ul>
      )}
    </section>
  );
}

function Row({ sides, difference: { path, first, second } }: { sides: Sides; difference: Difference }) {
  const value = (kind: string, doc: Doc, compared: Compared | undefined) => (
    <p class={`code ${compared ? kind : "absent"}`}>
      {compared && (
        <ByteLink doc={doc} bits={compared.bits}>
          {compared.value || "present"}
        </ByteLink>
      )}
    </p>
  );
  return (
    <li>
      <p>
        <span class="muted">{path.slice(0, -1).map((name) => `${name} › `)}</span>
        {path.at(-1) ?? "The whole part"}
      </p>
      {value("was", sides.first, first)}
      {value("now", sides.second, second)}
    </li>
  );
}
