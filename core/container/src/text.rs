//! Finds a container in the text that tools write one as: a C array, hexadecimal, or base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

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
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let is_data = |line: &str| !line.is_empty() && !line.starts_with("```");
    let lines: Vec<Line> = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_data(line)).collect();
    let arrays = arrays(&lines)?;
    // A title or a table's heading may stand above the first row.
    let starting = |is_first: fn(&str) -> bool| Some(&lines[lines.iter().position(|(_, line)| is_first(line))?..]);
    let (spelling, bytes) = if !arrays.is_empty() {
        return Ok(arrays);
    } else if let Some(rows) = starting(|line| dump_row(line).is_some_and(|(at, digits)| at == 0 && is_start(digits))) {
        (Spelling::Hex, dump(rows, most_bytes)?)
    } else if let Some(rows) = starting(is_start) {
        let mut bytes = Vec::new();
        rows.iter().try_for_each(|&line| push_line(line, &mut bytes))?;
        (Spelling::Hex, bytes)
    } else if let Some(rows) = starting(|line| BASE64_MAGICS.iter().any(|magic| line.starts_with(magic))) {
        (Spelling::Base64, base64(rows)?)
    } else {
        return Ok(Vec::new());
    };
    Ok(vec![Found { name: String::new(), spelling, bytes }])
}

/// A line's number and text.
type Line<'t> = (usize, &'t str);

/// `DXBC` and the magic of bitcode.
const BASE64_MAGICS: [&str; 2] = ["RFhCQ", "QkPA3"];

fn misspelled((line, text): Line, expected: &str) -> String {
    let found: String = text.chars().take(24).flat_map(char::escape_debug).collect();
    format!("line {line}: expected {expected}, but found '{found}'")
}

/// The lists in braces that are containers, as `dxc -Fh`, `fxc /Fh` and `xxd -i` write them.
fn arrays(lines: &[Line]) -> Result<Vec<Found>, String> {
    let (mut found, mut name, mut items) = (Vec::new(), "", Vec::new());
    for &(number, line) in lines {
        for piece in line.split("//").next().unwrap_or_default().split_inclusive([',', '{', '}']) {
            let item = piece.trim_end_matches([',', '{', '}']).trim();
            if let Some((declaration, _)) = item.split_once('[') {
                name = declaration.split_whitespace().next_back().unwrap_or_default();
            }
            items.extend((!item.is_empty()).then_some((number, item)));
            if piece.ends_with('}') && starts_container(&items) {
                let bytes = items.iter().map(|&item| byte(item.1).ok_or_else(|| misspelled(item, "a byte")));
                found.push(Found {
                    name: name.into(),
                    spelling: Spelling::Array,
                    bytes: bytes.collect::<Result<_, _>>()?,
                });
            }
            if piece.ends_with(['{', '}']) {
                items.clear();
            }
        }
    }
    Ok(found)
}

fn starts_container(items: &[Line]) -> bool {
    Form::of(&items.iter().take(64).map_while(|item| byte(item.1)).collect::<Vec<_>>()).is_some()
}

fn byte(literal: &str) -> Option<u8> {
    match literal.strip_prefix("0x").or(literal.strip_prefix("0X")) {
        Some(digits) => u8::from_str_radix(digits, 16).ok(),
        None => literal.parse().ok(),
    }
}

/// Appends the bytes that pairs of hexadecimal digits spell. Fails with the word that is not such.
pub fn push_hex<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Result<(), &'a str> {
    for word in text.split(|char: char| char.is_whitespace() || ",-:".contains(char)) {
        let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word);
        let (pairs, []) = digits.as_bytes().as_chunks::<2>() else { return Err(word) };
        for pair in pairs {
            let [Some(high), Some(low)] = pair.map(|digit| char::from(digit).to_digit(16)) else { return Err(word) };
            bytes.push((high << 4 | low) as u8);
        }
    }
    Ok(())
}

fn push_line((number, digits): Line, bytes: &mut Vec<u8>) -> Result<(), String> {
    push_hex(digits, bytes).map_err(|word| misspelled((number, word), "pairs of hexadecimal digits"))
}

