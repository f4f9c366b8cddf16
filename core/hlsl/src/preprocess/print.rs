//! The preprocessed text, which compiles to the same shader.

use dixel_ir::{SourceMap, Span};

use super::Preprocessed;
use super::token::{Kind, Token};

/// A gap of up to this many lines is kept, and a longer one becomes a `#line`.
const LONGEST_GAP: u32 = 8;

struct Printer<'a> {
    sources: &'a SourceMap,
    lines: Vec<(String, Span)>,
    /// The file and line that the last line stands for.
    place: Option<(&'a str, u32)>,
}

impl Printer<'_> {
    fn start_line(&mut self, span: Span, text: String) {
        let place = self.sources.presumed(span);
        match (self.place, place) {
            (Some((old, last)), Some((file, line))) if old == file && line > last && line - last <= LONGEST_GAP => {
                self.lines.extend((last + 1..line).map(|_| (String::new(), Span::NONE)));
            }
            (_, Some((file, line))) => {
                let file = file.replace('\\', "\\\\").replace('"', "\\\"");
                self.lines.push((format!("#line {line} \"{file}\""), Span::NONE));
            }
            (_, None) => {}
        }
        self.lines.push((text, self.sources.in_file(span)));
        self.place = place;
    }
}

impl Preprocessed {
    /// A line at a time, with the source that each stands for.
    pub fn lines(&self, sources: &SourceMap) -> Vec<(String, Span)> {
        let mut printer = Printer { sources, lines: Vec::new(), place: None };
        let mut pragmas = self.pragmas.iter().peekable();
        let mut previous = None;
        for (position, &token) in self.tokens.iter().enumerate() {
            while let Some(pragma) = pragmas.next_if(|pragma| pragma.position <= position) {
                printer.start_line(pragma.span, format!("#pragma {}", pragma.text));
                previous = None;
            }
            let text = token.text(&self.names);
            match (previous.filter(|_| !token.starts_line), printer.lines.last_mut()) {
                _ if token.kind == Kind::End => {}
                (Some(previous), Some((line, span))) => {
                    if token.follows_space || could_merge(previous, token) {
                        line.push(' ');
                    }
                    line.push_str(text);
                    *span = sources.join(*span, token.span);
                }
                _ => printer.start_line(token.span, indentation(sources, token.span).to_owned() + text),
            }
            previous = Some(token);
        }
        printer.lines
    }
}

fn indentation(sources: &SourceMap, span: Span) -> &str {
    let Some((file, range)) = sources.file_range(span) else { return "" };
    let before = sources.files()[file].text.get(..range.start).unwrap_or("");
    &before[before.trim_end_matches([' ', '\t']).len()..]
}

/// Whether two tokens that a macro has brought together might read as one.
fn could_merge(left: Token, right: Token) -> bool {
    let is_word = |token: Token| matches!(token.kind, Kind::Word | Kind::Number);
    let is_operator = |token: Token| token.kind.spelling().is_some_and(|text| !"()[]{},;".contains(text));
    let is_numeric = |token: Token| token.kind == Kind::Number;
    left.span.end != right.span.start
        && (is_word(left) && is_word(right)
            || is_operator(left) && is_operator(right)
            || is_numeric(left) && matches!(right.kind, Kind::Dot | Kind::Plus | Kind::Minus)
            || left.kind == Kind::Dot && is_numeric(right))
}
