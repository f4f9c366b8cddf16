/** What the selected field is, where it lies, and its bits one by one. */

import { compiler } from "../worker/client";
import { goToSource } from "../state/follow";
import { classes } from "../ui/classes";
import { useQuery } from "../ui/useQuery";
import type { Doc, Selection } from "./documents";
import { offsetText, sizeText } from "./format";
import { inTurn, isTraced, selectBit, selectField } from "./selection";

const bytesShown = 4;

export function FieldDetail({ doc }: { doc: Doc }) {
  const selection = doc.selection.value;
  const field = selection?.path.at(-1);
  const traced = isTraced(doc) ? doc.compilationId : undefined;
  const origin = useQuery(
    () => (selection && traced ? compiler.call("locateBit", traced, selection.cursor) : undefined),
    [traced, selection?.cursor],
  );
  if (!selection || !field) {
    return <div class="field-detail muted">Select a field or a byte to see what it means.</div>;
  }
  const source = origin?.source;
  return (
    <section class="field-detail" aria-label="Selected field">
      <div class="field-where">
        <nav class="field-path" aria-label="Groups that hold the field">
          {selection.path.slice(0, -1).map(({ id, name }) => (
            <button
              key={id}
              type="button"
              class="truncate"
              onClick={() => inTurn(() => selectField(doc, id))}
            >
              {name}
            </button>
          ))}
        </nav>
        {source && (
          <button type="button" class="field-source" onClick={() => goToSource(source)}>
            Source line {source.line}
          </button>
        )}
        <span class="field-place">
          {offsetText(field.bits.start)} · {sizeText(field.bits)}
        </span>
      </div>
      <div class="scroll" tabIndex={0}>
        <p aria-live="polite">
          <strong>{field.name}</strong> <code>{field.value}</code>
        </p>
        <p class="muted">{field.help}</p>
      </div>
      <BitStrip doc={doc} selection={selection} />
    </section>
  );
}

/** The bytes around the cursor in binary. The hex dump's Shift and arrow keys do what a click here does. */
function BitStrip({ doc, selection: { bits, cursor } }: { doc: Doc; selection: Selection }) {
  const start = bits.start >> 3;
  const first = start + Math.floor(((cursor >> 3) - start) / bytesShown) * bytesShown;
  return (
    <span class="bit-strip code" aria-hidden="true">
      {Array.from(doc.bytes.subarray(first, first + bytesShown), (value, index) => (
        <span>
          {[7, 6, 5, 4, 3, 2, 1, 0].map((place) => {
            const bit = (first + index) * 8 + place;
            return (
              <span
                class={classes(bits.start <= bit && bit < bits.end && "selected", bit === cursor && "cursor")}
                title={`Bit ${place} of the byte at ${offsetText(bit - place)}`}
                data-bit={bit}
                onClick={() => inTurn(() => selectBit(doc, bit))}
              >
                {(value >> place) & 1}
              </span>
            );
          })}
        </span>
      ))}
    </span>
  );
}
