/** The container reader's types. */

export type * from "../../../wasm/types/inspect.js";
