import { expect, test } from "vitest";
import { offsetText, parseOffset, sizeText } from "./format";

test("an offset is read as it is shown, and as people type it", () => {
  expect(offsetText(0x1c4 * 8 + 3)).toBe("0x1c4.3");
  for (const text of ["0x1c4.3", " 0X1C4.3 ", "1c4.3", "1C4h.3", "452.3"])
    expect(parseOffset(text)).toBe(452 * 8 + 3);
  for (const text of ["", "0x", "12.8", "-4", "main"]) expect(parseOffset(text)).toBeUndefined();
});

test("a field that does not start and end on bytes is measured in bits", () => {
  expect([sizeText({ start: 8, end: 40 }), sizeText({ start: 4, end: 12 })]).toEqual(["4 bytes", "8 bits"]);
});
