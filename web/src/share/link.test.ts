import { describe, expect, test } from "vitest";
import fixtures from "../../../tests/links/links.json";
import {
  decodeFragment,
  decodeRepro,
  encodeFragment,
  encodeRepro,
  largestPayload,
  longestFragment,
  toJson,
} from "./link";
import { readSession, sessionOf } from "./session";

describe("links", () => {
  test.each(fixtures.valid)("$about opens, and round-trips", async ({ link, holds }) => {
    const { session, madeBy } = await decodeFragment(link);
    expect({ ...toJson(session).fields, dixel: madeBy }).toEqual(holds);
    expect(await decodeFragment(await encodeFragment(session, "9"))).toEqual({ session, madeBy: "9" });
    expect(decodeRepro(encodeRepro(session, "9"))).toEqual({ session, madeBy: "9" });
  });

  test.each(fixtures.invalid)("$about is refused", async ({ link, error }) => {
    await expect(decodeFragment(link)).rejects.toThrow(error);
  });

  test("what is too large for a link fits a repro file", async () => {
    const session = sessionOf(";".repeat(largestPayload));
    await expect(encodeFragment(session, "")).rejects.toThrow("at most 4 MiB");
    await expect(decodeFragment(`#v1.${"A".repeat(longestFragment)}`)).rejects.toThrow("at most 256 KiB");
    expect(decodeRepro(encodeRepro(session, "")).session.files).toEqual(session.files);
  });

  test("other JSON is no repro file", () => {
    expect(() => decodeRepro('{"source": ""}')).toThrow("not a Dixel repro file");
    expect(() => decodeRepro('{"format": 7}')).toThrow("format 7");
    expect(() => decodeRepro('{"format": 1, "sou')).toThrow("cut off");
  });

  test("fields of the wrong type are dropped", () => {
    const view = { pass: 3, lines: { side: "after", from: 9, to: 2 } };
    const json = { source: "", note: {}, options: { passes: ["dse"], sign: "yes", emit: "nothing" }, view };
    expect(readSession(json)).toStrictEqual(sessionOf("", { options: {}, view: {} }));
  });
});
