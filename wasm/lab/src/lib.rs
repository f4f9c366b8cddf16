//! WebAssembly bindings for the executor and the reducer, loaded on demand.

mod check;
#[path = "../../src/input.rs"]
mod input;
mod picture;
mod reduce;

fn thrown(error: impl AsRef<dixel::Diagnostic>) -> wasm_bindgen::JsValue {
    let error = error.as_ref();
    let message = match &error.site {
        Some(site) if !site.file.is_empty() => format!("{}:{}: {}", site.file, site.location.line, error.message),
        Some(site) => format!("line {}: {}", site.location.line, error.message),
        None => error.message.clone(),
    };
    wasm_bindgen::JsError::new(&message).into()
}
