import { plural, sentence } from "../ui/format";
import { Callout } from "../ui/Status";
import { ByteLink } from "./ByteLink";
import type { Doc } from "./documents";

/** The first of the errors that reading `doc` met, each leading to its offset. */
export function Damage({ doc, most }: { doc: Doc; most: number }) {
  const { errors } = doc.summary;
  if (errors.length === 0) return null;
  const lastBit = doc.bytes.length * 8 - 1;
  return (
    <div class="damage" role="alert">
      <Callout tone="danger">
        {errors.slice(0, most).map(({ message, bit }) => (
          <p key={message}>
            <ByteLink doc={doc} bits={{ start: Math.min(bit, lastBit), end: Math.min(bit, lastBit) + 1 }}>
              {sentence(message)}.
            </ByteLink>
          </p>
        ))}
        {errors.length > most && <p>And {plural(errors.length - most, "more error")}.</p>}
      </Callout>
    </div>
  );
}
