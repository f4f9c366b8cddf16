//! WebAssembly bindings for the executor and the reducer, loaded on demand.

mod check;
#[path = "../../src/input.rs"]
mod input;
mod reduce;
