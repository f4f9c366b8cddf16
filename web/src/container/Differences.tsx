/** Sections of differences between two shaders. With their containers, each value leads to its bytes. */

import { useState } from "preact/hooks";
import { plural, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Badge } from "../ui/Status";
import { ByteLink } from "./ByteLink";
import type { Doc } from "./documents";
import type { Compared, Difference, DifferenceSection } from "./types";
import "./views.css";

/** A section with more differences than this starts closed. */
const mostOpen = 12;

interface Sides {
  first?: Doc;
  second?: Doc;
}

export function Differences({ sections, ...sides }: Sides & { sections: DifferenceSection[] }) {
  return (
    <>
      {sections.map((section, index) => (
        <Section key={`${section.name}${index}`} sides={sides} section={section} />
      ))}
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
  const value = (kind: string, doc: Doc | undefined, compared: Compared | undefined) => (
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
