//! WebAssembly bindings for the compiler and the container reader. They convert values and hold no logic.

#[cfg(target_family = "wasm")]
mod allocator;
mod compile;
mod convert;
mod hlsl;
mod input;
mod inspect;
mod link;
mod trace;

use wasm_bindgen::prelude::*;

/// Dixel's version.
#[wasm_bindgen]
pub fn version() -> String {
    dixel::VERSION.to_owned()
}

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
