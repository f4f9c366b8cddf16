//! Finds a container in the text that people keep or paste one as: an array in source code, hexadecimal, or base64.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::read::Form;

/// How a file spelled its container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    Array,
    Hex,
    Base64,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    /// The name of the array that held it, or nothing.
    pub name: String,
    pub spelling: Spelling,
    pub bytes: Vec<u8>,
}

/// Every container in a text. A header file can hold several.
///
/// # Errors
///
/// If a container starts but is misspelled further on; the message names the line.
pub fn find(text: &str, most_bytes: usize) -> Result<Vec<Found>, String> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let unnamed = |spelling, bytes| vec![Found { name: String::new(), spelling, bytes }];
    let arrays = arrays(text)?;
    if !arrays.is_empty() {
        return Ok(arrays);
    }
    if let Some(bytes) = dump(text, most_bytes)? {
        return Ok(unnamed(Spelling::Hex, bytes));
    }
    if let Some(bytes) = plain_hex(text)? {
        return Ok(unnamed(Spelling::Hex, bytes));
    }
    Ok(base64(text)?.map(|bytes| unnamed(Spelling::Base64, bytes)).unwrap_or_default())
}

fn is_container(bytes: &[u8]) -> bool {
    Form::of(bytes).is_some()
}

fn misspelled(line: usize, text: &str, expected: &str) -> String {
    format!(
        "line {line}: expected {expected}, but found '{}'",
        text.chars().take(24).flat_map(char::escape_debug).collect::<String>()
    )
}

/// The lines that can hold data, numbered from 1: not blank, and no Markdown fence or PEM armor.
fn data_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_data = |line: &str| !line.is_empty() && !line.starts_with("```") && !line.starts_with("-----");
    (1..).zip(text.lines().map(str::trim)).filter(move |(_, line)| is_data(line))
}

/// The words and punctuation of C-like source, without its comments, each with its line.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut rest, mut line) = (text, 1);
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let is_word = |char: char| char.is_ascii_alphanumeric() || char == '_';
            let (length, is_token) = if rest.starts_with("//") || first == '#' {
                (rest.find('\n').unwrap_or(rest.len()), false)
            } else if rest.starts_with("/*") {
                (rest.find("*/").map_or(rest.len(), |end| end + 2), false)
            } else if is_word(first) || first == '-' {
                (rest[1..].find(|char| !is_word(char)).map_or(rest.len(), |end| end + 1), true)
            } else {
                (first.len_utf8(), !first.is_whitespace() && first != '\\')
            };
            let token;
            (token, rest) = rest.split_at(length);
            if is_token {
                return Some((line, token));
            }
            line += token.bytes().filter(|&byte| byte == b'\n').count();
        }
    })
}

fn integer(token: &str) -> Option<i64> {
    let digits = token.split(['u', 'U', 'l', 'L']).next()?.trim_end_matches('_');
    let suffix = token[digits.len()..].trim_start_matches(['_', 'u', 'U', 'l', 'L']);
    let number = match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16),
        None => digits.parse(),
    };
    number.ok().filter(|_| matches!(suffix, "" | "8" | "32"))
}

/// How many bytes each element of a list has, if the list starts as a container does.
fn element_size(numbers: &[(usize, i64)]) -> Option<usize> {
    let start = |size: usize| {
        numbers.iter().take(16).flat_map(|(_, number)| number.to_le_bytes().into_iter().take(size)).collect::<Vec<_>>()
    };
    [1, 4].into_iter().find(|&size| is_container(&start(size)))
}

/// The lists of numbers that are containers, as `dxc -Fh`, `fxc /Fh` and `xxd -i` write them.
fn arrays(text: &str) -> Result<Vec<Found>, String> {
    let (mut found, mut numbers) = (Vec::new(), Vec::new());
    let (mut name, mut last_word, mut in_brackets, mut has_commas) = ("", "", false, false);
    for (line, token) in tokens(text).chain([(0, "}")]) {
        if let Some(number) = integer(token) {
            numbers.push((line, number));
            continue;
        }
        if token == "," {
            has_commas = true;
            continue;
        }
        // Bare decimals without commas are hexadecimal that happens to have no letter.
        if let Some(size) = element_size(&numbers).filter(|_| has_commas) {
            if !matches!(token, "}" | "]" | ")" | ";" | "`") {
                return Err(misspelled(line, token, "a number"));
            }
            found.push(Found { name: name.to_owned(), spelling: Spelling::Array, bytes: array_bytes(&numbers, size)? });
        }
        numbers.clear();
        has_commas = false;
        match token {
            "[" | "]" => in_brackets = token == "[",
            "=" => name = last_word,
            _ if !in_brackets && token.starts_with(|char: char| char.is_ascii_alphabetic() || char == '_') => {
                last_word = token
            }
            _ => {}
        }
    }
    Ok(found)
}

