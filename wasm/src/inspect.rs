//! The container reader, as a handle from which the page fetches only what is in view.

use dixel::inspect::{self, Bits};
use wasm_bindgen::prelude::*;

use crate::convert::to_js;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as inspect from "../types/inspect.js";"#;

/// A compiled shader or a serialized root signature. Call `free` when done with it.
#[wasm_bindgen]
pub struct Container(inspect::Container);

#[wasm_bindgen]
impl Container {
    /// Takes the bytes, a C array, hexadecimal or base64, and throws if there is no container in them.
    /// Of a header's arrays, it is the one named, or the first.
    #[wasm_bindgen(constructor)]
    pub fn new(input: &[u8], array: Option<String>) -> Result<Container, JsError> {
        Ok(Self(inspect::Container::open_array(input, array.as_deref())?))
    }

    /// Opens bytes without reading their bitcode, which stays one field.
    pub fn skim(bytes: &[u8]) -> Result<Container, JsError> {
        Ok(Self(inspect::Container::skim(bytes)?))
    }

    /// The names of the arrays in a header that hold containers.
    pub fn arrays(input: &[u8]) -> Vec<String> {
        inspect::Container::arrays(input)
    }

    #[wasm_bindgen(js_name = canBeSigned)]
    pub fn can_be_signed(&self) -> bool {
        self.0.can_be_signed()
    }

    /// Whether the input is meant as a container, even as a damaged one.
    pub fn recognizes(input: &[u8]) -> bool {
        inspect::Container::recognizes(input)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.bytes().to_vec()
    }

    /// The bytes with a valid digest.
    pub fn signed(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.signed()?)
    }

    /// IR that compiles to an equivalent container, root signature included. Throws if there is no sound module.
    #[wasm_bindgen(js_name = toIr)]
    pub fn to_ir(&self) -> Result<String, JsError> {
        dixel::decode(self.0.bytes()).map_err(|error| JsError::new(&error.message))
    }

    /// The data of a part.
    pub fn part(&self, name: &str) -> Result<Vec<u8>, JsError> {
        Ok(self.0.part(name)?.to_vec())
    }

    #[wasm_bindgen(unchecked_return_type = "inspect.Summary")]
    pub fn summary(&self) -> JsValue {
        to_js(&self.0.summary())
    }

    /// The ids of the rows of an outline in which the groups `expanded`, in ascending order, are open.
    pub fn outline(&self, expanded: &[u32]) -> Vec<u32> {
        self.0.outline(expanded)
    }

    #[wasm_bindgen(unchecked_return_type = "inspect.Field[]")]
    pub fn fields(&self, ids: &[u32]) -> JsValue {
        to_js(&Vec::from_iter(ids.iter().filter_map(|&id| self.0.field(id))))
    }

    /// The ids from that of the whole file, 0, down to `id`.
    pub fn path(&self, id: u32) -> Vec<u32> {
        self.0.path(id)
    }

    /// The innermost field that holds the bits from `start` up to `end`.
    #[wasm_bindgen(js_name = fieldAround)]
    pub fn field_around(&self, start: u32, end: u32) -> u32 {
        self.0.field_around(Bits { start, end })
    }

    /// For each byte from `start` up to `end`, the field by which a hex dump groups it.
    #[wasm_bindgen(js_name = byteOwners)]
    pub fn byte_owners(&self, start: u32, end: u32) -> Vec<u32> {
        self.0.byte_owners(start..end)
    }

    /// The field that has the same names on its path as field `id` of `other`.
    pub fn counterpart(&self, other: &Container, id: u32) -> Option<u32> {
        self.0.counterpart(&other.0, id)
    }

    #[wasm_bindgen(unchecked_return_type = "inspect.SearchHit[]")]
    pub fn search(&self, query: &str) -> JsValue {
        to_js(&self.0.search(query))
    }

    /// The module of a part, or without a name the shader itself. Throws if there is none.
    pub fn disassemble(&self, part: Option<String>) -> Result<Disassembly, JsError> {
        Ok(Disassembly(self.0.disassemble(part.as_deref())?))
    }

    /// The table of bindings, with the container's own root signature.
    #[wasm_bindgen(unchecked_return_type = "inspect.BindingTable")]
    pub fn bindings(&self) -> JsValue {
        to_js(&self.0.bindings(None))
    }

    /// The table of bindings, with the root signature of another file.
    #[wasm_bindgen(js_name = bindingsWith, unchecked_return_type = "inspect.BindingTable")]
    pub fn bindings_with(&self, separate: &Container) -> JsValue {
        to_js(&self.0.bindings(Some(&separate.0)))
    }

    #[wasm_bindgen(unchecked_return_type = "inspect.DifferenceSection[]")]
    pub fn compare(&self, second: &Container) -> JsValue {
        to_js(&self.0.compare(&second.0))
    }
}

/// A module in LLVM 3.7's syntax. Call `free` when done with it.
#[wasm_bindgen]
pub struct Disassembly(inspect::Disassembly);

#[wasm_bindgen]
impl Disassembly {
    pub fn text(&self) -> String {
        self.0.text.clone()
    }

    /// The record that a line, counted from 0, was read from.
    #[wasm_bindgen(js_name = bitsOf, unchecked_return_type = "inspect.Bits | undefined")]
    pub fn bits_of(&self, line: u32) -> JsValue {
        to_js(&self.0.bits_of(line))
    }

    /// The line whose record holds a bit.
    #[wasm_bindgen(js_name = lineAt)]
    pub fn line_at(&self, bit: u32) -> Option<u32> {
        self.0.line_at(bit)
    }
}
