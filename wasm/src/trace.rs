//! A compilation that keeps every stage, from which the page fetches what it shows.

use dixel::trace::Spot;
use wasm_bindgen::prelude::*;

use crate::compile::options_from_js;
use crate::convert::{from_js, to_js};
use crate::input::input_from_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type {
  Asides, BitOrigin, BitRange, Cost, DiffRequest, DiffSummary, Following, Graph, Help, Row, Side, SourceRange, Spot,
  Summary,
} from "../types/trace.js";
"#;

/// Whether the text is a `-print-after-all` log, which `Trace` imports.
#[wasm_bindgen(js_name = isLog)]
pub fn is_log(source: &str) -> bool {
    dixel::trace::is_log(source)
}

/// The IR after every pass. Call `free` when it is no longer needed.
#[wasm_bindgen]
pub struct Trace(dixel::trace::Trace);

#[wasm_bindgen]
impl Trace {
    #[wasm_bindgen(constructor)]
    pub fn new(
        source: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
    ) -> Result<Trace, JsValue> {
        Ok(Self(dixel::trace::Trace::new(source, &options_from_js(options)?)))
    }

    /// The same for HLSL, whose preprocessed text and typed tree are stages too.
    pub fn hlsl(
        #[wasm_bindgen(unchecked_param_type = "HlslInput")] input: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
    ) -> Result<Trace, JsValue> {
        Ok(Self(dixel::trace::Trace::of(&input_from_js(input)?, &options_from_js(options)?)))
    }

    /// A trace of either language whose stages are not counted yet. For the page only.
    pub fn uncounted(
        #[wasm_bindgen(unchecked_param_type = "string | HlslInput")] input: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Options")] options: JsValue,
    ) -> Result<Trace, JsValue> {
        Ok(Self(dixel::trace::Trace::uncounted(&input_from_js(input)?, &options_from_js(options)?)))
    }

    /// Two modules' texts as stages 0 and 1. For the page only.
    #[wasm_bindgen(js_name = ofVariants)]
    pub fn of_variants(before: &str, after: &str) -> Trace {
        Self(dixel::trace::Trace::of_variants(before, after))
    }

    /// Counts one more stage of an uncounted trace, and says whether there was one. For the page only.
    #[wasm_bindgen(js_name = countNext)]
    pub fn count_next(&mut self) -> bool {
        self.0.count_next()
    }

    /// The instructions of the DXIL by kind, in all and for each line of the source.
    #[wasm_bindgen(unchecked_return_type = "Cost | undefined")]
    pub fn cost(&self) -> JsValue {
        to_js(&self.0.cost())
    }

    #[wasm_bindgen(js_name = sourceOfBit, unchecked_return_type = "SourceRange | undefined")]
    pub fn source_of_bit(&self, bit: u32) -> JsValue {
        to_js(&self.0.source_of_bit(bit))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> JsValue {
        to_js(self.0.summary())
    }

    pub fn container(&self) -> Option<js_sys::Uint8Array> {
        self.0.container().map(Into::into)
    }

    /// The declarations in a stage, and the metadata that is not DXIL's.
    #[wasm_bindgen(unchecked_return_type = "Asides | undefined")]
    pub fn asides(&self, stage: usize) -> JsValue {
        to_js(&self.0.asides(stage))
    }

    pub fn text(&self, stage: usize) -> Option<String> {
        self.0.text(stage)
    }

    #[wasm_bindgen(unchecked_return_type = "DiffSummary | undefined")]
    pub fn diff(
        &self,
        #[wasm_bindgen(unchecked_param_type = "DiffRequest")] request: JsValue,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.diff(&from_js(request)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Row[]")]
    pub fn rows(
        &self,
        #[wasm_bindgen(unchecked_param_type = "DiffRequest")] request: JsValue,
        start: usize,
        count: usize,
    ) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.rows(&from_js(request)?, start, count)))
    }

    #[wasm_bindgen(js_name = rowOfLine)]
    pub fn row_of_line(
        &self,
        #[wasm_bindgen(unchecked_param_type = "DiffRequest")] request: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Side")] side: JsValue,
        line: u32,
    ) -> Result<Option<usize>, JsValue> {
        Ok(self.0.row_of_line(&from_js(request)?, from_js(side)?, line))
    }

    #[wasm_bindgen(unchecked_return_type = "Following | undefined")]
    pub fn follow(&self, #[wasm_bindgen(unchecked_param_type = "Spot")] place: JsValue) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.follow(from_js::<Spot>(place)?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Help | undefined")]
    pub fn hover(&self, #[wasm_bindgen(unchecked_param_type = "Spot")] place: JsValue) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.hover(from_js::<Spot>(place)?)))
    }

    #[wasm_bindgen(js_name = bitsOf, unchecked_return_type = "BitRange[]")]
    pub fn bits_of(&self, #[wasm_bindgen(unchecked_param_type = "Spot")] place: JsValue) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.bits_of(from_js::<Spot>(place)?)))
    }

    #[wasm_bindgen(js_name = locateBit, unchecked_return_type = "BitOrigin | undefined")]
    pub fn locate_bit(&self, bit: u32) -> JsValue {
        to_js(&self.0.locate_bit(bit))
    }

    #[wasm_bindgen(unchecked_return_type = "Graph | undefined")]
    pub fn graph(&self, stage: usize, name: &str) -> JsValue {
        to_js(&self.0.graph(stage, name))
    }
}
