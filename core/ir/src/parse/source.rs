//! From a file's bytes to the text of its IR, and what to say about files that hold something else.

use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem;

use crate::{Diagnostic, Span};

/// Reads a file as text: UTF-8 or UTF-16, with or without a byte-order mark.
///
/// # Errors
///
/// If the file is not text. The message names bitcode and containers.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let refuse = |message: &str| Err(Diagnostic::error(message));
    // A byte-order mark overrules this.
    let encoding = match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => {
            return refuse(
                "this is LLVM bitcode, not textual IR; turn it into text with `llvm-dis`, or give clang `-S -emit-llvm`",
            );
        }
        [b'D', b'X', b'B', b'C', ..] => return refuse("this is a compiled DXContainer, not a text"),
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    };
    // What is malformed is most likely a comment in a legacy code page. Anywhere else, the parser points at it.
    match encoding.decode(bytes) {
        (text, _, true) if text.contains('\0') => refuse("this is a binary file, not a text"),
        (text, ..) => Ok(text.into_owned()),
    }
}

/// The part of `source` that holds IR: in Markdown, the first fenced block that defines a function; else all of it.
pub(super) fn ir_range(source: &str) -> Range<usize> {
    let begins_line = |&at: &usize| {
        source[..at].trim_end_matches([' ', '\t', '\u{feff}']).bytes().next_back().is_none_or(|byte| byte == b'\n')
    };
    let mut fences = memmem::find_iter(source.as_bytes(), "```").filter(begins_line);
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
    let code = || source.lines().map(str::trim_start).filter(|line| !line.starts_with(';'));
    let is_ir =
        |line: &str| ["define ", "declare ", "target ", "@", "%", "!"].iter().any(|start| line.starts_with(start));
    let mentions = |word: &str| code().any(|line| line.contains(word));
    if code().any(is_ir) || !HLSL_WORDS.iter().any(|word| mentions(word)) {
        return None;
    }
    Some(Diagnostic::error("this looks like HLSL, not LLVM IR").at(span).with_help("compile it as HLSL"))
}
