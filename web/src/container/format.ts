/** Offsets, sizes and colours as the container pane shows them. */

import { plural } from "../ui/format";
import type { Bits, Part } from "./types";

export function hex(number: number, digits = 2): string {
  return number.toString(16).padStart(digits, "0");
}

/** A byte offset, and after a dot the bit within that byte. */
export function offsetText(bit: number): string {
  return `0x${hex(Math.floor(bit / 8))}${bit % 8 ? `.${bit % 8}` : ""}`;
}

/** The bit that an offset names: hexadecimal after `0x` or with a letter in it, else decimal, then `.bit`. */
export function parseOffset(text: string): number | undefined {
  const [, prefix, digits, bit = "0"] = /^(0x)?([\da-f]+)h?(?:\.([0-7]))?$/i.exec(text.trim()) ?? [];
  if (!digits) return undefined;
  return parseInt(digits, prefix || /[a-fh]/i.test(text) ? 16 : 10) * 8 + Number(bit);
}

export function sizeText({ start, end }: Bits): string {
  return start % 8 || end % 8 ? plural(end - start, "bit") : plural((end - start) / 8, "byte");
}

export function partBits({ offset, size }: Part): Bits {
  return { start: offset * 8, end: (offset + size) * 8 };
}

const hues: Record<string, number> = {
  DXIL: 1,
  SHDR: 1,
  SHEX: 1,
  PSV0: 2,
  RDAT: 2,
  SFI0: 3,
  RTS0: 3,
  HASH: 4,
  ISG1: 5,
  ISGN: 5,
  OSG1: 6,
  OSGN: 6,
  STAT: 5,
  ILDB: 6,
};

/** The class that gives a part its colours, the same in every file. */
export function partClass(part: Part | undefined): string {
  return `part-${part ? (hues[part.name] ?? 4) : 0}`;
}

export function partAt(parts: readonly Part[], byte: number): Part | undefined {
  return parts.find(({ offset, size }) => offset <= byte && byte < offset + size);
}
