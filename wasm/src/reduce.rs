//! The reducer, as an object that JavaScript steps, so that it can show progress and stop.

use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::input::input_from_js;

/// A reduction in progress.
#[wasm_bindgen]
pub struct Reducer(dixel::reduce::Reducer<'static>);

#[wasm_bindgen]
impl Reducer {
    /// Throws if `source` does not meet `goal`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string | HlslInput")] source: JsValue,
        #[wasm_bindgen(unchecked_param_type = "import('../types/reduce.js').Goal")] goal: JsValue,
        #[wasm_bindgen(unchecked_param_type = "import('../types/compile.js').Options")] options: JsValue,
    ) -> Result<Reducer, JsValue> {
        let reducer = dixel::reduce::Reducer::of(&input_from_js(source)?, from_value(goal)?, &from_value(options)?);
        reducer.map(Self).map_err(|error| JsError::new(&error.message).into())
    }

    /// Tries one candidate.
    #[wasm_bindgen(unchecked_return_type = "import('../types/reduce.js').ReduceProgress")]
    pub fn step(&mut self) -> Result<JsValue, JsError> {
        Ok(to_value(&self.0.step())?)
    }

    /// The smallest input so far that meets the goal. For HLSL, its main file.
    pub fn text(&self) -> String {
        self.0.text().to_owned()
    }

    /// The main file, then those that it still includes.
    #[wasm_bindgen(unchecked_return_type = "import('../types/compile.js').SourceFile[]")]
    pub fn files(&self) -> Result<JsValue, JsError> {
        Ok(to_value(&self.0.input().files().collect::<Vec<_>>())?)
    }

    /// The flags that those files are compiled with.
    pub fn flags(&self) -> String {
        self.0.input().flags().to_string()
    }
}
