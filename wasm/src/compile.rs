//! Compiling in one call.

use dixel::{Diagnostic, Options, Output};
use js_sys::{Object, Uint8Array};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{from_js, to_js};
use crate::input::input_from_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Diagnostic, Options, PassInfo } from "../types/compile.js";

/** After an error there is neither a container nor text. */
export interface Output {
  container?: Uint8Array;
  text?: string;
  /** The IR dumps that the options ask for, and what printing passes say. */
  log: string;
  diagnostics: Diagnostic[];
  /** The files of HLSL that were read, the main one first. */
  files: string[];
}
"#;

#[derive(Serialize)]
struct JsOutput<'a> {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    container: JsValue,
    text: Option<&'a str>,
    log: &'a str,
    diagnostics: &'a [Diagnostic],
    files: &'a [String],
}

fn output_to_js(output: &Output) -> JsValue {
    let container = output.container.as_deref().map(Uint8Array::from).into();
    to_js(&JsOutput {
        container,
        text: output.text.as_deref(),
        log: &output.log,
        diagnostics: &output.diagnostics,
        files: &output.files,
    })
}

pub fn options_from_js(options: JsValue) -> Result<Options, JsValue> {
    let warnings = options.dyn_ref::<Object>().map(unknown_options).unwrap_or_default();
    let mut options = from_js::<Option<Options>>(options)?.unwrap_or_default();
    options.warnings = warnings;
    Ok(options)
}

/// Programs that pass one have always worked, so it is no error.
fn unknown_options(given: &Object) -> Vec<String> {
    let known = Object::keys(to_js(&Options::default()).unchecked_ref::<Object>());
    let warning = |name| format!("there is no option '{name}'; the options are {}", String::from(known.join(", ")));
    let names = Object::keys(given).into_iter().filter(|name| !known.includes(name, 0));
    names.filter_map(|name| name.as_string()).map(warning).collect()
}

/// Compiles LLVM IR. Problems with the source or the options' values come back as diagnostics.
#[wasm_bindgen(unchecked_return_type = "Output")]
pub fn compile(
    source: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<JsValue, JsValue> {
    Ok(output_to_js(&dixel::compile(source, &options_from_js(options)?)))
}

/// Compiles HLSL. Problems with the source or the flags come back as diagnostics.
#[wasm_bindgen(js_name = compileHlsl, unchecked_return_type = "Output")]
pub fn compile_hlsl(
    #[wasm_bindgen(unchecked_param_type = "HlslInput")] input: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<JsValue, JsValue> {
    Ok(output_to_js(&dixel::compile_input(&input_from_js(input)?, &options_from_js(options)?)))
}

/// The IR after one pass, in `text`.
#[wasm_bindgen(js_name = dumpAfterPass, unchecked_return_type = "Output")]
pub fn dump_after_pass(
    source: &str,
    pass: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
) -> Result<JsValue, JsValue> {
    Ok(output_to_js(&dixel::dump_after_pass(source, pass, &options_from_js(options)?)))
}

/// The default pipeline's passes in order, then those that run only when asked for.
#[wasm_bindgen(js_name = listPasses, unchecked_return_type = "PassInfo[]")]
pub fn list_passes() -> JsValue {
    to_js(&dixel::list_passes())
}

/// A file's bytes as `text`, from UTF-8 or UTF-16.
#[wasm_bindgen(unchecked_return_type = "Output")]
pub fn decode(bytes: &[u8]) -> JsValue {
    let mut output = Output::default();
    match dixel::decode(bytes) {
        Ok(text) => output.text = Some(text),
        Err(error) => output.diagnostics.push(*error),
    }
    output_to_js(&output)
}
