// Prints the container of some HLSL whose includes come in each of the three ways.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { compileHlsl, reflect } from "dixel";

const read = (name) => readFileSync(name, "utf8");
const [main, tint] = ["shader.hlsl", "tint.hlsli"].map((name) => ({ name, text: read(name) }));
const { container } = compileHlsl({ files: [main, tint], flags: "-T ps_6_0" });
for (const includes of [{ [tint.name]: tint.text }, read])
  assert.deepEqual(compileHlsl({ files: [main], flags: ["-T", "ps_6_0"], includes }).container, container);
assert.equal(compileHlsl({ files: [main] }).diagnostics[0].missingInclude, tint.name);

const fog = {
  files: [{ name: "fog.hlsl", text: "float2 a; float3 b; float3 main() : SV_Target { return b; }" }],
};
assert.match(reflect(compileHlsl(fog).container, fog).buffers[0].cpp, /offsetof\(Globals, b\) == 16/);

const misspelt = compileHlsl({ files: [main, tint] }, { validatorVersion: "1.7", stopafter: "sroa" });
assert.ok(misspelt.container);
assert.equal(misspelt.diagnostics[0].severity, "warning");
assert.match(misspelt.diagnostics[0].message, /no option 'stopafter'.*stopAfter/);

console.log(Buffer.from(container).toString("hex"));
