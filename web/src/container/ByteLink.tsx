import type { ComponentChildren } from "preact";
import type { Doc } from "./documents";
import { offsetText } from "./format";
import { showBytes } from "./selection";
import type { Bits } from "./types";

interface ByteLinkProps {
  doc: Doc | undefined;
  bits: Bits | undefined;
  children: ComponentChildren;
}

/** Text that leads to the bytes it is about, if it has any. */
export function ByteLink({ doc, bits, children }: ByteLinkProps) {
  if (!doc || !bits) return <>{children}</>;
  const title = `Show the bytes at ${offsetText(bits.start)} of ${doc.name}`;
  return (
    <button type="button" class="byte-link" title={title} onClick={() => showBytes(doc, bits)}>
      {children}
    </button>
  );
}
