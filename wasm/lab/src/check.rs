//! Running a shader, and checking its stages against each other.

use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

/// Runs every stage of IR or of a log, and names the first that changes a result. Throws if it cannot read them.
#[wasm_bindgen(unchecked_return_type = "import('../types/check').Report")]
pub fn check(
    source: &str,
    #[wasm_bindgen(unchecked_param_type = "import('../types/compile').Options")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/check').Inputs")] inputs: JsValue,
) -> Result<JsValue, JsError> {
    let answer = dixel::check::check(source, &from_value(options)?, &from_value(inputs)?);
    Ok(to_value(&answer.map_err(|error| thrown(&error))?)?)
}

/// Runs the input alone. Throws as `check` does.
#[wasm_bindgen(unchecked_return_type = "import('../types/check').Preview")]
pub fn preview(
    source: &str,
    #[wasm_bindgen(unchecked_param_type = "import('../types/compile').Options")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/check').Inputs")] inputs: JsValue,
) -> Result<JsValue, JsError> {
    let answer = dixel::check::preview(source, &from_value(options)?, &from_value(inputs)?);
    Ok(to_value(&answer.map_err(|error| thrown(&error))?)?)
}

fn thrown(error: &dixel::Diagnostic) -> JsError {
    match error.location {
        Some(place) => JsError::new(&format!("line {}: {}", place.line, error.message)),
        None => JsError::new(&error.message),
    }
}
