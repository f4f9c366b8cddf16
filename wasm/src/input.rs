//! Reads an input and its options from JavaScript.

use std::collections::BTreeMap;

use dixel::{File, Flags, Input};
use js_sys::{Function, Reflect};
use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface HlslInput {
  /** The first is compiled, and the others may be included. */
  files: import("../types/compile.js").SourceFile[];
  /** DXC's flags, as a line or as words. Without `-T`, the entry point and the profile are guessed. */
  flags?: string | string[];
  /** More includes, by their paths. A callback gives `undefined` for a file that is not there. */
  includes?: Record<string, string> | ((path: string) => string | undefined);
}
"#;

/// A string is IR or a log, and an object is an `HlslInput`.
pub fn input_from_js(input: JsValue) -> Result<Input<'static>, JsValue> {
    if let Some(text) = input.as_string() {
        return Ok(Input::ir(text));
    }
    let field = |name: &str| Reflect::get(&input, &name.into());
    let flags = field("flags")?;
    let flags = match flags.as_string() {
        Some(line) => Flags::from_line(&line),
        None => Flags::new(from_value::<Option<Vec<String>>>(flags)?.unwrap_or_default()),
    };
    let mut files = from_value::<Option<Vec<File>>>(field("files")?)?.unwrap_or_default().into_iter();
    let main = files.next().ok_or_else(|| JsError::new("`files` needs a file to compile"))?;
    let hlsl = Input::hlsl(&main.name, main.text, flags).with_files(files);
    Ok(match field("includes")?.dyn_into::<Function>() {
        // One that throws, as `readFileSync` does, has no such file.
        Ok(read) => hlsl.with_loader(move |path: &str| read.call1(&JsValue::NULL, &path.into()).ok()?.as_string()),
        Err(map) => {
            let map = from_value::<Option<BTreeMap<String, String>>>(map)?.unwrap_or_default();
            hlsl.with_files(map.into_iter().map(|(name, text)| File::new(name, text)))
        }
    })
}
