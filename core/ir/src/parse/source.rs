//! From a file's bytes to the text of its IR, and what to say about files that hold something else.

use std::ops::Range;

use memchr::memmem;

use crate::{Diagnostic, Span};

/// Reads a file as text: UTF-8 or UTF-16, with or without a byte-order mark.
///
/// # Errors
///
/// If the file is not text. The message says what to do with bitcode and with containers.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let refuse = |message: &str| Err(Diagnostic::error(message));
    match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => refuse(
            "this is LLVM bitcode, not textual IR; turn it into text with `llvm-dis`, or give clang `-S -emit-llvm`",
        ),
        [b'D', b'X', b'B', b'C', ..] => {
            refuse("this is a compiled DXContainer, not LLVM IR; read it with `dixel dis` or `dixel inspect`")
        }
        [0xff, 0xfe, rest @ ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => decode_utf16(rest, u16::from_be_bytes),
        [1..=127, 0, 1..=127, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => decode_utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Ok(text.to_owned()),
            Err(_) if rest.contains(&0) => refuse("this is a binary file, not textual LLVM IR"),
            // Most likely a comment in a legacy code page. Anywhere else, the parser points at the character.
            Err(_) => Ok(String::from_utf8_lossy(rest).into_owned()),
        },
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (pairs, []) = bytes.as_chunks() else {
        return Err(Diagnostic::error("this UTF-16 file ends in the middle of a character"));
    };
    let characters = char::decode_utf16(pairs.iter().copied().map(unit));
    Ok(characters.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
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

/// An error that says how to turn `source` into IR, if it is HLSL.
pub(super) fn explain_hlsl(source: &str, span: Span) -> Option<Diagnostic> {
    let code = || source.lines().map(str::trim_start).filter(|line| !line.starts_with(';'));
    let is_ir =
        |line: &str| ["define ", "declare ", "target ", "@", "%", "!"].iter().any(|start| line.starts_with(start));
    let mentions = |word: &str| code().any(|line| line.contains(word));
    if code().any(is_ir) || !HLSL_WORDS.iter().any(|word| mentions(word)) {
        return None;
    }
    let profile = if mentions("numthreads") {
        "cs"
    } else if mentions("SV_Target") || mentions("SV_TARGET") {
        "ps"
    } else if mentions("SV_Position") || mentions("SV_POSITION") {
        "vs"
    } else if mentions("export ") {
        "lib"
    } else {
        "cs"
    };
    let message = format!(
        "this looks like HLSL, not LLVM IR; turn it into IR with \
         `clang --driver-mode=dxc -T {profile}_6_5 -Xclang -emit-llvm shader.hlsl -Fc shader.ll`"
    );
    Some(Diagnostic::error(message).at(span))
}
