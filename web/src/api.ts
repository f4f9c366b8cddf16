/** The types of the WebAssembly bindings, which are generated from the Rust. */

export type * from "../../wasm/types/compile";
export type * from "../../wasm/types/trace";
export type { HlslInput, LitTest } from "../../wasm/pkg/dixel.js";

/** IR or a log, as text, or HLSL with its files and flags. */
export type Input = string | import("../../wasm/pkg/dixel.js").HlslInput;
