// A program written against the first release, 17546fe. It must keep passing, so never update it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Trace, compile, dumpAfterPass, listPasses, version } from "dixel";

const source = readFileSync("shader.ll", "utf8");
const { container, diagnostics } = compile(source, { validatorVersion: "1.7", sign: true });
assert.deepEqual(diagnostics, []);
assert.equal(Buffer.from(container).toString("latin1", 0, 4), "DXBC");
assert.match(dumpAfterPass(source, "dxil-op-lower").text, /dx\.op\./);
assert.equal(listPasses()[0].name, "dxil-finalize-linkage");
assert.match(version(), /^\d+\.\d+/);

const [error] = compile("define void @f() {\n  rett void\n}").diagnostics;
assert.deepEqual([error.severity, error.location.line, error.location.column], ["error", 2, 3]);
assert.throws(() => compile(source, { validatorVersion: 1.7 }));

const trace = new Trace(source, { validatorVersion: "1.7", sign: true });
const { stages } = trace.summary();
const request = { before: 0, after: stages.length - 1 };
assert.equal(stages[0].name, "input");
assert.deepEqual(trace.container(), container);
assert.equal(trace.rows(request, 0, 1000).length, trace.diff(request).rowCount);
const line = source.split("\n").findIndex((text) => text.includes(" = call ")) + 1;
assert.deepEqual(trace.follow({ line, column: 3 }).source, [line]);
trace.free();
