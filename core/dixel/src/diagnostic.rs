//! Errors and warnings, placed by line and column.

use dixel_ir::{SourceFile, SourceMap, Span};
use serde::Serialize;

/// A longer line is not quoted.
const LONGEST_QUOTED_LINE: usize = 4096;
/// A longer trail of macros or of includes is cut in its middle.
const LONGEST_TRAIL: usize = 8;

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
    /// In the file of `site`.
    pub location: Option<Location>,
    pub site: Option<Site>,
    /// Other places that explain it, then the macros and the includes that it came through.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Note>>", optional))]
    pub notes: Vec<Note>,
    /// If an include was not found, the name that a file would need to be it.
    pub missing_include: Option<String>,
}

/// A range of a file, with its first line.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts", optional_fields))]
#[non_exhaustive]
pub struct Site {
    /// Empty for IR.
    pub file: String,
    pub location: Location,
    /// Empty if the line is very long.
    pub line_text: String,
    /// The file and the line that messages name, if `#line` has changed them.
    pub presumed: Option<(String, u32)>,
    #[serde(skip)]
    line_start: u32,
}

impl Site {
    pub(crate) fn of(sources: &SourceMap, span: Span) -> Option<Self> {
        let (file, range) = sources.file_range(span)?;
        let site = Self::in_file(&sources.files()[file], range);
        let presumed = sources.presumed(span).filter(|&presumed| presumed != (&site.file, site.location.line));
        Some(Self { presumed: presumed.map(|(name, line)| (name.to_owned(), line)), ..site })
    }

    pub(crate) fn in_file(file: &SourceFile, range: std::ops::Range<usize>) -> Self {
        let place = |offset: usize| {
            let offset = (0..=offset).rfind(|&at| file.text.is_char_boundary(at)).unwrap_or(0);
            let line = file.line_of(offset);
            let bytes = file.line_range(line).unwrap_or_default();
            let before = file.text[bytes.start..offset].trim_start_matches('\u{feff}');
            (offset as u32, line, before.encode_utf16().count() as u32 + 1, bytes)
        };
        let ((start, line, column, bytes), (end, end_line, end_column, _)) = (place(range.start), place(range.end));
        Self {
            file: file.name.clone(),
            location: Location { line, column, end_line, end_column, bytes: (start, end) },
            line_start: bytes.start as u32,
            line_text: if bytes.len() > LONGEST_QUOTED_LINE { String::new() } else { file.text[bytes].to_owned() },
            presumed: None,
        }
    }

    /// The bytes of [`Self::line_text`] that the range covers.
    pub fn marked(&self) -> std::ops::Range<usize> {
        let within = |offset: u32| ((offset - self.line_start) as usize).min(self.line_text.len());
        within(self.location.bytes.0)..within(self.location.bytes.1)
    }

    /// The file and the line as messages name them.
    pub fn shown(&self) -> (&str, u32) {
        self.presumed.as_ref().map_or((&self.file, self.location.line), |(file, line)| (file, *line))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts"))]
#[non_exhaustive]
pub enum NoteKind {
    Label,
    Macro,
    Include,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "compile.ts", optional_fields))]
#[non_exhaustive]
pub struct Note {
    pub kind: NoteKind,
    pub message: String,
    pub site: Option<Site>,
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Places one diagnostic in a lone text.
    pub(crate) fn locate(diagnostic: dixel_ir::Diagnostic, source: &str) -> Self {
        Self::placed(diagnostic, &SourceMap::single("", source), None)
    }

    pub(crate) fn placed(diagnostic: dixel_ir::Diagnostic, sources: &SourceMap, pass: Option<&'static str>) -> Self {
        let severity = if diagnostic.is_error() { Severity::Error } else { Severity::Warning };
        let dixel_ir::Diagnostic { message, span, help, labels, .. } = diagnostic;
        let note = |kind, message, span| Note { kind, message, site: Site::of(sources, span) };
        let mut notes: Vec<Note> =
            labels.into_iter().map(|label| note(NoteKind::Label, label.text, label.span)).collect();
        if !span.is_none() {
            let macros = ends(sources.macro_trail(span)).into_iter();
            notes.extend(
                macros.map(|step| note(NoteKind::Macro, format!("in the macro '{}'", step.name), step.spelling)),
            );
            let includes = ends(sources.include_trail(span)).into_iter();
            notes.extend(includes.map(|directive| note(NoteKind::Include, "included from here".into(), directive)));
        }
        let site = Site::of(sources, span);
        let location = site.as_ref().map(|site| site.location);
        Self { severity, message, help, pass, location, site, notes, missing_include: None }
    }
}

fn ends<T>(mut trail: Vec<T>) -> Vec<T> {
    if trail.len() > LONGEST_TRAIL {
        trail.drain(LONGEST_TRAIL / 2..trail.len() - LONGEST_TRAIL / 2);
    }
    trail
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if let Some(site) = &self.site {
            let (file, line) = site.shown();
            write!(out, "{file}{}{line}:{}: ", if file.is_empty() { "" } else { ":" }, site.location.column)?;
        }
        write!(out, "{}: {}", if self.is_error() { "error" } else { "warning" }, self.message)
    }
}

impl std::error::Error for Diagnostic {}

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
