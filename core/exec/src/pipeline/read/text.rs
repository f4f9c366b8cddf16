//! A pipeline's text before it is parsed: where it lies in a test, and the spaces that are not YAML's.

use super::Result;
use crate::pipeline::PipelineError;

/// Each line from byte `start` on, with its offset and without its end. A line ends with LF, CR or both.
fn lines(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text[start..].split(['\r', '\n']);
    let placed = pieces.scan(start, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)));
    placed.filter(|&(at, _)| !(text[..at].ends_with('\r') && text[at..].starts_with('\n')))
}

/// The bytes of `text` that hold the pipeline. A test keeps several files in one, each after `#--- name`.
pub fn pipeline_section(text: &str) -> (usize, usize) {
    let (first, mut start) = (text.len() - text.trim_start_matches('\u{feff}').len(), None);
    for (at, line) in lines(text, first) {
        let name = line.strip_prefix("#--- ").or_else(|| line.strip_prefix("//--- "));
        match (start, name) {
            (Some(start), Some(_)) => return (start, at),
            (None, Some(name)) if name.trim_end().ends_with(".yaml") => start = Some(at + line.len()),
            _ => {}
        }
    }
    (start.unwrap_or(first), text.len())
}

fn odd_space(character: char) -> Option<&'static str> {
    match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("a non-breaking space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => Some("a space without width"),
        _ => (character.is_whitespace() && !character.is_ascii()).then_some("an unusual space"),
    }
}

/// Text from a web page often has spaces that look like YAML's, but would become part of a name. They may stand in
/// quotes and in comments.
pub fn refuse_odd_spaces(text: &str, start: usize) -> Result<()> {
    for (line_start, line) in lines(text, start).filter(|(_, line)| !line.is_ascii()) {
        let mut quote = None;
        for (at, character) in line.char_indices() {
            match (quote, character, odd_space(character)) {
                (None, '#', _) => break,
                (None, '"' | '\'', _) => quote = Some(character),
                (Some(open), ..) if open == character => quote = None,
                (None, _, Some(noun)) => {
                    let message = format!("this is {noun} (U+{:04X}); YAML needs plain spaces", u32::from(character));
                    return Err(PipelineError::new(line_start + at..line_start + at + character.len_utf8(), message));
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// A tab counts as one column, whatever it looks like, so it may be the cause of any mistake.
pub fn blame_tabs(mut error: PipelineError, text: &str, start: usize) -> PipelineError {
    let has_tab = |line: &str| line.trim_start_matches([' ', '-']).starts_with('\t') && !line.trim().is_empty();
    if let Some(index) = lines(text, 0).position(|(at, line)| at >= start && has_tab(line)) {
        error.message += &format!(" (line {} has a tab; YAML is indented with spaces, not tabs)", index + 1);
    }
    error
}
