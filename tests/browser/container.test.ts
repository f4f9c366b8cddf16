/** The container pane: a pipeline that will not create, and an instruction's way to its bits and back. */

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  compiled,
  downloadFrom,
  dropFiles,
  expectAccessible,
  pane,
  showContainerView,
  typeSource,
  usePlayground,
} from "./harness";
import { dixel } from "./site";

const { open } = usePlayground();

function shader(register: number): string {
  return `target triple = "dxil-pc-shadermodel6.6-compute"
@name = private constant [4 x i8] c"Out\\00"
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
  %out = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding(i32 0, i32 ${register}, i32 1, i32 0, i1 false, ptr @name)
  %id = call i32 @llvm.dx.thread.id(i32 0)
  %square = mul i32 %id, %id
  call void @llvm.dx.resource.store.rawbuffer(target("dx.RawBuffer", i32, 1, 0) %out, i32 %id, i32 0, i32 %square)
  ret void
}
!dx.valver = !{!0}
!0 = !{i32 1, i32 7}
`;
}

const build = (source: string, ...flags: string[]) =>
  dixel(["llc", "--filetype=obj", ...flags, "-o", "-"], source);
const words = (...numbers: number[]) => Buffer.from(Uint32Array.from(numbers).buffer);

/** A container with one part. */
function container(name: string, data: Buffer): Buffer {
  const header = words(0, 0, 0, 0, 1, 44 + data.length, 1, 36);
  return Buffer.concat([Buffer.from("DXBC"), header, Buffer.from(name), words(data.length), data]);
}

/** Version 1.1, with one table of the UAVs u0 and u1. */
const rootSignature = container("RTS0", words(2, 1, 24, 0, 0, 0, 0, 0, 36, 1, 44, 1, 2, 0, 0, 0, 0xffffffff));

