//! Errors and warnings, placed by line and column.

use dixel_ir::Span;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
pub enum Severity {
    Error,
    Warning,
}

/// A range of the source. Lines and columns count from 1, and columns count UTF-16 units, as editors do.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub struct Location {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    /// Just past the range.
    pub end_column: u32,
    #[serde(skip)]
    bytes: (u32, u32),
}

impl Location {
    /// The same range, in bytes of the source.
    pub fn bytes(&self) -> std::ops::Range<usize> {
        self.bytes.0 as usize..self.bytes.1 as usize
    }
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts", optional_fields))]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The pass that reported it.
    pub pass: Option<&'static str>,
    pub location: Option<Location>,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Places one diagnostic in `source`. For many, keep a [`SourceLines`].
    pub(crate) fn locate(diagnostic: dixel_ir::Diagnostic, source: &str) -> Self {
        SourceLines::new(source).locate(source, diagnostic, None)
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(at) = self.location {
            write!(out, "{}:{}: ", at.line, at.column)?;
        }
        write!(out, "{}: {}", if self.is_error() { "error" } else { "warning" }, self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// Where each line of a source starts.
pub(crate) struct SourceLines {
    starts: Vec<u32>,
}

impl SourceLines {
    pub fn new(source: &str) -> Self {
        let after_breaks = source.match_indices('\n').map(|(at, _)| at as u32 + 1);
        Self { starts: [0].into_iter().chain(after_breaks).collect() }
    }

    /// The line, counted from 1, that holds a byte.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// Where a line, counted from 1, starts, and its text.
    pub fn line<'s>(&self, source: &'s str, line: u32) -> Option<(usize, &'s str)> {
        let start = *self.starts.get(line.checked_sub(1)? as usize)? as usize;
        Some((start, source[start..].lines().next().unwrap_or_default()))
    }

    pub fn locate(&self, source: &str, diagnostic: dixel_ir::Diagnostic, pass: Option<&'static str>) -> Diagnostic {
        Diagnostic {
            severity: if diagnostic.is_error() { Severity::Error } else { Severity::Warning },
            location: (!diagnostic.span.is_none()).then(|| self.location(source, diagnostic.span)),
            message: diagnostic.message,
            help: diagnostic.help,
            pass,
        }
    }

    fn location(&self, source: &str, span: Span) -> Location {
        let place = |offset: u32| {
            let offset = (0..=source.len().min(offset as usize)).rfind(|&at| source.is_char_boundary(at)).unwrap_or(0);
            let line = self.line_of(offset as u32);
            let before = &source[self.starts[line as usize - 1] as usize..offset];
            (offset as u32, line, before.encode_utf16().count() as u32 + 1)
        };
        let ((start, line, column), (end, end_line, end_column)) = (place(span.start), place(span.end.max(span.start)));
        Location { line, column, end_line, end_column, bytes: (start, end) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units_and_stay_in_the_source() {
        let source = "a\n😀é x";
        let at = |start, end| {
            let error = dixel_ir::Diagnostic::error("").at(Span::new(start, end));
            let at = Diagnostic::locate(error, source).location.unwrap();
            (at.line, at.column, at.end_column, &source[at.bytes()])
        };
        assert_eq!(at(9, 10), (2, 5, 6, "x"));
        assert_eq!(at(3, 99), (2, 1, 6, "😀é x"));
    }
}
