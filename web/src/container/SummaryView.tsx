/** What a container is, and its table of parts. */

import { stemOf } from "../state/files";
import { reportFailure } from "../state/notices";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { byteSize, sentence } from "../ui/format";
import { Icon } from "../ui/Icon";
import { Badge, toneIcons } from "../ui/Status";
import { ByteLink } from "./ByteLink";
import { Damage } from "./Damage";
import { type Doc, keyOf, reader } from "./documents";
import { offsetText, partBits, partClass } from "./format";
import type { Fact, Part } from "./types";
import "./views.css";

const digestTones = { valid: "success", invalid: "danger", unsigned: "warning" } as const;

export function SummaryView({ doc }: { doc: Doc }) {
  const { facts, parts } = doc.summary;
  return (
    <div class="scroll">
      <Damage doc={doc} most={8} />
      <div class="container-summary">
        <dl class="facts">
          {facts.map((fact) => (
            <div key={fact.name}>
              <dt>{fact.name}</dt>
              <dd>
                {fact.name === "Digest" ? (
                  <Digest doc={doc} fact={fact} />
                ) : (
                  <ByteLink doc={doc} bits={fact.bits}>
                    {fact.value}
                  </ByteLink>
                )}
              </dd>
            </div>
          ))}
        </dl>
        {parts.length > 0 && (
          <ul class="part-list" aria-label="Parts">
            {parts.map((part) => (
              <PartItem key={part.offset} doc={doc} part={part} />
            ))}
          </ul>
        )}
      </div>
    </div>
  );
}

function Digest({ doc, fact }: { doc: Doc; fact: Fact }) {
  const tone = digestTones[doc.summary.digest];
  const [, reason] = fact.value.split(": ");
  return (
    <>
      <Badge tone={tone}>
        <Icon name={toneIcons[tone]} />
        <ByteLink doc={doc} bits={fact.bits}>
          {doc.summary.digest}
        </ByteLink>
      </Badge>
      {reason && <p class="muted">{sentence(reason)}.</p>}
    </>
  );
}

function PartItem({ doc, part }: { doc: Doc; part: Part }) {
  const save = (bytes: Uint8Array) => download(`${stemOf(doc.name)}.${part.name.toLowerCase()}`, bytes);
  return (
    <li class={partClass(part)}>
      <span class="part-name code">
        <ByteLink doc={doc} bits={partBits(part)}>
          {part.name}
        </ByteLink>
      </span>
      <div>
        <p>{part.purpose}</p>
        <p class="muted">
          {byteSize(part.size)} at {offsetText(part.offset * 8)} · {part.summary}
        </p>
      </div>
      <Button
        icon="download"
        label={`Download the ${part.name} part`}
        onClick={() => void reader.call("partBytes", keyOf(doc), part.name).then(save, reportFailure)}
      />
    </li>
  );
}
