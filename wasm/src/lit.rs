//! LLVM's lit tests.

use dixel::lit::{Run, Test};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::to_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface LitTest {
  runs: import("../types/lit.js").Run[];
  /** An index into `runs`. */
  chosen: number;
  /** The IR that the chosen run compiles, on the lines that it has in the test. */
  input: string;
  isExpectedToFail: boolean;
}
"#;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsTest<'a> {
    runs: &'a [Run],
    chosen: usize,
    input: String,
    is_expected_to_fail: bool,
}

/// Reads the RUN lines, if there are any, and chooses the one that is most like `command`.
#[wasm_bindgen(js_name = readLitTest, unchecked_return_type = "LitTest | undefined")]
pub fn read_lit_test(source: &str, command: Option<String>) -> JsValue {
    let Some(test) = Test::read(source) else { return JsValue::UNDEFINED };
    let (runs, chosen) = (test.runs(), test.choose(command.as_deref()));
    to_js(&JsTest { runs, chosen, input: test.input(&runs[chosen]), is_expected_to_fail: test.is_expected_to_fail() })
}

/// An outcome for each run of the test.
#[wasm_bindgen(js_name = runLitTest, unchecked_return_type = "import('../types/lit.js').Outcome[]")]
pub fn run_lit_test(source: &str) -> JsValue {
    to_js(&Test::read(source).map(|test| test.run()).unwrap_or_default())
}
