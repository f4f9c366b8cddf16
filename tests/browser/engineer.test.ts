/** A graphics engineer has a pipeline that will not create. */

import { expect, test } from "vitest";
import { dropFiles, editorText, expectAccessible, pane, showContainerView, usePlayground } from "./harness";
import { dixel } from "./site";

const { open } = usePlayground();

const source = `#define ROOT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT), CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 2))"
cbuffer Camera : register(b0) { float4x4 View; };
Texture2D<float4> Albedo : register(SLOT);

void corner(float4 at : POSITION, out float4 place : SV_Position, out float3 normal : NORMAL, out float2 uv : TEXCOORD) {
  place = mul(View, at);
  normal = at.xyz;
  uv = at.xy;
}

float4 shade(float4 place : SV_Position,
#ifdef GOOD
             float3 normal : NORMAL,
#endif
             float2 uv : TEXCOORD) : SV_Target {
  return Albedo[uv * 256];
}
`;

const build = (flags: string) => dixel(["dxc", ...flags.split(" "), "-", "-Fo", "-"], source);
const vertex = build("-T vs_6_0 -E corner -DSLOT=t0");
const good = build("-T ps_6_0 -E shade -DSLOT=t1 -DGOOD");

test("an engineer learns which register and which output are at fault, and compares with a good build", async () => {
  const page = await open();
  const root = pane(page, "container");
  const mismatches = (name: string) =>
    root.getByRole("region", { name }).getByRole("list", { name: "Mismatches" }).getByRole("listitem");
  await dropFiles(page, {
    "root.bin": build("-T rootsig_1_1 -E ROOT -DSLOT=t0"),
    "corner.cso": vertex,
    "shade.cso": build("-T ps_6_0 -E shade -DSLOT=t2"),
  });

  const uncovered = mismatches("Root signature");
  expect(await uncovered.innerText()).toMatch(/^shade\.cso: t2 is not covered by the root signature.* t0–t1/);
  expect(await mismatches("Vertex shader to pixel shader").innerText()).toBe(
    "TEXCOORD0 leaves the vertex shader in register 2.xy, but enters the pixel shader in register 1.xy. " +
      "Declare NORMAL0 before it in the pixel shader too, used or not.",
  );
  const failing = root.getByRole("row", { name: /other register/ });
  expect(await failing.getByRole("button").allInnerTexts()).toEqual(["float2 2.xy", "float2 1.xy"]);
  await expectAccessible(page);

  const choice = root.getByRole("combobox", { name: "Container to show" });
  await failing.getByRole("button").first().click();
  await root
    .getByRole("region", { name: "Selected field" })
    .getByText("TEXCOORD0: float xy")
    .first()
    .waitFor();
  expect(await choice.locator("option:checked").textContent()).toBe("corner.cso");
  await showContainerView(page, "Interface");
  await root.getByText("The container has no names").waitFor();
  expect(await root.getByRole("table", { name: "Outputs" }).getByRole("rowheader").allInnerTexts()).toEqual([
    "SV_Position",
    "NORMAL0",
    "TEXCOORD0",
  ]);

  await choice.selectOption({ label: "shade.cso" });
  await showContainerView(page, "Compare");
  await dropFiles(page, { "good.cso": good });
  const difference = (section: string, field: string) =>
    root
      .getByRole("region", { name: `Differences in ${section}` })
      .getByRole("listitem")
      .filter({ hasText: field })
      .locator("p")
      .allInnerTexts();
  await expect
    .poll(() => difference("inputs", "TEXCOORD0"))
    .toEqual(["TEXCOORD0", "float2 in register 2.xy", "float2 in register 1.xy"]);
  const psv = root.getByRole("region", { name: "Differences in PSV0" }).getByRole("button").first();
  if ((await psv.getAttribute("aria-expanded")) === "false") await psv.click();
  expect((await difference("PSV0", "lower bound")).slice(1)).toEqual(["1", "2"]);
  await expectAccessible(page);

  await showContainerView(page, "Pipeline");
  await dropFiles(page, { "good.cso": good });
  await root.getByText("outputs meet the pixel shader’s inputs").waitFor();
  await root.getByText("It covers every register of corner.cso and good.cso.").waitFor();
});

test("the shader in the editor is held against a pinned variant, and against a dropped stage", async () => {
  const files = [{ name: "scene.hlsl", text: source }];
  const variant = { files, flags: "-T vs_6_0 -E corner -DSLOT=t0" };
  const page = await open({
    session: { language: "hlsl", files, flags: "-T ps_6_0 -E shade -DSLOT=t0", variant },
  });
  const root = pane(page, "container");
  await showContainerView(page, "Pipeline");
  await root.getByText("The pinned variant").waitFor();
  await root.getByText("Declare NORMAL0 before it").waitFor();

  await dropFiles(page, { "corner.cso": vertex });
  await root.getByRole("button", { name: "Close corner.cso" }).waitFor();
  expect(await editorText(page)).toContain("cbuffer Camera");
  await page.getByRole("textbox", { name: "Flags" }).fill("-T ps_6_0 -E shade -DSLOT=t0 -DGOOD");
  await page.keyboard.press("Enter");
  await root.getByText("outputs meet the pixel shader’s inputs").waitFor();
});