/// Whether a line of hexadecimal starts as a container does. A slip further on is reported later.
fn is_start(digits: &str) -> bool {
    let mut bytes = Vec::new();
    _ = push_hex(digits, &mut bytes);
    Form::of(&bytes).is_some()
}

/// A row of a dump: its offset, and its digits without the column of characters.
fn dump_row(line: &str) -> Option<(usize, &str)> {
    /// Sixteen bytes with the gap that `hexdump -C` has in their middle and `Format-Hex` after them.
    const COLUMNS: usize = 48;
    let (offset, rest) = line.split_once(' ').unwrap_or((line, ""));
    let rest = rest.trim_start();
    let (offset, length) = match offset.strip_suffix(':') {
        Some(of_xxd) => (of_xxd, rest.find("  ")),
        None => (offset, rest.char_indices().nth(COLUMNS).map(|(at, _)| at)),
    };
    let offset = usize::from_str_radix(offset, 16).ok().filter(|_| offset.len() >= 4)?;
    Some((offset, &rest[..length.unwrap_or(rest.len())]))
}

/// Rows with offsets, as from `xxd`, `hexdump -C` and PowerShell's `Format-Hex`. A `*` repeats the row before it.
fn dump(rows: &[Line], most_bytes: usize) -> Result<Vec<u8>, String> {
    let (mut bytes, mut row_size, mut repeats) = (Vec::new(), 0, false);
    for &row in rows {
        if row.1 == "*" {
            repeats = true;
            continue;
        }
        let (offset, digits) = dump_row(row.1).ok_or_else(|| misspelled(row, "a row of the dump"))?;
        while repeats && row_size > 0 && bytes.len() < offset && offset <= most_bytes {
            bytes.extend_from_within(bytes.len() - row_size..);
        }
        if offset != bytes.len() {
            return Err(misspelled(row, &format!("the row at offset {:#x}", bytes.len())));
        }
        push_line((row.0, digits), &mut bytes)?;
        (row_size, repeats) = (bytes.len() - offset, false);
    }
    Ok(bytes)
}

fn base64(lines: &[Line]) -> Result<Vec<u8>, String> {
    let is_foreign = |char: char| !char.is_ascii_alphanumeric() && !"+/=".contains(char);
    if let Some(slip) = lines.iter().find_map(|&(number, line)| Some((number, line.matches(is_foreign).next()?))) {
        return Err(misspelled(slip, "base64"));
    }
    let digits: String = lines.iter().map(|(_, line)| *line).collect();
    let bytes = STANDARD_NO_PAD.decode(digits.trim_end_matches('='));
    bytes.map_err(|_| "the base64 text is cut short, or goes on after its padding".to_owned())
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
            format!("const BYTE g_main[52] =\r\n{{ // 1, 2\r\n{} // end\r\n}};", joined(u8::to_string, ",\r\n")),
            hex,
            joined(|byte| format!("{byte:02X}"), "-"),
            joined(|byte| format!("{byte:02x}"), ""),
            format!("```\n{}\n```\n", joined(|byte| format!("{byte:02x}"), " ")),
            format!(
                "00000000  44 58 42 43 00 00 00 00  {zeros}  |DXBC............|\n00000010  {zeros}  {zeros}  |................|\n*\n00000030  fb ff 20 20                                       |..  |\n00000034\n"
            ),
            format!(
                "00000000: 4458 4243{0}  DXBC............\n00000010: 0000 0000{0}  ................\n00000020: 0000 0000{0}  ................\n00000030: fbff 2020                                ..  \n",
                " 0000".repeat(6)
            ),
            format!(
                "  Offset Bytes\n  ------ -----\n0000 44 58 42 43 00 00 00 00 {zeros} DXBC\n0010 {zeros} {zeros}\n0020 {zeros} {zeros} ab\n0030 {:48}ûÿ",
                "FB FF 20 20"
            ),
            format!("RFhCQw{}\n{}+/8gIA==\n", "A".repeat(30), "A".repeat(28)),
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
            ("{68, 88, 66, 67,\n0xZZ}", "line 2: expected a byte, but found '0xZZ'"),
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
