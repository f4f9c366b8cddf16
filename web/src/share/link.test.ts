import { expect, test } from "vitest";
import fixtures from "../../../tests/links/links.json";
import { dixel } from "../worker/in-node";
import { compact, fieldsOf, readSession, type Session, sessionOf, toJson } from "./session";

test.each(fixtures.valid)("the page keeps all that it knows of $about", ({ link, holds }) => {
  const json = dixel.decodeLink(link);
  const kept = { ...toJson(readSession(json)!), dixel: fieldsOf(json).dixel };
  expect(kept).toMatchObject(compact({ ...holds, later: undefined }));
});

test("IR goes in format 1, and HLSL with all its files in format 2", () => {
  expect(dixel.encodeLink(toJson(sessionOf("; empty", { language: "ir" })))).toMatch(/^v1\./);
  const session: Session = {
    files: [
      { name: "a.hlsl", text: "a" },
      { name: "b.hlsli", text: "b" },
    ],
    language: "hlsl",
    flags: "-O1",
    options: {},
    view: { pass: "sroa#2", step: 2 },
    lesson: "# Mine",
    picture: { size: 128 },
  };
  expect(dixel.encodeLink(toJson(session))).toMatch(/^v2\./);
  expect(readSession(dixel.decodeLink(dixel.encodeLink(toJson(session))))).toEqual(session);
  expect(readSession(dixel.decodeRepro(dixel.encodeRepro(toJson(session))))).toEqual(session);
});

test("fields of the wrong type are dropped", () => {
  const view = { pass: 3, lines: { side: "after", from: 9, to: 2 } };
  const json = { source: "", note: {}, options: { passes: ["dse"], sign: "yes", emit: "nothing" }, view };
  expect(readSession(json)).toStrictEqual(sessionOf("", { options: {}, view: {} }));
});