function controls(page: Page) {
  const root = pane(page, "container");
  const detail = root.getByRole("region", { name: "Selected field" });
  return {
    root,
    tab: (name: string) => showContainerView(page, name),
    shown: () =>
      root.getByRole("combobox", { name: "Container to show" }).locator("option:checked").textContent(),
    selected: () => detail.locator("p").first().innerText(),
    detail,
    selectedBytes: async () => (await root.locator(".hex-bytes .selected").allTextContents()).join(" "),
    enter: async (name: string, text: string) => {
      await root.getByRole("textbox", { name }).fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

test("an engineer finds the register that the root signature does not cover", async () => {
  const page = await open();
  const { root, tab, shown, selected, selectedBytes } = controls(page);
  const header = `const unsigned char g_main[] = {\n${[...build(shader(3), "--sign")].join(",\n")}\n};`;

  await dropFiles(page, { "broken.h": header });
  const fact = (name: string) =>
    root
      .locator(".facts > div", { has: page.getByText(name, { exact: true }) })
      .locator("dd")
      .innerText();
  const facts = await Promise.all(["Shader model", "Validator version", "Shader flags", "Digest"].map(fact));
  expect(facts).toEqual(["6.6", "1.7", "EnableRawAndStructuredBuffers", "valid"]);
  await expectAccessible(page);

  await dropFiles(page, { "root.bin": rootSignature });
  const mismatch = root.getByRole("list", { name: "Mismatches" }).getByRole("button");
  expect(await mismatch.innerText()).toMatch(
    /^u3 is not covered by the root signature; the nearest that it binds is u0–u1/,
  );
  const cells = await root.locator("tr.mismatched").locator("th, td").allInnerTexts();
  expect(cells).toEqual(["u3 Out", "StructuredBuffer", "structured UAV", "not covered"]);
  await expectAccessible(page);

  await mismatch.click();
  await expect.poll(selected).toBe("range u0–u1");
  expect(await shown()).toBe("root.bin");
  await expect.poll(selectedBytes).toMatch(/^01 00 00 00 02 00 00 00 .* ff ff ff ff$/);
  await expectAccessible(page);

  await tab("Compare");
  await dropFiles(page, { "good.dxo": build(shader(1), "--sign") });
  const differences = root.getByRole("region", { name: "Differences in PSV0" }).getByRole("listitem");
  await expect.poll(() => differences.count()).toBe(2);
  expect(await differences.first().locator("p").allInnerTexts()).toEqual([
    "resource (u3: structured UAV) › lower bound",
    "1",
    "3",
  ]);
  await expectAccessible(page);
  await differences.first().getByRole("button", { name: "3" }).click();
  await expect.poll(selected).toBe("lower bound 3");
  expect(await shown()).toBe("broken.h");

  await tab("Module");
  await root.locator(".module-line", { hasText: "mul i32" }).dblclick();
  await expect.poll(() => root.getByRole("treeitem", { selected: true }).innerText()).toContain("mul i32");
});

test("an instruction leads to its bits, and the bits lead back", async () => {
  const page = await open({ session: { source: shader(0) } });
  const { root, selected, detail, enter } = controls(page);

  await pane(page, "source").locator(".cm-line", { hasText: "%square = mul" }).getByText("mul").click();
  await expect.poll(selected).toContain("mul i32 ");
  const lit = root.locator(".hex-bytes .followed");
  await expect.poll(() => lit.count()).toBeGreaterThan(1);
  const [offset = ""] = (await detail.locator(".field-place").innerText()).split(" ");
  expect(Number(await lit.first().getAttribute("data-byte"))).toBe(parseInt(offset, 16));

  await pane(page, "source").locator(".cm-line", { hasText: "ret void" }).getByText("ret").click();
  await expect.poll(selected).toContain("ret void");
  await enter("Go to offset", offset);
  await expect.poll(selected).toContain("abbreviation");
  await detail.getByRole("button", { name: "Source line 6" }).waitFor();
  await expect
    .poll(() => pane(page, "diff").locator('.diff-row[aria-selected="true"]').innerText())
    .toContain("%square = mul");
});

test("the tree and the hex dump select each other from the keyboard, to the bit", async () => {
  const page = await open({ session: { source: shader(0) } });
  const { root, selected, selectedBytes, enter } = controls(page);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await expect.poll(selected).toContain("program header");
  await root.getByRole("tree").focus();
  await press("Home", "ArrowRight", "ArrowRight");
  await expect.poll(selected).toBe("magic DXBC");
  await expect.poll(selectedBytes).toBe("44 58 42 43");

  await enter("Search fields and bytes", "shader model minor");
  await expect.poll(selected).toBe("shader model minor 6");
  await root.locator(".hex-dump").focus();
  await press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight");
  await expect.poll(selected).toBe("shader model major 6");
  await expect
    .poll(() => root.getByRole("treeitem", { selected: true }).innerText())
    .toContain("shader model major");
  expect((await root.locator(".bit-strip .selected").allTextContents()).join("")).toBe("0110");
});

test("an edit keeps the selection, and shows against the pinned container", async () => {
  const page = await open({ session: { source: shader(0) } });
  const { root, tab, selected, enter } = controls(page);
  await enter("Search fields and bytes", "threads x");
  await expect.poll(selected).toBe("threads x 8");
  await tab("Compare");
  await root.getByRole("button", { name: "Pin this container" }).click();
  await root.getByText("No field differs").waitFor();

  const edited = shader(0).replace("8,1,1", "64,1,1");
  await typeSource(page, edited);
  const summary = root.getByRole("region", { name: "Differences in summary" });
  await expect
    .poll(() => summary.locator("li", { hasText: "Thread group" }).locator("p").allInnerTexts())
    .toEqual(["Thread group", "8 × 1 × 1", "64 × 1 × 1"]);
  await tab("Bytes");
  await expect.poll(selected).toBe("threads x 64");

  await root.getByRole("checkbox", { name: "Sign" }).check();
  await compiled(page);
  await tab("Summary");
  await root.getByRole("button", { name: "valid", exact: true }).waitFor();
  expect(await downloadFrom(root.getByRole("button", { name: "Download the container" }))).toEqual(
    build(edited, "--sign"),
  );
});

test("a cut-off file shows its error, and a 16 MiB one draws only the rows in view", async () => {
  const page = await open();
  const { root, tab, selected, enter } = controls(page);
  await dropFiles(page, { "cut.dxo": build(shader(0)).subarray(0, 300) });
  expect(await root.getByRole("alert").innerText()).toMatch(/The file is cut short.* at offset 0x12c/);

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    root.getByRole("button", { name: "Open a container" }).click(),
  ]);
  await chooser.setFiles({
    name: "large.dxo",
    mimeType: "application/octet-stream",
    buffer: container("BLOB", Buffer.alloc(16 << 20, 0xab)),
  });
  await root.getByText("container without a shader").waitFor();
  await tab("Bytes");
  await enter("Go to offset", "0xfedcba");
  await expect.poll(selected).toMatch(/^data abab/);
  await expect
    .poll(() => root.locator(".hex-bytes .cursor").getAttribute("data-byte"))
    .toBe(String(0xfedcba));
  expect(await root.locator(".hex-row").count()).toBeLessThan(100);
});
