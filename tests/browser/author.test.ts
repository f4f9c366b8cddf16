/** A shader author brings HLSL, and asks what it becomes and what it costs. */

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Locator, Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import {
  diffLines,
  downloadContainer,
  dropFiles,
  dropPaths,
  editorText,
  expectAccessible,
  pane,
  passRow,
  shareLink,
  typeAtEnd,
  typeSource,
  usePlayground,
} from "./harness";
import { dixel } from "./site";

const { open } = usePlayground();

const files = {
  "fog.hlsl": `#include "light.hlsli"

Texture2D<float4> Scene : register(t0);
SamplerState Point : register(s0);

float4 corner(uint id : SV_VertexID) : SV_Position { return float4(id & 1, id >> 1, 0, 1); }

float4 main(float2 uv : TEXCOORD) : SV_Target {
  float4 colour = Scene.Sample(Point, uv);
  return colour * fade(uv.y);
}
`,
  "light.hlsli": `#include "units.hlsli"
float fade(float depth) { return exp2(-depth * DENSITY); }
`,
  "units.hlsli": `#ifndef DENSITY
#define DENSITY 3
#endif
`,
};

const session = (flags = "") => ({
  language: "hlsl",
  flags,
  files: Object.entries(files).map(([name, text]) => ({ name, text })),
});

const fileTab = (page: Page, name: string) => pane(page, "source").getByRole("tab", { name });
const choice = (page: Page, name: string) => page.getByRole("combobox", { name });
const stop = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Stages" }).getByRole("button", { name });

