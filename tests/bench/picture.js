// Times the picture of a pixel shader of about 200 instructions in Chromium.

const SIDE = 256;
const source = `
Texture2D image;
SamplerState smooth;
cbuffer Scene { float2 resolution; float time; float3 tint; };

float4 main(float4 place : SV_Position, float2 uv : TEXCOORD) : SV_Target {
  float2 p = place.xy / resolution * 2 - 1;
  float3 sum = 0;
  [unroll] for (int i = 1; i <= 7; i++) {
    p = frac(p * 1.5 + time) - 0.5;
    float ring = abs(sin(length(p) * 8 + i)) + 0.05;
    sum += saturate(tint * 0.02 / ring + p.xyx * 0.1);
  }
  return float4(sum * image.Sample(smooth, uv + p * 0.02).rgb, 1);
}`;

/** `url` serves the modules. The first drawing is timed too, since the page draws each shader once. */
export async function measurePicture(browser, url, rounds) {
  const page = await browser.newPage();
  await page.goto(`${url}dixel.js`);
  const measured = await page.evaluate(
    async ([script, text, side, count]) => {
      const lab = await import(script);
      await lab.default({ module_or_path: "dixel_whole.wasm" });
      const open = () => new lab.Picture({ files: [{ name: "main.hlsl", text }], flags: "-T ps_6_0" }, {});
      const times = Array.from({ length: count }, () => {
        const start = performance.now();
        open().render(side, side, 0, side);
        return performance.now() - start;
      });
      return { times, instructions: open().probe(side, side, 0, 0).lines.length };
    },
    [`${url}dixel.js`, source, SIDE, rounds],
  );
  await page.close();
  return measured;
}
