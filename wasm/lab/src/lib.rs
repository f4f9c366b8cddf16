//! WebAssembly bindings for the executor and the reducer, loaded on demand.

mod check;
mod reduce;
