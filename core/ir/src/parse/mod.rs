//! The IR's parse step.

use crate::{Diagnostic, Module};

#[derive(Default)]
pub struct ParseOptions {
    pub triple: Option<String>,
}

pub struct Parsed {
    pub module: Module,
    pub warnings: Vec<Diagnostic>,
}

pub fn parse(_: &str, _: &ParseOptions) -> Result<Parsed, Diagnostic> {
    Err(Diagnostic::error("the parser is not written yet"))
}

pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    Ok(String::from_utf8_lossy(bytes).into_owned())
}