fn array_bytes(numbers: &[(usize, i64)], size: usize) -> Result<Vec<u8>, String> {
    let limit = 1 << (8 * size);
    if let Some((line, number)) = numbers.iter().find(|(_, number)| !(-limit / 2..limit).contains(number)) {
        return Err(misspelled(*line, &number.to_string(), if size == 1 { "a byte" } else { "a 32-bit word" }));
    }
    Ok(numbers.iter().flat_map(|(_, number)| number.to_le_bytes().into_iter().take(size)).collect())
}

/// Appends the bytes that hexadecimal digits spell, whatever separates them. Fails with the word that is not such.
pub fn push_hex<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Result<(), &'a str> {
    for word in text.split(|char: char| char.is_whitespace() || ",-:\"'\\;".contains(char)) {
        let digits = ["0x", "0X", "x"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
        let (pairs, []) = digits.as_bytes().as_chunks::<2>() else { return Err(word) };
        for pair in pairs {
            let [Some(high), Some(low)] = pair.map(|digit| char::from(digit).to_digit(16)) else { return Err(word) };
            bytes.push((high << 4 | low) as u8);
        }
    }
    Ok(())
}

fn plain_hex(text: &str) -> Result<Option<Vec<u8>>, String> {
    let mut bytes = Vec::new();
    // A title may stand above the digits.
    let starts = |line: &str| {
        ["44", "0x44", "\\x44", "42", "0x42"]
            .iter()
            .any(|start| line.trim_start_matches(['"', '\'']).starts_with(start))
    };
    for (number, line) in data_lines(text).skip_while(|(_, line)| !starts(line)) {
        if let Err(word) = push_hex(line, &mut bytes) {
            return if is_container(&bytes) {
                Err(misspelled(number, word, "pairs of hexadecimal digits"))
            } else {
                Ok(None)
            };
        }
    }
    Ok(is_container(&bytes).then_some(bytes))
}

