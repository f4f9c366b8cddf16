//! What an editor of HLSL asks.

use dixel::{Flags, Language};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{from_js, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface EditedFlags {
  /** Without the program's name, the file and the outputs. A flag that is not understood stays. */
  flags: string;
  /** The file that the line named. */
  file?: string;
}
"#;

/// `hlsl`, `ir` or `log`.
#[wasm_bindgen(js_name = languageOf, unchecked_return_type = "import('../types/compile.js').Language")]
pub fn language_of(text: &str) -> JsValue {
    to_js(&Language::of(text))
}

/// HLSL's intrinsics and methods, in the order of their names.
#[wasm_bindgen(unchecked_return_type = "import('../types/compile.js').Intrinsic[]")]
pub fn completions() -> JsValue {
    to_js(&dixel::list_intrinsics())
}

/// Tidies a `dxc` command line, and sets `-E`, `-T` or the level in it. An empty entry or profile is left to be guessed.
#[wasm_bindgen(js_name = editFlags, unchecked_return_type = "EditedFlags")]
pub fn edit_flags(
    line: &str,
    #[wasm_bindgen(unchecked_optional_param_type = "{ entry?: string; profile?: string; level?: number }")]
    change: JsValue,
) -> Result<JsValue, JsValue> {
    #[derive(Default, serde::Deserialize)]
    struct Change {
        entry: Option<String>,
        profile: Option<String>,
        level: Option<u8>,
    }
    #[derive(Serialize)]
    struct Edited<'a> {
        flags: String,
        file: Option<&'a str>,
    }
    let (change, mut flags) = (from_js::<Option<Change>>(change)?.unwrap_or_default(), Flags::from_line(line));
    for (name, value) in [("T", change.profile), ("E", change.entry)] {
        match value.as_deref() {
            Some("") => flags.remove(name),
            Some(value) => flags.set(name, Some(value)),
            None => {}
        }
    }
    if let Some(level) = change.level {
        flags.set(&if level == 0 { "Od".to_owned() } else { format!("O{level}") }, None);
    }
    Ok(to_js(&Edited { flags: flags.for_compiling().to_string(), file: flags.file() }))
}
