/** One row of the hex dump. */

import { classes } from "../ui/classes";
import type { Doc, Selection } from "./documents";
import { hex, partAt, partClass } from "./format";
import type { Bits } from "./types";

interface HexRowProps {
  doc: Doc;
  offset: number;
  perRow: number;
  /** How many digits the offset has. */
  digits: number;
  hasText: boolean;
  selection: Selection | undefined;
  followed: Bits[];
  /** The field by which a byte is grouped with its neighbours. */
  ownerOf: (byte: number) => number | undefined;
}

const touching = (ranges: Bits[], from: number, to: number) =>
  ranges.filter(({ start, end }) => start < to * 8 && end > from * 8);
const isPrintable = (value: number) => value >= 0x20 && value < 0x7f;

/** The stretch of a byte's two digits that `ranges` cover. As in the digits, the highest bit is on the left. */
function stretch(name: string, byte: number, ranges: Bits[]): Record<string, string> | undefined {
  const here = touching(ranges, byte, byte + 1);
  if (here.length === 0) return undefined;
  const fromLeft = (bit: number) => `${(8 - Math.max(0, Math.min(8, bit - byte * 8))) * 12.5}%`;
  return {
    [`--${name}-from`]: fromLeft(Math.max(...here.map(({ end }) => end))),
    [`--${name}-to`]: fromLeft(Math.min(...here.map(({ start }) => start))),
  };
}

export function HexRow({ doc, offset, perRow, digits, hasText, selection, followed, ownerOf }: HexRowProps) {
  const followedHere = touching(followed, offset, offset + perRow);
  const cells = Array.from(doc.bytes.subarray(offset, offset + perRow), (value, column) => {
    const byte = offset + column;
    const selected = selection && stretch("selected", byte, [selection.bits]);
    return { byte, value, selected, marked: stretch("followed", byte, followedHere) };
  });
  return (
    <div class="hex-row">
      <span class="hex-offset">{hex(offset, digits)}</span>
      <span class="hex-bytes">
        {cells.map(({ byte, value, selected, marked }) => (
          <span
            data-byte={byte}
            class={classes(
              partClass(partAt(doc.summary.parts, byte)),
              value === 0 && "zero",
              ownerOf(byte) !== ownerOf(byte - 1) && "first",
              ownerOf(byte) !== ownerOf(byte + 1) && "last",
              selected && "selected",
              marked && "followed",
              selection && byte === selection.cursor >> 3 && "cursor",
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