/// A row of a dump: its offset, and its digits without the column of characters.
fn dump_row(line: &str) -> Option<(usize, &str)> {
    let (offset, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let offset = offset.trim_start_matches("0x").trim_end_matches(':');
    let offset = usize::from_str_radix(offset, 16).ok().filter(|_| offset.len() >= 4)?;
    let rest = rest.trim_start();
    Some((offset, &rest[..digits_length(rest)]))
}

/// Where a row's digits end, which is mostly at the first wide gap.
fn digits_length(row: &str) -> usize {
    const HALF: usize = "00 11 22 33 44 55 66 77".len();
    const FULL: usize = 2 * HALF + 1;
    let spaces_at = |at: usize| row.get(at..).map_or(0, |rest| rest.len() - rest.trim_start_matches(' ').len());
    let has_single_bytes = spaces_at(2) == 1;
    // `hexdump -C` has such a gap after eight bytes too, and PowerShell 7 has none after sixteen.
    let from = if has_single_bytes && spaces_at(HALF) == 2 { HALF + 2 } else { 0 };
    let gap = row[from..].find("  ").map_or(row.len(), |gap| from + gap);
    if has_single_bytes && spaces_at(FULL) > 0 && row[FULL + 1..].chars().count() <= 16 { gap.min(FULL) } else { gap }
}

/// Rows with offsets, as from `xxd`, `hexdump -C`, `od -Ax -tx1` and PowerShell's `Format-Hex`.
fn dump(text: &str, most_bytes: usize) -> Result<Option<Vec<u8>>, String> {
    let starts = |line: &str| {
        let mut bytes = Vec::new();
        dump_row(line).is_some_and(|(offset, digits)| offset == 0 && push_hex(digits, &mut bytes).is_ok())
            && is_container(&bytes)
    };
    let (mut bytes, mut row_size, mut repeats) = (Vec::new(), 0, false);
    for (number, line) in data_lines(text).skip_while(|(_, line)| !starts(line)) {
        if line == "*" {
            repeats = true;
            continue;
        }
        let (offset, digits) = dump_row(line).ok_or_else(|| misspelled(number, line, "a row of the dump"))?;
        while repeats && row_size > 0 && bytes.len() < offset && offset <= most_bytes {
            bytes.extend_from_within(bytes.len() - row_size..);
        }
        if offset != bytes.len() {
            return Err(misspelled(number, line, &format!("the row at offset {:#x}", bytes.len())));
        }
        push_hex(digits, &mut bytes).map_err(|word| misspelled(number, word, "pairs of hexadecimal digits"))?;
        (row_size, repeats) = (bytes.len() - offset, false);
    }
    Ok((!bytes.is_empty()).then_some(bytes))
}

fn base64(text: &str) -> Result<Option<Vec<u8>>, String> {
    // `DXBC` and the magic of bitcode, encoded.
    let Some(start) = ["RFhCQ", "QkPA3"].iter().filter_map(|magic| text.find(magic)).min() else { return Ok(None) };
    let lines_before = text[..start].matches('\n').count();
    let quoted = text[..start].rsplit('\n').next().is_some_and(|before| before.contains(['"', '\'']));
    let body = if quoted { text[start..].split(['"', '\'']).next().unwrap_or_default() } else { &text[start..] };
    let mut digits = Vec::new();
    for (number, line) in data_lines(body) {
        for char in line.chars().filter(|char| !char.is_whitespace()) {
            digits.push(match char {
                '-' => b'+',
                '_' => b'/',
                'A'..='Z' | 'a'..='z' | '0'..='9' | '+' | '/' | '=' => char as u8,
                _ => return Err(misspelled(lines_before + number, &char.to_string(), "base64")),
            });
        }
    }
    let config = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(digits);
    bytes.map(Some).map_err(|_| "the base64 text is cut short, or goes on after its padding".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: &[u8] =
        b"DXBC\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xfb\xff  ";

    fn joined(spell: fn(&u8) -> String, separator: &str) -> String {
        BYTES.iter().map(spell).collect::<Vec<_>>().join(separator)
    }

    #[test]
    fn every_spelling_gives_the_same_bytes() {
        let hex = joined(|byte| format!("{byte:#04x}"), ", ");
        let zeros = "00 00 00 00 00 00 00 00";
        for text in [
            format!(
                "#if 0\n; %x = type {{ i32, i32 }}\n!0 = !{{i32 1, i32 8}}\n#endif\nconst unsigned char g_main[] = {{\n{hex},\n}};"
            ),
            format!("const BYTE g_main[52] =\r\n{{ /* 1, 2 */\r\n{} // end\r\n}};", joined(u8::to_string, ",\r\n")),
            format!("[{}]", joined(|&byte| (byte as i8).to_string(), ", ")),
            format!("DWORD code[] = {{ 0x43425844u, {}0x2020fffb }};", "0x00000000, ".repeat(11)),
            hex,
            joined(|byte| format!("{byte:02X}"), "-"),
            joined(|byte| format!("{byte:02x}"), ""),
            format!("```\n{}\n```\n", joined(|byte| format!("{byte:02x}"), " ")),
            format!("\"{}\"", joined(|byte| format!("\\x{byte:02x}"), "")),
            format!(
                "00000000  44 58 42 43 00 00 00 00  {zeros}  |DXBC............|\n00000010  {zeros}  {zeros}  |................|\n*\n00000030  fb ff 20 20                                       |..  |\n00000034\n"
            ),
            format!(
                "00000000: 4458 4243{0}  DXBC............\n00000010: 0000 0000{0}  ................\n00000020: 0000 0000{0}  ................\n00000030: fbff 2020                                ..  \n",
                " 0000".repeat(6)
            ),
            format!(
                "  Offset Bytes\n  ------ -----\n0000 44 58 42 43 00 00 00 00 {zeros} DXBC\n0010 {zeros} {zeros}\n0020 {zeros} {zeros} ab\n0030 FB FF 20 20       ûÿ"
            ),
            format!("RFhCQw{}\n{}+/8gIA==\n", "A".repeat(30), "A".repeat(28)),
            format!("{{\"shader\": \"data:;base64,RFhCQw{}-_8gIA\"}}", "A".repeat(58)),
        ] {
            let found = find(&text, 1000).unwrap();
            assert_eq!(found.iter().map(|found| found.bytes.as_slice()).collect::<Vec<_>>(), [BYTES], "{text}");
        }
    }

    #[test]
    fn a_header_gives_each_of_its_arrays_by_name() {
        let text = "char a[] = {68,88,66,67,1}; int sizes[] = {5, 5}; static const char b[SIZE] = {68,88,66,67,2};";
        let found: Vec<_> = find(text, 100).unwrap().into_iter().map(|found| (found.name, found.bytes[4])).collect();
        assert_eq!(found, [("a".to_owned(), 1), ("b".to_owned(), 2)]);
    }

    #[test]
    fn a_slip_is_reported_with_its_line() {
        for (text, message) in [
            ("{68, 88, 66, 67,\n0xZZ}", "line 2: expected a number, but found '0xZZ'"),
            ("{68, 88, 66, 67,\n\n256}", "line 3: expected a byte, but found '256'"),
            ("44 58 42 43\n0g", "line 2: expected pairs of hexadecimal digits, but found '0g'"),
            ("0000: 4458 4243\n*\nffffffff: 00", "line 3: expected the row at offset 0x4, but found 'ffffffff: 00'"),
            ("\nRFhCQwAA\nAA?A", "line 3: expected base64, but found '?'"),
        ] {
            assert_eq!(find(text, 1000), Err(message.to_owned()));
        }
    }

    #[test]
    fn ir_holds_no_container() {
        assert_eq!(find("@a = constant [4 x i8] [i8 68, i8 88, i8 66, i8 67]\n42\n", 100), Ok(Vec::new()));
    }
}
