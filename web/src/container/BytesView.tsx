/** The field tree and the hex dump, which select each other. */

import { Split } from "../ui/Split";
import { byteSize } from "../ui/format";
import { classes } from "../ui/classes";
import { Damage } from "./Damage";
import type { Doc } from "./documents";
import { FieldDetail } from "./FieldDetail";
import { FieldTree } from "./FieldTree";
import { Finder } from "./Finder";
import { partAt, partBits, partClass } from "./format";
import { HexDump } from "./HexDump";
import { showBytes } from "./selection";
import { useWidth } from "./useWidth";

const sideBySideFrom = 820;

export function BytesView({ doc }: { doc: Doc }) {
  const [frame, width] = useWidth();
  const isWide = width >= sideBySideFrom;
  return (
    <div ref={frame} class="pane-body">
      <Finder doc={doc} />
      <Damage doc={doc} most={1} />
      <Split
        label={isWide ? "Width of the field tree" : "Height of the field tree"}
        direction={isWide ? "row" : "column"}
        initial={isWide ? 0.55 : 0.42}
      >
        <FieldTree doc={doc} />
        <>
          <PartMap doc={doc} />
          <HexDump doc={doc} />
        </>
      </Split>
      <FieldDetail doc={doc} />
    </div>
  );
}

/** The parts in a row, each as wide as its share of the file allows. It is the key to the dump's colours. */
function PartMap({ doc }: { doc: Doc }) {
  const { parts } = doc.summary;
  const current = partAt(parts, (doc.selection.value?.cursor ?? -8) >> 3);
  if (parts.length === 0) return null;
  return (
    <div class="part-map" role="group" aria-label="Parts">
      {parts.map((part) => (
        <button
          key={part.offset}
          type="button"
          class={classes(partClass(part), "truncate")}
          style={{ flexGrow: part.size }}
          title={`${part.name}, ${byteSize(part.size)}. ${part.purpose}`}
          aria-current={part === current}
          onClick={() => showBytes(doc, partBits(part))}
        >
          {part.name}
        </button>
      ))}
    </div>
  );
}
