/** The types of the WebAssembly bindings, which are generated from the Rust. */

export type * from "../../wasm/types/compile";
export type * from "../../wasm/types/trace";
