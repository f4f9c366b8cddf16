/** No text is lost: not to a paste, a reload, another tab or a full list. */

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  compiled,
  draftTitles,
  dropFiles,
  editorText,
  linkTo,
  openDraft,
  pane,
  passNames,
  passRow,
  typeAtEnd,
  typeSource,
  usePlayground,
} from "./harness";
import { litTest, vectorMath } from "./sources";

const { open, site } = usePlayground();

/** A small module whose last line tells it from the others. */
const marked = (mark: string) =>
  `define i32 @f(i32 %x) {\n  ret i32 %x\n}\ndefine void @${mark}() { ret void }\n`;

async function secondTab(page: Page): Promise<Page> {
  const other = await page.context().newPage();
  await other.goto(site().url);
  await compiled(other);
  return other;
}

async function reload(page: Page): Promise<void> {
  await page.reload();
  await compiled(page);
}

test("pasting over a shader keeps it, with its name and note, which the new one does not take", async () => {
  const page = await open({ session: { source: marked("first"), name: "mine", note: "About the first" } });
  await typeAtEnd(page, "; edited");
  await typeSource(page, marked("second"));
  await reload(page);
  expect(await editorText(page)).toContain("@second");
  await pane(page, "source").getByRole("tab", { name: "shader.ll" }).waitFor();
  expect(await page.getByRole("complementary", { name: "Note" }).count()).toBe(0);

  await openDraft(page, /^mine/);
  expect(await editorText(page)).toMatch(/@first.*; edited/s);
  await page.getByText("About the first").waitFor();
});

test("cutting all and pasting it back returns to the same input", async () => {
  const page = await open({ session: { source: marked("first"), name: "mine" } });
  await page.getByRole("textbox", { name: "Source" }).focus();
  for (const key of ["a", "x", "v"]) await page.keyboard.press(`ControlOrMeta+${key}`);
  await pane(page, "source").getByRole("tab", { name: "mine.ll" }).waitFor();
  expect(await editorText(page)).toContain("@first");
});

test("two tabs on one draft both keep their edits", async () => {
  const page = await open();
  await typeSource(page, marked("shared"));
  await reload(page);
  const other = await secondTab(page);
  await dropFiles(other, { "another.ll": marked("another") });
  await expect.poll(() => editorText(other)).toContain("@another");
  await openDraft(other, -1);
  await typeAtEnd(page, "; from one");
  await reload(page);
  await typeAtEnd(other, "; from the other");
  await reload(other);
  await reload(page);
  expect(await editorText(page)).toMatch(/@shared.*; from one$/s);
  expect(await editorText(other)).toMatch(/@shared.*\}\n; from the other$/s);
});

test.each([200, 7000])("a reload just after typing keeps the edit, in %i long lines", async (count) => {
  const page = await open();
  await dropFiles(page, { "long.ll": marked("long") + `; ${"padding ".repeat(100)}\n`.repeat(count) });
  await page.waitForFunction(() =>
    Object.values(localStorage).some((record: string) => record.includes('"base":')),
  );
  await compiled(page);
  // No write to the database ends from here on, as none does while a page closes.
  await page.evaluate(() => void (indexedDB.open = () => ({}) as IDBOpenDBRequest));
  await typeAtEnd(page, "; last words");
  await reload(page);
  await typeAtEnd(page, "!");
  expect(await editorText(page)).toMatch(/; last words!$/);
});

test("drafts that a click made push out no written one, and deleting spares the open one", async () => {
  const page = await open();
  await typeSource(page, marked("written"));
  await dropFiles(
    page,
    Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`file${n}.ll`, marked(`f${n}`)])),
  );
  await pane(page, "source").getByRole("tab", { name: "file29.ll" }).waitFor();
  await reload(page);
  const titles = await draftTitles(page);
  expect(titles).toHaveLength(24);
  expect(titles.at(-1)).toContain("@written");

  page.once("dialog", (dialog) => void dialog.accept());
  await openDraft(page, /^Delete these drafts/);
  await reload(page);
  expect(await editorText(page)).toContain("@f29");
  expect(await draftTitles(page)).toEqual([]);
});

test("Undo in a message undoes that step alone, and a double click switches off one pass", async () => {
  const page = await open({ session: { source: vectorMath, view: { pass: "scalarizer" } } });
  const before = await passNames(page);
  await page.getByRole("button", { name: "Switch off" }).dblclick({ delay: 150 });
  await expect.poll(() => passNames(page)).toEqual(before.filter((name) => name !== "scalarizer"));
  await typeAtEnd(page, "; typed since");
  await page.getByRole("button", { name: "Undo" }).click();
  await passRow(page, "scalarizer").waitFor();
  expect(await editorText(page)).toContain("; typed since");
});

