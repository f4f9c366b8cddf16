//! A shader's interface, and two shaders held against each other.

use dixel::inspect::{Container, Reflection};
use wasm_bindgen::prelude::*;

use crate::convert::to_js;
use crate::input::input_from_js;

fn reflection(container: &[u8], source: JsValue) -> Result<Reflection, JsValue> {
    let source = (!source.is_null_or_undefined()).then(|| input_from_js(source)).transpose()?;
    Ok(Container::open(container).map_err(JsError::from)?.reflect(source.as_ref()))
}

/// A container's signatures, resources and buffers. The members of buffers come from `source`, which is what Dixel
/// compiled it from, or else from what DXC wrote into it. Throws if the bytes hold no container.
#[wasm_bindgen(unchecked_return_type = "import('../types/inspect.js').Reflection")]
pub fn reflect(
    container: &[u8],
    #[wasm_bindgen(unchecked_optional_param_type = "HlslInput | string")] source: JsValue,
) -> Result<JsValue, JsValue> {
    Ok(to_js(&reflection(container, source)?))
}

/// What differs between the reflections of two containers.
#[wasm_bindgen(js_name = compareInterfaces, unchecked_return_type = "import('../types/inspect.js').DifferenceSection[]")]
pub fn compare_interfaces(
    first: &[u8],
    second: &[u8],
    #[wasm_bindgen(unchecked_optional_param_type = "HlslInput | string")] first_source: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "HlslInput | string")] second_source: JsValue,
) -> Result<JsValue, JsValue> {
    Ok(to_js(&reflection(first, first_source)?.compare(&reflection(second, second_source)?)))
}

/// Whether the outputs of the earlier of two stages meet the inputs of the later. Throws if they are no such pair.
#[wasm_bindgen(unchecked_return_type = "import('../types/inspect.js').Linkage")]
pub fn linkage(first: &[u8], second: &[u8]) -> Result<JsValue, JsError> {
    Ok(to_js(&Container::open(first)?.linkage(&Container::open(second)?)?))
}
