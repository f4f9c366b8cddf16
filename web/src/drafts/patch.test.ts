import { expect, test } from "vitest";
import { applyPatch, patchBetween } from "./patch";

test("a patch turns the old text into the new, and holds only what differs", () => {
  const long = "abcdefg".repeat(3000);
  const texts = ["", "a", "aa", "aba", long, `${long}x${long}`, `${long}y${long}`, long + long];
  for (const old of texts)
    for (const next of texts) expect(applyPatch(old, patchBetween(old, next))).toBe(next);
  expect(patchBetween(`${long}x${long}`, `${long}y${long}`).middle).toBe("y");
});
