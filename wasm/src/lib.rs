//! WebAssembly bindings. They convert values and hold no logic.

#[cfg(target_family = "wasm")]
mod allocator;
mod check;
mod compile;
mod convert;
mod hlsl;
mod input;
mod inspect;
mod link;
mod lit;
mod picture;
mod reduce;
mod reflect;
mod trace;

use wasm_bindgen::prelude::*;

/// Dixel's version.
#[wasm_bindgen]
pub fn version() -> String {
    dixel::VERSION.to_owned()
}

fn thrown(error: impl AsRef<dixel::Diagnostic>) -> JsValue {
    let error = error.as_ref();
    let message = match &error.site {
        Some(site) if !site.file.is_empty() => format!("{}:{}: {}", site.file, site.location.line, error.message),
        Some(site) => format!("line {}: {}", site.location.line, error.message),
        None => error.message.clone(),
    };
    JsError::new(&message).into()
}

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
}
