/** Walks through every view of the page, on a screen of any size. */

import type { Page } from "playwright-core";
import { compiled, diffLines, dropFiles, pane, showContainerView, typeSource } from "./harness";
import { dixel } from "./site";
import { example, splitTest } from "./sources";

export const screens = {
  desktop: { viewport: { width: 1440, height: 900 } },
  tablet: { viewport: { width: 1024, height: 768 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};

interface Tour {
  name: string;
  url?: string;
  /** Calls `look` at each view. */
  walk: (page: Page, look: (view: string) => Promise<void>) => Promise<void>;
}

const paneKeys = { source: 1, passes: 2, diff: 3, details: 4, container: 5 };

async function showPane(page: Page, id: keyof typeof paneKeys): Promise<void> {
  await page.keyboard.press(`Alt+${paneKeys[id]}`);
  await pane(page, id).waitFor();
}

async function showTab(page: Page, id: "details" | "container", name: string): Promise<void> {
  await showPane(page, id);
  await (id === "container"
    ? showContainerView(page, name)
    : pane(page, id).getByRole("tab", { name }).click());
  await pane(page, id).getByRole("tabpanel", { name }).locator("> *").first().waitFor();
}

async function choose(page: Page, menu: string, item: string): Promise<void> {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function openComparison(page: Page): Promise<void> {
  const button = page.getByRole("banner").getByRole("button", { name: "Compare" });
  await ((await button.isVisible()) ? button.click() : choose(page, "More", "Compare variants"));
}

const build = (source: string, flags: string) => dixel(["dxc", ...flags.split(" "), "-", "-Fo", "-"], source);

export const tours: Tour[] = [
  {
    name: "the first screen, its menus and its dialogs",
    async walk(page, look) {
      await page.locator("canvas[data-drawn]").waitFor({ state: "attached" });
      await look("first");
      for (const name of ["Examples", "Lessons", "Open", "Export", "More", "Share"]) {
        await page.getByRole("banner").getByRole("button", { name, exact: true }).click();
        await page.locator(":is(:popover-open, dialog) :enabled").first().waitFor();
        await look(name.toLowerCase());
        await page.keyboard.press("Escape");
      }
      for (const [menu, item, view] of [
        ["Export", "Markdown report", "report"],
        ["Export", "Command", "command"],
        ["More", "Keyboard shortcuts", "shortcuts"],
        ["More", "About Dixel", "about"],
      ] as const) {
        await choose(page, menu, item);
        await page.getByRole("dialog").waitFor();
        await look(view);
        await page.keyboard.press("Escape");
      }
    },
  },
  {
    name: "a lit test",
    async walk(page, look) {
      const runs = page.getByRole("combobox", { name: "RUN line" });
      await showPane(page, "source");
      await typeSource(page, splitTest);
      await showTab(page, "details", "Test");
      await runs.selectOption({ index: 4 });
      await page.getByRole("button", { name: /CHECK-NOT/ }).waitFor();
      await look("checks");
      await page.getByRole("button", { name: /CHECK-NOT/ }).click();
      await page.locator(".checked-failure").waitFor();
      await look("checked");
      await showPane(page, "details");
      await runs.selectOption({ index: 3 });
      await page.getByRole("button", { name: "See the row" }).click();
      await page.getByRole("dialog").waitFor();
      await look("differences");
    },
  },
  {
    name: "the output, its cost and a pixel",
    async walk(page, look) {
      await page.getByRole("navigation", { name: "Stages" }).getByRole("button", { name: "DXIL" }).click();
      await diffLines(page, "after").getByText("@dx.op.loadInput.f32").first().waitFor();
      await look("output");
      await showTab(page, "details", "Cost");
      await page.getByRole("table", { name: "Instructions by line" }).waitFor();
      await look("cost");
      await showTab(page, "details", "Picture");
      await page.locator("canvas[data-drawn]").click();
      await page.locator(".pixel-values").waitFor();
      await look("pixel");
      await showPane(page, "source");
      await typeSource(page, example("sphere.hlsl").replace("(light, Shine)", "(light, Shiny)"));
      await look("error");
      await typeSource(page, " ");
      await showPane(page, "diff");
      await look("empty");
    },
  },
  {
    name: "two variants",
    url: "#example=packing",
    async walk(page, look) {
      const dialog = page.getByRole("dialog");
      await openComparison(page);
      await dialog.getByText("Nothing is pinned yet").waitFor();
      await look("variants-none");
      await dialog.getByRole("button", { name: "Pin this variant" }).click();
      await page.keyboard.press("Escape");
      await showPane(page, "source");
      await pane(page, "source").getByText("float2", { exact: true }).first().dblclick();
      await page.keyboard.insertText("float");
      await compiled(page);
      await openComparison(page);
      for (const [tab, content] of [
        ["Code", ".cell.added"],
        ["Counts", "table"],
        ["Interface", ".differences"],
      ] as const) {
        await dialog.getByRole("tab", { name: tab }).click();
        await dialog.locator(content).first().waitFor();
        await look(`variants-${tab.toLowerCase()}`);
      }
    },
  },
  {
    name: "containers",
    url: "#example=packing",
    async walk(page, look) {
      const source = `#define ROOT "DescriptorTable(SRV(t0))"
Texture2D<float4> Albedo : register(t1);
void corner(float4 at : POSITION, out float4 place : SV_Position, out float3 normal : NORMAL, out float2 uv : TEXCOORD) {
  place = at, normal = at.xyz, uv = at.xy;
}
float4 shade(float4 place : SV_Position, float2 uv : TEXCOORD) : SV_Target { return Albedo[uv]; }`;
      for (const tab of ["Summary", "Interface", "Bindings", "Pipeline", "Module", "Compare"]) {
        await showTab(page, "container", tab);
        await look(`container-${tab.toLowerCase()}`);
      }
      await dropFiles(page, {
        "root.bin": build(source, "-T rootsig_1_1 -E ROOT"),
        "corner.cso": build(source, "-T vs_6_0 -E corner"),
        "shade.cso": build(source, "-T ps_6_0 -E shade"),
      });
      await page.getByText("is not covered").waitFor();
      await look("mismatch");
      await showTab(page, "container", "Compare");
      await dropFiles(page, { "good.cso": build(source.replace("t1", "t0"), "-T ps_6_0 -E shade") });
      await page.locator(".differences").first().waitFor();
      await look("fields");
      await showTab(page, "container", "Bytes");
      await look("bytes");
    },
  },
  {
    name: "IR, its graph and its run",
    url: "#example=loop",
    async walk(page, look) {
      await diffLines(page, "after").locator(".ir-local").first().click();
      await showTab(page, "details", "Value");
      await look("value");
      await showTab(page, "details", "Run");
      await page.getByRole("button", { name: "Check", exact: true }).click();
      await pane(page, "details").locator(".tone-success").first().waitFor();
      await look("run");
      await page.getByRole("button", { name: "Reduce" }).click();
      await look("reduce");
      await page.keyboard.press("Escape");
      await showPane(page, "passes");
      await look("passes");
      for (const [name, view] of [
        [/^Shader model/, "target"],
        ["Pipeline", "pipeline"],
      ] as const) {
        await page.getByRole("button", { name }).click();
        await page.locator(":popover-open :enabled").first().waitFor();
        await look(view);
        await page.keyboard.press("Escape");
      }
      await showPane(page, "diff");
      await page.getByRole("button", { name: "Control-flow graph" }).click();
      await page.locator(".graph-block").first().waitFor();
      await look("graph");
    },
  },
  {
    name: "a lesson",
    url: "#lesson=from-hlsl&step=4",
    async walk(page, look) {
      await pane(page, "diff").locator(".cell.selected").first().waitFor();
      await look("lesson");
      await choose(page, "Lessons", "Edit its lesson");
      await page.getByRole("textbox", { name: "The lesson, in Markdown" }).waitFor();
      await look("lesson-editor");
      await page.getByRole("button", { name: "Present" }).click();
      await page.getByRole("button", { name: "Next", exact: true }).click();
      await look("presenting");
      await page.getByRole("button", { name: "Next", exact: true }).click();
      await page.getByRole("button", { name: "Next", exact: true }).click();
      await pane(page, "container").locator(".hex-bytes .followed").first().waitFor();
      await look("presenting-bits");
    },
  },
];

/** Calls `look` in the light theme and then in the dark one, once nothing in view is still on its way. */
export async function inBothThemes(page: Page, look: (theme: string) => Promise<unknown>): Promise<void> {
  await compiled(page);
  await page.locator(".spinner:visible").first().waitFor({ state: "detached" });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await look(colorScheme);
  }
}
