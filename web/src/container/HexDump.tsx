/** The bytes, coloured by part and grouped by field, with the selection shaded to the bit. */

import type { TargetedKeyboardEvent, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { codeLineHeight } from "../state/preferences";
import { classes } from "../ui/classes";
import { useQuery } from "../ui/useQuery";
import { VirtualList, type VirtualListHandle } from "../ui/VirtualList";
import { type Doc, keyOf, reader } from "./documents";
import { rowSteps } from "./FieldTree";
import { hex, partAt, partClass } from "./format";
import { followedIn, inTurn, selectBit } from "./selection";
import type { Bits } from "./types";
import { useWidth } from "./useWidth";

/** Rows whose fields are fetched beyond those drawn. */
const margin = 40;

/** The most bytes that fit a row, and whether their characters fit beside them. Widths are in characters. */
function layout(width: number, digits: number): { perRow: number; hasText: boolean } {
  const room = width / (codeLineHeight.value * 0.405) - digits - 5.5;
  const perRow = [32, 16, 8].find((count) => count * 3.8 <= room) ?? (room >= 8 * 2.8 ? 8 : 4);
  return { perRow, hasText: perRow * 3.8 <= room };
}

/** The stretch of a byte's two digits that `bits` cover. As in the digits, the highest bit is on the left. */
function share(name: string, byte: number, { start, end }: Bits): Record<string, string> | undefined {
  const [low, high] = [Math.max(start - byte * 8, 0), Math.min(end - byte * 8, 8)];
  return low < high
    ? { [`--${name}-from`]: `${(8 - high) * 12.5}%`, [`--${name}-to`]: `${(8 - low) * 12.5}%` }
    : undefined;
}

export function HexDump({ doc }: { doc: Doc }) {
  const list = useRef<VirtualListHandle>(null);
  const [frame, width] = useWidth();
  const [[start, end], setRange] = useState([0, 0]);
  const digits = Math.max(4, hex(doc.bytes.length).length);
  const { perRow, hasText } = layout(width, digits);
  const selection = doc.selection.value;
  const owners = useQuery(async () => {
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
    const rows = rowSteps(event.key, (list.current?.pageSize() ?? 2) - 1);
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

  const followed = followedIn(doc);
  const ownerOf = (byte: number) => owners?.ids[byte - owners.first];
  const cursor = selection && selection.cursor >> 3;

  function renderRow(row: number) {
    const offset = row * perRow;
    const isInRow = ({ start, end }: Bits) => start < (offset + perRow) * 8 && end > offset * 8;
    const followedHere = followed.filter(isInRow);
    const cells = Array.from(doc.bytes.subarray(offset, offset + perRow), (value, column) => {
      const byte = offset + column;
      const selected = selection && share("selected", byte, selection.bits);
      const marked = followedHere.map((bits) => share("followed", byte, bits)).find(Boolean);
      return { byte, value, selected, marked, colour: partClass(partAt(doc.summary.parts, byte)) };
    });
    return (
      <div key={row} class="hex-row">
        <span class="hex-offset">{hex(offset, digits)}</span>
        <span class="hex-bytes">
          {cells.map(({ byte, value, selected, marked, colour }) => (
            <span
              data-byte={byte}
              class={classes(
                colour,
                value === 0 && "zero",
                ownerOf(byte) !== ownerOf(byte - 1) && "first",
                ownerOf(byte) !== ownerOf(byte + 1) && "last",
                selected && "selected",
                marked && "followed",
                byte === cursor && "cursor",
              )}
              style={{ ...selected, ...marked }}
            >
              {hex(value)}
            </span>
          ))}
        </span>
        {hasText && (
          <span class="hex-text" aria-hidden="true">
            {cells.map(({ byte, value, selected }) => (
              <span data-byte={byte} class={classes(selected && "selected", !isPrintable(value) && "zero")}>
                {isPrintable(value) ? String.fromCharCode(value) : "·"}
              </span>
            ))}
          </span>
        )}
      </div>
    );
  }

  return (
    <div ref={frame} class="pane-body" style={{ "--per-row": perRow }} onClick={onClick}>
      <VirtualList
        handle={list}
        class="hex-dump code"
        label="Hex dump. The arrow keys move by a byte, and with Shift by a bit."
        count={Math.ceil(doc.bytes.length / perRow)}
        rowHeight={codeLineHeight.value + 2}
        renderRow={renderRow}
        onRange={(start, end) => setRange([start, end])}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

function isPrintable(value: number): boolean {
  return value >= 0x20 && value < 0x7f;
}
