//! The reducer, as an object that JavaScript steps, so that it can show progress and stop.

use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

/// A reduction in progress.
#[wasm_bindgen]
pub struct Reducer(dixel::reduce::Reducer<'static>);

#[wasm_bindgen]
impl Reducer {
    /// Throws if `source` does not meet `goal`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        source: &str,
        #[wasm_bindgen(unchecked_param_type = "import('../types/reduce').Goal")] goal: JsValue,
        #[wasm_bindgen(unchecked_param_type = "import('../types/compile').Options")] options: JsValue,
    ) -> Result<Reducer, JsError> {
        let reducer = dixel::reduce::Reducer::new(source, from_value(goal)?, &from_value(options)?);
        reducer.map(Self).map_err(|error| JsError::new(&error.message))
    }

    /// Tries one candidate.
    #[wasm_bindgen(unchecked_return_type = "import('../types/reduce').ReduceProgress")]
    pub fn step(&mut self) -> Result<JsValue, JsError> {
        Ok(to_value(&self.0.step())?)
    }

    /// The smallest input so far that meets the goal.
    pub fn text(&self) -> String {
        self.0.text().to_owned()
    }
}