function folderOf(texts: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "dixel-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

function compileOnCommandLine(texts: Record<string, string>, flags: string[]): Buffer {
  return dixel(["dxc", ...flags, join(folderOf(texts), "fog.hlsl"), "-Fo", "-"]);
}

test("the page opens on a whole shader and a change in its code, before the compiler has arrived", async () => {
  let letThrough = () => {};
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  const page = await open({
    prepare: (page) => page.route("**/*.wasm", (route) => held.then(() => route.continue())),
  });
  await fileTab(page, "sphere.hlsl").waitFor();
  await pane(page, "diff").locator(".cell:is(.added, .removed) .rule").first().waitFor();
  await pane(page, "container").getByText("program header").first().waitFor();
  await page.getByText("Loading the compiler").waitFor();
  const overflow = await page
    .locator(".cm-scroller")
    .evaluate((box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]);
  expect(overflow).toEqual([0, 0]);

  await pane(page, "source")
    .getByText("0.15")
    .dblclick({ position: { x: 22, y: 6 } });
  await page.keyboard.type("25");
  await pane(page, "diff").locator(".stale").waitFor();
  await stop(page, "DXIL").click();
  letThrough();
  await diffLines(page, "after").getByText("@dx.op.loadInput.f32").first().waitFor();
  await page.getByRole("listbox", { name: "Lines of the diff" }).evaluate((list) => list.scrollBy(0, 300));
  await diffLines(page, "after").getByText("2.500000e-01").first().waitFor();
  await page.locator("canvas[data-drawn]").waitFor();
  await expectAccessible(page);
});

test("a shader is dropped with its includes, edited, and opens from its link as the command line compiles it", async () => {
  const page = await open();
  await dropFiles(page, files);
  await fileTab(page, "fog.hlsl").waitFor();
  await diffLines(page, "after").getByText("@dx.op.sample.f32").first().waitFor();
  expect(await choice(page, "Profile").inputValue()).toBe("ps_6_6");

  await fileTab(page, "units.hlsli").click();
  const edit = "#undef DENSITY\n#define DENSITY 7\n";
  await typeAtEnd(page, edit);
  await diffLines(page, "after").getByText("7.000000e+00").waitFor();

  const other = await open({ url: await shareLink(page) });
  await fileTab(other, "light.hlsli").waitFor();
  const edited = { ...files, "units.hlsli": files["units.hlsli"] + edit };
  expect(await downloadContainer(other)).toEqual(compileOnCommandLine(edited, ["-T", "ps_6_6"]));

  await page.reload();
  await diffLines(page, "after").getByText("7.000000e+00").waitFor();
});

test("a folder is dropped, with its includes in a subfolder and a file that is no HLSL", async () => {
  const tree = {
    "fog.hlsl": files["fog.hlsl"].replace("light.hlsli", "common/light.hlsli"),
    "common/light.hlsli": files["light.hlsli"],
    "common/units.hlsli": files["units.hlsli"],
    "notes.txt": "Not a shader",
  };
  const page = await open();
  await dropPaths(page, [folderOf(tree)]);
  await fileTab(page, "fog.hlsl").waitFor();
  await fileTab(page, "units.hlsli").waitFor();
  expect(await fileTab(page, "notes.txt").count()).toBe(0);
  expect(await downloadContainer(page)).toEqual(compileOnCommandLine(tree, ["-T", "ps_6_6"]));
});

test("a pasted command line sets the flags, and the entry point's menu the profile", async () => {
  const page = await open({ session: session() });
  const field = page.getByRole("textbox", { name: "Flags" });
  await field.fill("dxc.exe /T ps_6_2 /E main -D DENSITY=5 -O1 shaders\\fog.hlsl -Fo fog.cso");
  await field.press("Enter");
  await expect.poll(() => choice(page, "Profile").inputValue()).toBe("ps_6_2");
  expect(await field.inputValue()).not.toMatch(/dxc|fog/);
  expect(await downloadContainer(page)).toEqual(
    compileOnCommandLine(files, ["-T", "ps_6_2", "-DDENSITY=5", "-O1"]),
  );

  await choice(page, "Entry point").selectOption("corner");
  await expect.poll(() => choice(page, "Profile").inputValue()).toMatch(/^vs_/);
});

test("a missing include offers to be added, and an error in it names its file and trail", async () => {
  const page = await open();
  await typeSource(page, files["fog.hlsl"]);
  const offer = page.getByRole("group", { name: "Missing include" });
  await offer.getByText("light.hlsli").waitFor();
  await expectAccessible(page);
  await dropFiles(page, { "light.hlsli": files["light.hlsli"] });
  await offer.getByText("units.hlsli").waitFor();
  await offer.getByRole("button", { name: "Create it" }).click();
  await typeAtEnd(page, "#define DENSITY thickness\n");

  const alert = page.getByRole("alert");
  await expect.poll(() => alert.textContent()).toMatch(/thickness.*DENSITY.*shader\.hlsl:1/s);
  await alert
    .getByRole("button", { name: /^light\.hlsli:2/ })
    .last()
    .click();
  expect(await editorText(page)).toContain("float fade");
  await pane(page, "source").locator(".cm-lintRange-error").waitFor();
});

test("the front end's stages come before the passes", async () => {
  const page = await open({ session: session() });
  await stop(page, "Source").click();
  await diffLines(page, "after")
    .getByText(/depth \* 3/)
    .waitFor();
  await passRow(page, "tree").click();
  await diffLines(page, "after").getByText("fade").first().waitFor();
  await stop(page, "Front end").click();
  await diffLines(page, "after").getByText("alloca").first().waitFor();
  await page.getByRole("button", { name: "Use as input" }).click();
  await fileTab(page, "shader.ll").or(fileTab(page, "fog.ll")).waitFor();
  await stop(page, "DXIL").click();
  await diffLines(page, "after").getByText("@dx.op.sample.f32").first().waitFor();
});

test("an expression leads to its instructions and its bits, and those lead back to its file", async () => {
  const page = await open({ session: session() });
  await fileTab(page, "light.hlsli").click();
  await pane(page, "source").getByText("exp2").click();
  await expect
    .poll(() => pane(page, "diff").locator(".definition").first().textContent())
    .toContain("dx.op.unary.f32(i32 21");
  const lit = pane(page, "container").locator(".hex-bytes .followed");
  await expect.poll(() => lit.count()).toBeGreaterThan(1);
  const byte = await lit.nth(-2).getAttribute("data-byte");

  await fileTab(page, "fog.hlsl").click();
  await pane(page, "source").getByText("Sample", { exact: true }).click();
  await expect
    .poll(() => pane(page, "diff").locator(".definition").first().textContent())
    .toContain("dx.op.sample");
  await pane(page, "container")
    .getByRole("textbox", { name: "Go to offset" })
    .fill(`0x${Number(byte).toString(16)}`);
  await page.keyboard.press("Enter");
  await expect
    .poll(async () => (await pane(page, "source").locator(".followed").allTextContents()).join(""))
    .toMatch(/^exp2\(/);
});

test("intrinsics are explained and completed", async () => {
  const page = await open({ session: session() });
  await pane(page, "source").getByText("Sample", { exact: true }).hover();
  await expect.poll(() => page.getByRole("tooltip").textContent()).toContain("Sample");
  await typeAtEnd(page, "");
  await page.keyboard.type("static float x = smoothst", { delay: 40 });
  await page.getByRole("option", { name: "smoothstep" }).click();
  expect(await editorText(page)).toMatch(/smoothstep$/);
});

test("the cost is counted by kind and by line, and a loop that stays says why", async () => {
  const page = await open({ session: session() });
  await page.getByRole("tab", { name: "Cost" }).click();
  const figure = (name: string) =>
    page.locator(".cost-figures > div", { hasText: name }).locator("dd").textContent();
  expect([await figure("Samples"), await figure("Transcendental")]).toEqual(["1", "1"]);
  expect(
    await page
      .getByRole("row", { name: /return colour/ })
      .getByRole("cell")
      .nth(1)
      .textContent(),
  ).toBe("4");

  await typeSource(
    page,
    "RWBuffer<uint> Out;\n[numthreads(1, 1, 1)]\nvoid main(uint n : SV_GroupID) {\n  for (uint i = 0; i < n; i++) Out[i] = i;\n}",
  );
  await expect
    .poll(() => page.locator(".cm-line", { hasText: "for (" }).locator(".remark").textContent())
    .toContain("not unrolled");
});

test("a cbuffer's offsets and padding are checked against the C++ struct", async () => {
  const page = await open({ url: "#example=packing" });
  await page.getByRole("group", { name: "Layout" }).getByRole("button", { name: "Container" }).click();
  await page.getByRole("tab", { name: "Interface" }).click();
  const light = page.getByRole("region", { name: "cbuffer Light" });
  await light.getByText("64 bytes, 32 of them padding").waitFor();
  const rows = await light.locator("tbody tr").allInnerTexts();
  expect(rows.map((row) => row.replace(/\s+/g, " "))).toEqual([
    "Offset float2 0 8",
    "padding 8 8",
    "Colour float3 16 12",
    "Range float 28 4",
    "Falloff float[2] stride 16 32 20",
    "padding 52 12",
  ]);
  const drawn = await light.locator(".byte-run").allTextContents();
  expect(drawn.join(" ")).toBe("Offset padding Colour Range Falloff[0] padding Falloff[1] padding");

  await light.getByRole("button", { name: "C++", exact: true }).click();
  await light.getByRole("button", { name: "Copy as a C++ struct" }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toBe(await light.locator("pre").textContent());
  expect(await copied()).toMatch(/float Offset\[2\];.*\s+uint8_t _padding8\[8\];\s+float Colour\[3\];/);
  expect(await copied()).toContain("static_assert(offsetof(Light, Falloff) == 32);");
  await expectAccessible(page);

  await typeSource(page, (await editorText(page)).replace("float2 Offset", "float Offset"));
  await light.getByText("static_assert(offsetof(Light, Colour) == 4);").waitFor();
});

test("a container opens as DXIL that can be edited", async () => {
  const page = await open();
  await dropFiles(page, { "fog.cso": compileOnCommandLine(files, ["-T", "ps_6_6"]) });
  await fileTab(page, "fog.ll").waitFor();
  await typeAtEnd(page, "; edited");
  expect(dixel(["dis", "-"], await downloadContainer(page)).toString()).toContain("@dx.op.sample.f32");
});

test("the author's job: from a pasted shader to its cost, a second variant, and the pixel that goes wrong", async () => {
  const page = await open();
  const haze = `#include "light.hlsli"
cbuffer Haze { float Gain; float3 Tint; };
float4 corner(uint id : SV_VertexID) : SV_Position { return id; }
float4 haze(float2 uv : TEXCOORD) : SV_Target {
  float thickness = sqrt(uv.x - 0.25);
#ifdef TINTED
  return float4(Tint * Gain * fade(thickness), 1);
#else
  return fade(thickness);
#endif
}`;
  await typeSource(page, haze);
  await dropFiles(page, { "light.hlsli": files["light.hlsli"], "units.hlsli": files["units.hlsli"] });
  await fileTab(page, "units.hlsli").waitFor();
  await fileTab(page, "shader.hlsl").click();
  await choice(page, "Entry point").selectOption("haze");

  // A line and its instructions share a colour, and the filters leave the code and `!dx.*`.
  const root = diffLines(page, "after").filter({ hasText: "dx.op.unary.f32(i32 24" });
  const line = page.locator(".cm-line", { hasText: "sqrt" });
  await expect.poll(() => line.getAttribute("class")).toContain(`hue-${await root.getAttribute("data-hue")}`);
  await page.getByRole("checkbox", { name: "Declarations" }).uncheck();
  await page.getByRole("checkbox", { name: "Other metadata" }).uncheck();
  const listing = async () => (await diffLines(page, "after").allTextContents()).join("\n");
  await expect.poll(listing).not.toMatch(/declare|llvm\.ident|"dixel /);
  expect(await listing()).toMatch(/!dx\.entryPoints.*SV_Target/s);

  await page.getByRole("tab", { name: "Cost" }).click();
  await page.getByRole("row", { name: /thickness = sqrt/ }).waitFor();

  await page.getByRole("button", { name: "Compare", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Pin this variant" }).click();
  await dialog.getByRole("textbox", { name: "In the editor: flags" }).fill("-E haze -D TINTED -D DENSITY=0");
  await page.keyboard.press("Enter");
  await dialog.locator(".removed", { hasText: "dx.op.unary.f32(i32 21" }).waitFor();
  await expectAccessible(page);
  await dialog.getByRole("tab", { name: "Counts" }).click();
  await dialog.getByRole("row", { name: "Transcendental" }).getByText("−2").waitFor();
  await dialog.getByRole("tab", { name: "Interface" }).click();
  await dialog.getByRole("listitem").filter({ hasText: "Haze.Tint" }).getByText("float3 at 4").waitFor();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await pane(page, "container").getByRole("tab", { name: "Interface" }).click();
  const buffer = page.getByRole("region", { name: "cbuffer Haze" });
  await buffer.getByRole("button", { name: "C++", exact: true }).click();
  await buffer.getByText("static_assert(offsetof(Haze, Tint) == 4);").waitFor();

  // The link holds both variants. Back in the first, the left quarter is wrong.
  const other = await open({ url: await shareLink(page) });
  await other.getByRole("tab", { name: "Cost" }).click();
  await other.locator(".cost-figures > div", { hasText: "Transcendental" }).getByText("−2").waitFor();
  await other.getByRole("button", { name: "Swap with the pinned variant" }).click();
  await other.getByRole("tab", { name: "Picture" }).click();
  await other.locator("canvas[data-drawn]").click({ position: { x: 4, y: 40 } });
  const values = diffLines(other, "after").filter({ has: other.locator(".pixel-value", { hasText: "NaN" }) });
  await expect.poll(() => values.first().textContent()).toContain("dx.op.unary.f32(i32 24");
});

async function showVariants(page: Page, tab: string): Promise<Locator> {
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await page.getByRole("dialog").getByRole("tab", { name: tab }).click();
  return page.getByRole("dialog");
}

test("two members that trade places differ in the interface, though the buffer keeps its size", async () => {
  const text = "cbuffer Mix { float A; float B; };\nfloat main() : SV_Target { return A + B; }";
  const variant = { files: [{ name: "mix.hlsl", text }] };
  const swapped = [{ name: "mix.hlsl", text: text.replace("A; float B", "B; float A") }];
  const page = await open({ session: { language: "hlsl", files: swapped, variant } });
  const row = (await showVariants(page, "Interface")).getByRole("listitem").filter({ hasText: "Mix.A" });
  await expect.poll(() => row.locator("p").allInnerTexts()).toEqual(["Mix.A", "float at 0", "float at 4"]);
});

test("a dropped container is a variant, which a link holds byte for byte", async () => {
  const page = await open({ session: session() });
  await page.getByRole("button", { name: "Compare", exact: true }).click();
  await page.getByText("Nothing is pinned yet").waitFor();
  const container = compileOnCommandLine(files, ["-T", "vs_6_0", "-E", "corner"]);
  await dropFiles(page, { "corner.cso": container });
  await page.getByRole("dialog").locator(".added", { hasText: "@dx.op.sample.f32(i32" }).first().waitFor();
  await page.keyboard.press("Escape");

  const link = await shareLink(page);
  expect(dixel(["link", "--open", link]).toString()).toContain(container.toString("base64"));
  const other = await open({ url: link });
  const dialog = await showVariants(other, "Interface");
  await dialog.getByRole("region", { name: "Differences in inputs" }).getByText("SV_VertexID").waitFor();
  await dialog.getByRole("button", { name: "Swap" }).click();
  await fileTab(other, "corner.ll").waitFor();
  await dialog.getByText("Pinned fog.hlsl").waitFor();
});

test("a link whose pinned container is damaged says so, and keeps the shader", async () => {
  const variant = { language: "container", files: [{ name: "cut.cso", text: "RFhCQw==" }] };
  const page = await open({ session: { ...session(), variant } });
  const dialog = await showVariants(page, "Counts");
  await dialog.getByText("The pinned variant does not compile").waitFor();
  await dialog.getByRole("button", { name: "Swap" }).click();
  await page.locator('.notice[data-tone="danger"]').waitFor();
  expect(await editorText(page)).toContain("Scene.Sample");
});

test("a container that is dropped on the Run tab is checked against", async () => {
  const page = await open({ session: session() });
  await page.getByRole("tab", { name: "Run" }).click();
  await page.getByRole("button", { name: "Against…" }).waitFor();
  const verdict = page.getByRole("region", { name: "Check against a container" });
  await dropFiles(page, { "plain.cso": compileOnCommandLine(files, ["-T", "ps_6_6", "-Od"]) });
  await verdict.locator(".tone-success").waitFor();
  await dropFiles(page, { "denser.cso": compileOnCommandLine(files, ["-T", "ps_6_6", "-DDENSITY=4"]) });
  await verdict.locator(".tone-danger").waitFor();
});
