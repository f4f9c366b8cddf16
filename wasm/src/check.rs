//! Running a shader, and checking its stages against each other.

use dixel::run::Shader;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::input::input_from_js;
use crate::thrown;

/// Runs every stage of HLSL, IR or a log, and names the first that changes a result. Throws if it cannot read them.
#[wasm_bindgen(unchecked_return_type = "import('../types/check.js').Report")]
pub fn check(
    #[wasm_bindgen(unchecked_param_type = "string | HlslInput")] input: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/compile.js').Options")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/check.js').Inputs")] inputs: JsValue,
) -> Result<JsValue, JsValue> {
    let answer =
        dixel::check::check_input(&input_from_js(input)?, &from_value(options)?, &from_value(inputs)?, &mut |_| {});
    Ok(to_value(&answer.map_err(thrown)?)?)
}

/// Runs the input alone. Throws as `check` does.
#[wasm_bindgen(unchecked_return_type = "import('../types/check.js').Preview")]
pub fn preview(
    #[wasm_bindgen(unchecked_param_type = "string | HlslInput")] input: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/compile.js').Options")] options: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/check.js').Inputs")] inputs: JsValue,
) -> Result<JsValue, JsValue> {
    let answer = dixel::check::preview_input(&input_from_js(input)?, &from_value(options)?, &from_value(inputs)?);
    Ok(to_value(&answer.map_err(thrown)?)?)
}

/// Compiles the input, and runs it and any other container on the same made-up inputs. Throws if it cannot read them.
#[wasm_bindgen(js_name = checkAgainst, unchecked_return_type = "import('../types/check.js').Agreement")]
pub fn check_against(
    #[wasm_bindgen(unchecked_param_type = "string | HlslInput")] input: JsValue,
    #[wasm_bindgen(unchecked_param_type = "import('../types/compile.js').Options")] options: JsValue,
    reference: &[u8],
    #[wasm_bindgen(unchecked_param_type = "import('../types/check.js').Inputs")] inputs: JsValue,
) -> Result<JsValue, JsValue> {
    let shader = Shader::compile(&input_from_js(input)?, &from_value(options)?).map_err(thrown)?;
    let reference = Shader::open(reference).map_err(thrown)?;
    Ok(to_value(&dixel::check::check_against(&shader, &reference, &from_value(inputs)?))?)
}
