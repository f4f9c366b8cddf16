//! The parser, with the whole pipeline behind it.

#![no_main]

#[path = "../../../core/dixel/tests/it/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(source) = dixel::decode(bytes) {
        properties::check_compilation(&source);
    }
});
