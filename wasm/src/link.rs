//! Links and repro files. Each function throws a message for the user.

use dixel::link::{Session, is_repro};
use js_sys::JSON;
use wasm_bindgen::prelude::*;

fn session_from_js(shared: &JsValue) -> Result<Session, JsValue> {
    let session = Session::from_json(&String::from(JSON::stringify(shared)?));
    Ok(session.ok_or_else(|| JsError::new("this is not what a link holds"))?)
}

fn session_to_js(session: Result<Session, dixel::link::Error>) -> Result<JsValue, JsValue> {
    JSON::parse(&session.map_err(JsError::from)?.to_json())
}

/// The fragment, without its `#`, for the JSON of docs/links.md. With `files` it is in format 2.
#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(#[wasm_bindgen(unchecked_param_type = "object")] shared: JsValue) -> Result<String, JsValue> {
    Ok(session_from_js(&shared)?.to_fragment().map_err(JsError::from)?)
}

/// The JSON in a whole link, or in its fragment.
#[wasm_bindgen(js_name = decodeLink, unchecked_return_type = "unknown")]
pub fn decode_link(link: &str) -> Result<JsValue, JsValue> {
    session_to_js(Session::from_link(link))
}

#[wasm_bindgen(js_name = encodeRepro)]
pub fn encode_repro(#[wasm_bindgen(unchecked_param_type = "object")] shared: JsValue) -> Result<String, JsValue> {
    Ok(session_from_js(&shared)?.to_repro())
}

/// The JSON in a repro file, or `undefined` if the text is a source or a link.
#[wasm_bindgen(js_name = decodeRepro, unchecked_return_type = "unknown")]
pub fn decode_repro(text: &str) -> Result<JsValue, JsValue> {
    if is_repro(text) { session_to_js(Session::from_repro(text)) } else { Ok(JsValue::UNDEFINED) }
}
