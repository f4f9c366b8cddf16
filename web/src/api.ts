/** The types of the WebAssembly bindings, under the names that the page uses. */

import type * as dixel from "../../wasm/pkg/dixel.js";

type Returned<Method extends keyof dixel.Trace> = dixel.Trace[Method] extends (
  ...args: never[]
) => infer Result
  ? NonNullable<Result>
  : never;

export type Options = NonNullable<Parameters<typeof dixel.compile>[1]>;
export type PassInfo = ReturnType<typeof dixel.listPasses>[number];
export type Summary = Returned<"summary">;
export type Stage = Summary["stages"][number];
export type Diagnostic = Summary["diagnostics"][number];
export type DiffRequest = Parameters<dixel.Trace["diff"]>[0];
export type Side = "before" | "after";
export type Row = Returned<"rows">[number];
export type Line = NonNullable<Row["after"]>;
export type Place = Parameters<dixel.Trace["follow"]>[0];
export type Followed = Returned<"follow">;
export type Hover = Returned<"hover">;
export type BitRange = Returned<"bitsOf">[number];
export type Graph = Returned<"graph">;
