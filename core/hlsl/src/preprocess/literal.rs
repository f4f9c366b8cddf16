//! The values of numbers, characters and strings.

use crate::syntax::ast::FloatSuffix;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Number {
    Integer { value: u64, unsigned: bool, long: u8, decimal: bool },
    Float { value: f64, suffix: FloatSuffix },
}

pub fn number(text: &str) -> Result<Number, String> {
    let (radix, digits) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', b'0'..=b'9', ..] => (8, text),
        _ => (10, text),
    };
    let (digits, suffix) = split_digits(digits, radix.max(10));
    match (radix, suffix.as_bytes()) {
        (8 | 10, [b'.' | b'e' | b'E', ..]) => return decimal_float(text),
        (16, [b'.' | b'p' | b'P', ..]) => return hexadecimal_float(digits, suffix),
        _ => {}
    }
    let (unsigned, long) = match suffix.to_ascii_lowercase().as_str() {
        _ if digits.is_empty() => return Err(format!("invalid suffix '{}' on integer constant", &text[1..])),
        "" => (false, 0),
        "u" => (true, 0),
        "l" => (false, 1),
        "ll" => (false, 2),
        "ul" | "lu" => (true, 1),
        "ull" | "llu" => (true, 2),
        _ => return Err(format!("invalid suffix '{suffix}' on integer constant")),
    };
    if let Some(digit) = digits.chars().find(|digit| !digit.is_digit(radix)) {
        return Err(format!("invalid digit '{digit}' in {} constant", if radix == 8 { "octal" } else { "binary" }));
    }
    let value = u64::from_str_radix(digits, radix)
        .map_err(|_| "integer literal is too large to be represented in any integer type")?;
    Ok(Number::Integer { value, unsigned, long, decimal: radix == 10 })
}

fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.find(|character: char| !character.is_digit(radix)).unwrap_or(text.len()))
}

/// Splits the text after an `e` or a `p` into the exponent and the suffix.
fn split_exponent(text: &str) -> Result<(&str, &str), String> {
    match split_digits(text.strip_prefix(['+', '-']).unwrap_or(text), 10) {
        ("", _) => Err("exponent has no digits".into()),
        (_, suffix) => Ok(text.split_at(text.len() - suffix.len())),
    }
}

fn float(value: f64, suffix: &str) -> Result<Number, String> {
    let suffix = match suffix {
        "" => FloatSuffix::None,
        "h" | "H" | "f16" | "F16" => FloatSuffix::Half,
        "f" | "F" | "f32" | "F32" => FloatSuffix::Float,
        "l" | "L" | "f64" | "F64" => FloatSuffix::Double,
        _ => return Err(format!("invalid suffix '{suffix}' on floating constant")),
    };
    Ok(Number::Float { value, suffix })
}

fn decimal_float(text: &str) -> Result<Number, String> {
    let mut rest = text.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
    if let Some(suffix) = rest.strip_prefix("#INF") {
        return float(f64::INFINITY, suffix);
    }
    if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
        rest = split_exponent(exponent)?.1;
    }
    let digits = &text[..text.len() - rest.len()];
    // Rounding twice, through a double, can miss the nearest float.
    let value = if matches!(rest, "f" | "F") { digits.parse::<f32>().map(f64::from) } else { digits.parse() };
    float(value.map_err(|_| format!("invalid floating constant '{text}'"))?, rest)
}

fn hexadecimal_float(whole: &str, rest: &str) -> Result<Number, String> {
    let (fraction, rest) = split_digits(rest.strip_prefix('.').unwrap_or(rest), 16);
    let exponent = rest.strip_prefix(['p', 'P']).ok_or("hexadecimal floating constants require an exponent")?;
    let (exponent, suffix) = split_exponent(exponent)?;
    let digits = whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16));
    let mantissa = digits.fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit));
    let power = (exponent.parse().unwrap_or(0.0_f64) - 4.0 * fraction.len() as f64).clamp(-2200.0, 2200.0);
    let factor = if power < 0.0 { 0.5 } else { 2.0 };
    float((0..power.abs() as u32).fold(mantissa, |value, _| value * factor), suffix)
}

/// The text between the quotes, with its escapes resolved.
pub fn string_value(literal: &str) -> String {
    let mut rest = &literal[1..literal.len() - 1];
    let mut value = String::with_capacity(rest.len());
    while let Some((before, escape)) = rest.split_once('\\') {
        value.push_str(before);
        let Some(letter) = escape.chars().next() else { return value };
        let code = |text: &str, radix: u32, most: usize| {
            let length = text.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
            Some((char::from_u32(u32::from_str_radix(&text[..length], radix).ok()?)?, length))
        };
        let (character, length) = match letter {
            '0'..='7' => code(escape, 8, 3),
            'x' => code(&escape[1..], 16, 8).map(|(character, length)| (character, length + 1)),
            _ => "abfnrtv".find(letter).map(|index| (char::from(b"\x07\x08\x0c\n\r\t\x0b"[index]), 1)),
        }
        .unwrap_or((letter, letter.len_utf8()));
        value.push(character);
        rest = &escape[length..];
    }
    value + rest
}

pub fn character_value(literal: &str) -> Result<u64, &'static str> {
    let value = string_value(literal);
    let mut characters = value.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Err("empty character constant"),
        (Some(character), None) if u32::from(character) < 256 => Ok(character.into()),
        _ => Err("a character constant must be one ASCII character"),
    }
}
