//! A shader's picture, as an object that JavaScript draws band by band.

use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::input::input_from_js;
use crate::thrown;

/// What a pixel shader draws, or the texture that a compute shader writes.
#[wasm_bindgen]
pub struct Picture(dixel::picture::Picture<'static>);

#[wasm_bindgen]
impl Picture {
    /// Throws if the input does not compile, or has nothing to draw.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string | HlslInput")] input: JsValue,
        #[wasm_bindgen(unchecked_param_type = "import('../types/compile.js').Options")] options: JsValue,
    ) -> Result<Picture, JsValue> {
        dixel::picture::Picture::new(&input_from_js(input)?, &from_value(options)?).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(unchecked_return_type = "import('../types/picture.js').Controls")]
    pub fn controls(&self) -> Result<JsValue, JsValue> {
        Ok(to_value(&self.0.controls())?)
    }

    /// Sets a member of a constant buffer, row by row. A name that the shader lacks has no effect.
    #[wasm_bindgen(js_name = setValues)]
    pub fn set_values(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "number[]")] values: JsValue,
    ) -> Result<(), JsValue> {
        self.0.set_values(name, &from_value::<Vec<f64>>(values)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = setPattern)]
    pub fn set_pattern(&mut self, name: &str, pattern: &str) -> Result<(), JsValue> {
        self.0.set_pattern(name, pattern).map_err(thrown)
    }

    /// Each side may have up to 2048 pixels.
    #[wasm_bindgen(js_name = setImage)]
    pub fn set_image(&mut self, name: &str, width: u32, height: u32, rgba: Vec<u8>) -> Result<(), JsValue> {
        self.0.set_image(name, [width, height], rgba).map_err(thrown)
    }

    /// The RGBA bytes of the rows from `start` up to `end`. Bands that start and end at even rows waste nothing.
    pub fn render(&mut self, width: u32, height: u32, start: u32, end: u32) -> Result<Vec<u8>, JsValue> {
        self.0.render([width, height], start..end).map_err(thrown)
    }

    /// The values in one pixel or thread, at a stage of the input's trace or else at the last.
    #[wasm_bindgen(unchecked_return_type = "import('../types/picture.js').Probe")]
    pub fn probe(&mut self, width: u32, height: u32, x: u32, y: u32, stage: Option<usize>) -> Result<JsValue, JsValue> {
        Ok(to_value(&self.0.probe([width, height], [x, y], stage).map_err(thrown)?)?)
    }
}
