//! The HLSL preprocessor.

#![no_main]

#[path = "../../../core/hlsl/tests/syntax/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|source: &str| {
    properties::check_front_end(source, dixel_hlsl::Phase::Preprocess);
});
