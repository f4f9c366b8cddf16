/** The bytes, coloured by part and grouped by field, with the selection shaded to the bit. */

import type { TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { codeLineHeight } from "../state/preferences";
import { useQuery } from "../ui/useQuery";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { type Doc, keyOf, reader } from "./documents";
import { hex } from "./format";
import { HexRow } from "./HexRow";
import { rowSteps } from "./keys";
import { followedIn, inTurn, selectBit } from "./selection";
import { useWidth } from "./useWidth";

/** Rows whose fields are fetched beyond those drawn. */
const margin = 40;

/** The most bytes that fit a row, and whether their characters fit beside them. Widths are in characters. */
function layout(width: number, digits: number): { perRow: number; hasText: boolean } {
  const room = width / (codeLineHeight.value * 0.405) - digits - 5.5;
  const perRow = [32, 16, 8].find((count) => count * 3.8 <= room) ?? (room >= 8 * 2.8 ? 8 : 4);
  return { perRow, hasText: perRow * 3.8 <= room };
}

export function HexDump({ doc }: { doc: Doc }) {
  const [frame, width] = useWidth();
  return (
    <div ref={frame} class="pane-body">
      {width > 0 && <Rows doc={doc} width={width} />}
    </div>
  );
}

function Rows({ doc, width }: { doc: Doc; width: number }) {
  const list = useRef<VirtualListHandle>(null);
  const [[start, end], setRange] = useState([0, 0]);
  const digits = Math.max(4, hex(doc.bytes.length).length);
  const { perRow, hasText } = layout(width, digits);
  const selection = doc.selection.value;
  const owners = useQuery(async () => {
    // The last container's grouping stays for the moment, so that the bytes do not flicker.
    if (doc.isSkimmed) return new Promise<never>(() => undefined);
    const first = Math.max(0, start - margin) * perRow;
    return { first, ids: await reader.call("byteOwners", keyOf(doc), first, (end + margin) * perRow) };
  }, [doc, start, end, perRow]);

  const lastRow = useRef(0);
  useLayoutEffect(() => {
    if (!selection) return;
    const row = Math.floor(selection.cursor / 8 / perRow);
    list.current?.scrollTo(row, Math.abs(row - lastRow.current) > 1 ? "center" : "nearest");
    lastRow.current = row;
  }, [selection, perRow]);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const rows = rowSteps(event.key, list.current);
    const bits = across ? across * (event.shiftKey ? 1 : 8) : rows && rows * perRow * 8;
    if (!bits || event.altKey) return;
    event.preventDefault();
    inTurn(() => selectBit(doc, (doc.selection.peek()?.cursor ?? 0) + bits));
  }

  function onClick({ target, clientX }: TargetedMouseEvent<HTMLElement>) {
    const cell = (target as Element).closest<HTMLElement>("[data-byte]");
    if (!cell) return;
    const { left, width } = cell.getBoundingClientRect();
    const bit = Math.max(0, Math.min(7, 7 - Math.floor(((clientX - left) / width) * 8)));
    inTurn(() => selectBit(doc, Number(cell.dataset.byte) * 8 + bit));
  }

  const ownerOf = (byte: number) => owners?.ids[byte - owners.first];
  const shared = { doc, perRow, digits, hasText, selection, followed: followedIn(doc), ownerOf };

  return (
    <div
      class="pane-body hex"
      data-compilation={doc.compilationId}
      data-skimmed={doc.isSkimmed}
      style={{ "--per-row": perRow }}
      onClick={onClick}
    >
      <VirtualList
        handle={list}
        class="hex-dump code"
        label="Hex dump. The arrow keys move by a byte, and with Shift by a bit."
        count={Math.ceil(doc.bytes.length / perRow)}
        rowHeight={codeLineHeight.value + 2}
        renderRow={(row) => <HexRow key={row} offset={row * perRow} {...shared} />}
        onRange={(start, end) => setRange([start, end])}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
