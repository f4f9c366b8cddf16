//! From a file's bytes to the text of its IR, and what to say about files that hold something else.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::lexer::{Kind, Lexer, begins_line};
use crate::{Diagnostic, Span};

/// What to say of U+FFFD outside a comment. It stands where [`to_text`] met a byte that it could not decode.
pub const UNDECODABLE: &str = "this character is not valid UTF-8; save the file as UTF-8";

/// UTF-8, or what a byte-order mark says.
pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads a source file as [`to_text`] does.
///
/// # Errors
///
/// If the file is not text. The message names bitcode and containers.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let text = to_text(bytes);
    Err(Diagnostic::error(match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
            "this is LLVM bitcode, not textual IR; turn it into text with `llvm-dis`, or give clang `-S -emit-llvm`"
        }
        [b'D', b'X', b'B', b'C', ..] => "this is a compiled DXContainer, not a text",
        // Some tools end a text with a zero.
        _ if text.trim_end_matches('\0').contains('\0') => {
            "this is a binary file, or UTF-16 without a byte-order mark; save a text as UTF-8"
        }
        _ => return Ok(text.into_owned()),
    }))
}

/// Refuses an undecodable character in any token from `start` on.
pub(super) fn check_characters(source: &str, start: usize) -> Result<(), Diagnostic> {
    const REPLACEMENT: &str = "\u{fffd}";
    if memmem::find(source.as_bytes(), REPLACEMENT.as_bytes()).is_none() {
        return Ok(());
    }
    let mut lexer = Lexer::new(source, start);
    let mut tokens = std::iter::repeat_with(|| lexer.next()).take_while(|token| token.kind != Kind::End);
    match tokens.find_map(|token| Some(token.start as usize + token.text.find(REPLACEMENT)?)) {
        Some(at) => Err(Diagnostic::error(UNDECODABLE).at(Span::new(at, at + REPLACEMENT.len()))),
        None => Ok(()),
    }
}

/// The part of `source` that holds IR: in Markdown, the first fenced block that defines a function; else all of it.
pub(super) fn ir_range(source: &str) -> Range<usize> {
    let mut fences = memmem::find_iter(source.as_bytes(), "```").filter(|&at| begins_line(&source[..at]));
    while let Some((open, close)) = fences.next().zip(fences.next()) {
        if source[open..close].contains("define ") {
            return open..close;
        }
    }
    0..source.len()
}

const HLSL_WORDS: [&str; 14] = [
    "[numthreads",
    "[shader(",
    "StructuredBuffer",
    "RWBuffer",
    "ByteAddressBuffer",
    "Texture2D",
    "cbuffer ",
    "groupshared ",
    "SV_",
    "register(",
    "float4 ",
    "uint ",
    "void main(",
    "export ",
];

/// An error that says so, if `source` is HLSL.
pub(super) fn explain_hlsl(source: &str, span: Span) -> Option<Diagnostic> {
    let code = || source.split(['\n', '\r']).map(str::trim_start).filter(|line| !line.starts_with(';'));
    let is_ir =
        |line: &str| ["define ", "declare ", "target ", "@", "%", "!"].iter().any(|start| line.starts_with(start));
    let mentions = |word: &str| code().any(|line| line.contains(word));
    if code().any(is_ir) || !HLSL_WORDS.iter().any(|word| mentions(word)) {
        return None;
    }
    Some(Diagnostic::error("this looks like HLSL, not LLVM IR").at(span).with_help("compile it as HLSL"))
}
