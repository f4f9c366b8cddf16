/** The picture: its colours, its controls, and the values at a pixel. */

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { diffLines, expectAccessible, pane, shareLink, typeSource, usePlayground } from "./harness";

const { open } = usePlayground();

const gradient = `cbuffer Settings { float3 Colour; float Gain; };
float4 main(float4 at : SV_Position) : SV_Target {
  float across = floor(at.x) / 256;
  float level = across * Gain;
  return float4(at.y < 128 ? Colour : level, 1);
}
`;

const hlsl = (text: string, picture?: object) => ({
  session: { language: "hlsl", files: [{ name: "a.hlsl", text }], picture },
});
const canvas = (page: Page) => pane(page, "details").locator("canvas");

async function colourAt(page: Page, x: number, y: number): Promise<number[]> {
  await pane(page, "details").locator("canvas[data-drawn]").waitFor();
  return canvas(page).evaluate(
    (drawn: HTMLCanvasElement, [x = 0, y = 0]) => {
      const copy = new OffscreenCanvas(drawn.width, drawn.height).getContext("2d")!;
      copy.drawImage(drawn, 0, 0);
      return [...copy.getImageData(x, y, 1, 1).data.slice(0, 3)];
    },
    [x, y],
  );
}

async function clickPixel(page: Page, x: number, y: number): Promise<void> {
  await canvas(page).focus();
  await page.keyboard.press("Enter");
  for (let at = 128; at !== x; at += Math.sign(x - at))
    await page.keyboard.press(x > at ? "ArrowRight" : "ArrowLeft");
  for (let at = 128; at !== y; at += Math.sign(y - at))
    await page.keyboard.press(y > at ? "ArrowDown" : "ArrowUp");
}

test("the picture has the shader's colours, follows its controls, and a link keeps those", async () => {
  const page = await open(hlsl(gradient, { values: { Colour: [1, 0, 0], Gain: [1] } }));
  await expect.poll(() => colourAt(page, 10, 10)).toEqual([255, 0, 0]);
  expect(await colourAt(page, 64, 200)).toEqual([64, 64, 64]);
  await expectAccessible(page);

  await page.locator('input[type="color"]').fill("#0080ff");
  await page.getByRole("slider", { name: "Gain" }).fill("0.5");
  await expect.poll(() => colourAt(page, 64, 200)).toEqual([32, 32, 32]);
  const other = await open({ url: await shareLink(page) });
  await expect.poll(() => colourAt(other, 10, 10)).toEqual([0, 128, 255]);
});

test("a chosen pixel shows its variables, and each instruction's value", async () => {
  const page = await open(hlsl(gradient, { values: { Gain: [3] } }));
  await colourAt(page, 0, 0);
  await canvas(page).click({ position: { x: 2, y: 2 } });
  await page.getByRole("heading", { name: /^Pixel \d, \d$/ }).waitFor();
  await page.getByRole("button", { name: "Back to the controls" }).click();

  await clickPixel(page, 128, 130);
  await page.getByRole("heading", { name: "Pixel 128, 130" }).waitFor();
  await expect.poll(() => page.locator(".pixel-values").innerText()).toMatch(/across\s+0\.5\s+level\s+1\.5/);
  await page.locator(".cm-line", { hasText: "float level" }).getByText("level = 1.5").waitFor();
  await diffLines(page, "after")
    .filter({ hasText: "fmul" })
    .locator(".pixel-value", { hasText: "1.5" })
    .waitFor();
  await expectAccessible(page);
});

test("a NaN is traced to its line", async () => {
  const page = await open(
    hlsl(
      "float4 main(float4 at : SV_Position) : SV_Target {\n  float root = sqrt(-at.x);\n  return root + 1;\n}",
    ),
  );
  await colourAt(page, 0, 0);
  await clickPixel(page, 128, 128);
  await page
    .getByRole("region", { name: "The chosen pixel" })
    .getByRole("button", { name: "Line 2" })
    .waitFor();
});

test("a dropped image goes into the texture", async () => {
  const page = await open(
    hlsl("Texture2D<float4> Image;\nfloat4 main() : SV_Target { return Image[uint2(0, 0)]; }"),
  );
  await page.getByRole("combobox", { name: "Contents of Image" }).waitFor();
  await page.evaluate(async () => {
    const context = new OffscreenCanvas(4, 4).getContext("2d")!;
    context.fillStyle = "#204060";
    context.fillRect(0, 0, 4, 4);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File([await context.canvas.convertToBlob()], "flat.png", { type: "image/png" }),
    );
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect.poll(() => colourAt(page, 9, 9)).toEqual([32, 64, 96]);
});

test("a compute shader's texture is drawn, and an edit cancels a picture that would take long", async () => {
  const compute = (steps: number) => `RWTexture2D<float4> Out;
[numthreads(8, 8, 1)] void main(uint2 id : SV_DispatchThreadID) {
  uint x = id.x;
  [loop] for (uint i = 0; i < ${steps}; i++) x = x * 3 + 1;
  Out[id] = float4(0, 1, x == id.x, 1);
}`;
  const page = await open(hlsl(compute(50_000), {}));
  await pane(page, "details").getByRole("img", { name: "Drawing" }).first().waitFor();
  await page.getByRole("tab", { name: "Picture" }).click();
  await typeSource(page, compute(0));
  await expect.poll(() => colourAt(page, 200, 200)).toEqual([0, 255, 255]);
});