test("drafts of the first layout open whole", async () => {
  const short = {
    source: marked("short"),
    name: "old",
    note: "Kept",
    options: { passes: "dce" },
    run: { seed: 5 },
  };
  const long = { source: marked("long") + ";\n".repeat(60_000), name: "older" };
  const page = await open();
  await page.evaluate(
    async ([short, long]) => {
      const list = [
        { id: "1-2", name: "old", time: 2000, length: 1 },
        { id: "3-4", name: "older", time: 1000, length: 1 },
      ];
      localStorage.setItem("dixel.drafts", JSON.stringify(list));
      localStorage.setItem("dixel.draft.1-2", JSON.stringify(short));
      sessionStorage.setItem("dixel.draft", '"3-4"');
      const opening = indexedDB.open("dixel");
      opening.onupgradeneeded = () => opening.result.createObjectStore("drafts").put(long, "3-4");
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    [short, long],
  );
  await reload(page);
  expect(await editorText(page)).toContain("@long");
  await reload(page);
  expect(await draftTitles(page)).toHaveLength(1);
  await openDraft(page, /^old /);
  await page.getByText("Kept").waitFor();
  await expect.poll(() => passNames(page)).toEqual(["input", "dce"]);
  await page.getByRole("tab", { name: "Run" }).click();
  await page.getByRole("button", { name: "Seed 5" }).waitFor();
});

/** So many steps take minutes on a busy machine. */
const slow = { timeout: 600_000 };

test.each([1, 2])("random use from seed %i loses no text and leaves no option over", slow, async (seed) => {
  let state = seed * 7919;
  const below = (count: number) => (state = (state * 48_271) % 0x7fff_ffff) % count;
  const tabs = [await open({ url: linkTo({ source: marked("start") }) })];
  /** Every mark that was typed or pasted, and not undone. */
  const written = new Set<string>();
  /** The inputs in which a pass was switched off, by their first mark. */
  const edited = new Set<string | undefined>();
  const marksIn = async (page: Page) => (await editorText(page)).match(/mark\d+\b/g) ?? [];
  const whole = await passNames(tabs[0]!);

  async function paste(page: Page, mark: string) {
    await typeSource(page, (below(2) ? litTest : "") + marked(mark));
    written.add(mark);
  }
  const steps: ((page: Page, mark: string) => Promise<unknown>)[] = [
    paste,
    async function edit(page, mark) {
      await typeAtEnd(page, `\n; ${mark} `);
      written.add(mark);
    },
    async function deleteAndPaste(page, mark) {
      await page.getByRole("textbox", { name: "Source" }).focus();
      for (const key of ["ControlOrMeta+a", "Delete"]) await page.keyboard.press(key);
      await paste(page, mark);
    },
    async function undo(page) {
      const before = await editorText(page);
      await page.getByRole("textbox", { name: "Source" }).press("ControlOrMeta+z");
      const after = await editorText(page);
      if (before.startsWith(after.trim()) || !/define/.test(after))
        for (const mark of before.slice(/define/.test(after) ? after.length : 0).match(/mark\d+/g) ?? [])
          written.delete(mark);
    },
    async function openOther(page) {
      const count = (await draftTitles(page)).length;
      if (count > 0) await openDraft(page, below(count));
    },
    async function switchOff(page) {
      if (!(await page.getByRole("button", { name: "Switch off" }).isVisible())) return;
      edited.add((await editorText(page)).match(/@(mark\d+|start)/)?.[0]);
      await page.getByRole("button", { name: "Switch off" }).click();
    },
    reload,
    async (page) => tabs.length < 2 && tabs.push(await secondTab(page)),
  ];

  for (let turn = 0; turn < 30; turn++) {
    const [page, step] = [tabs[below(tabs.length)]!, steps[below(steps.length)]!];
    await step(page, `mark${turn}`);
    await compiled(page);
    const text = await editorText(page);
    const first = text.match(/@(mark\d+|start)/)?.[0];
    if (first && !edited.has(first)) {
      const wanted = text.includes("RUN:") ? ["input", "scalarizer"] : whole;
      await expect.poll(() => passNames(page), { message: `turn ${turn}, ${step.name}` }).toEqual(wanted);
    }
  }

  const page = tabs[0]!;
  for (const tab of tabs.toReversed()) await reload(tab);
  const found = new Set(await marksIn(page));
  // Opening a draft makes it the newest, so the last in the list is always one that has not been seen.
  for (let left = (await draftTitles(page)).length; left >= 0; left--) {
    if ((await draftTitles(page)).length > 0) await openDraft(page, -1);
    for (const mark of await marksIn(page)) found.add(mark);
  }
  expect([...written].filter((mark) => !found.has(mark))).toEqual([]);
  expect(written.size).toBeGreaterThan(3);
});
