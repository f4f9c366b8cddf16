//! The one address space that spans range over, and what each stretch of it stands for.
//!
//! Each inclusion of a file has a stretch as long as its text. Each expansion of a macro has a stretch as long as the
//! macro's body, so a token of the body has a different span in every expansion. Arguments keep their own spans.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::Span;

/// A file's position in [`SourceMap::files`].
pub type FileIndex = usize;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: Arc<str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    /// Lines end in LF, CRLF or CR.
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            [0].into_iter().chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line, from 1, that holds a byte.
    pub fn line_of(&self, offset: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= offset) as u32
    }

    /// The bytes of a line, from 1, without its end.
    pub fn line_range(&self, line: u32) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let start = *starts.get(line.checked_sub(1)? as usize)? as usize;
        let end = starts.get(line as usize).map_or(self.text.len(), |&next| next as usize);
        Some(start..start + self.text[start..end].trim_end_matches(['\n', '\r']).len())
    }
}

/// Where a span lies in a file.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct SourcePlace<'m> {
    pub file: FileIndex,
    /// The bytes of the file's text.
    pub range: Range<usize>,
    /// The line of the file's text, from 1.
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
    /// That line, without its end.
    pub line_text: &'m str,
    /// The file's name and the line's number, as `#line` has changed them.
    pub presumed_name: &'m str,
    pub presumed_line: u32,
}

/// One macro that a span came through.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct MacroStep<'m> {
    pub name: &'m str,
    /// The text in the macro's definition. It lies in a file.
    pub spelling: Span,
}

#[derive(Clone, Debug)]
enum Origin {
    File { file: FileIndex, included_at: Span, renumberings: Vec<Renumbering> },
    Expansion { name: Span, body_start: u32, call: Span },
}

/// A `#line` directive.
#[derive(Clone, Debug)]
struct Renumbering {
    first_line: u32,
    number: u32,
    name: Option<Arc<str>>,
}

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
    /// Where each stretch starts, ascending.
    starts: Vec<u32>,
    origins: Vec<Origin>,
    next: u32,
}

/// Building.
impl SourceMap {
    /// One file at address 0, as IR input is.
    pub fn single(name: impl Into<String>, text: impl Into<Arc<str>>) -> Self {
        let mut map = Self::default();
        let file = map.add_file(name, text);
        map.enter_file(file, Span::NONE);
        map
    }

    /// The file has no addresses until it is entered.
    pub fn add_file(&mut self, name: impl Into<String>, text: impl Into<Arc<str>>) -> FileIndex {
        self.files.push(SourceFile { name: name.into(), text: text.into(), line_starts: OnceLock::new() });
        self.files.len() - 1
    }

    /// The first address of a new inclusion of `file`, or `None` if the addresses have run out.
    pub fn enter_file(&mut self, file: FileIndex, included_at: Span) -> Option<u32> {
        self.add_stretch(self.files[file].text.len(), Origin::File { file, included_at, renumberings: Vec::new() })
    }

    /// The first address of a new copy of a macro's `body`. `name` and `body` lie in the definition.
    pub fn enter_macro(&mut self, name: Span, body: Span, call: Span) -> Option<u32> {
        self.add_stretch((body.end - body.start) as usize, Origin::Expansion { name, body_start: body.start, call })
    }

    fn add_stretch(&mut self, length: usize, origin: Origin) -> Option<u32> {
        let start = self.next;
        // One more, so that a stretch's end is an address of its own.
        self.next = start.checked_add(u32::try_from(length).ok()?)?.checked_add(1)?;
        self.starts.push(start);
        self.origins.push(origin);
        Some(start)
    }

    /// `#line`: the line after the one that holds `address` has this number, and perhaps another file name.
    pub fn renumber(&mut self, address: u32, number: u32, name: Option<&str>) {
        let Some(stretch) = self.stretch(address) else { return };
        if let Origin::File { file, renumberings, .. } = &mut self.origins[stretch] {
            let first_line = self.files[*file].line_of((address - self.starts[stretch]) as usize) + 1;
            let name = name.map(Arc::from).or_else(|| renumberings.last()?.name.clone());
            renumberings.push(Renumbering { first_line, number, name });
        }
    }
}

/// Asking.
impl SourceMap {
    /// Each file once, the main file first.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    fn stretch(&self, address: u32) -> Option<usize> {
        self.starts.partition_point(|&start| start <= address).checked_sub(1).filter(|_| address < self.next)
    }

    fn addresses(&self, stretch: usize) -> Range<u32> {
        self.starts[stretch]..self.starts.get(stretch + 1).copied().unwrap_or(self.next)
    }

    /// The name of the macro whose body holds `span`, the same text in its definition, and the macro's use.
    fn expansion(&self, span: Span) -> Option<(Span, Span, Span)> {
        let stretch = self.stretch(span.start)?;
        let Origin::Expansion { name, body_start, call } = self.origins[stretch] else { return None };
        let start = span.start - self.starts[stretch] + body_start;
        Some((name, Span { start, end: start.saturating_add(span.end.saturating_sub(span.start)) }, call))
    }

    /// The span itself if it lies in a file, or else the use of the outermost macro that it came through.
    pub fn in_file(&self, mut span: Span) -> Span {
        while let Some((_, _, call)) = self.expansion(span) {
            span = call;
        }
        span
    }

    /// The text that a span stands for: in the definition, if it came through a macro.
    pub fn text(&self, span: Span) -> &str {
        let spelling = self.expansion(span).map_or(span, |(_, spelling, _)| spelling);
        self.file_range(spelling).and_then(|(file, range)| self.files[file].text.get(range)).unwrap_or("")
    }

    /// The file and the bytes of [`Self::in_file`].
    pub fn file_range(&self, span: Span) -> Option<(FileIndex, Range<usize>)> {
        if span.is_none() {
            return None;
        }
        let span = self.in_file(span);
        let stretch = self.stretch(span.start)?;
        let Origin::File { file, .. } = self.origins[stretch] else { return None };
        let offset = |address: u32| ((address - self.starts[stretch]) as usize).min(self.files[file].text.len());
        Some((file, offset(span.start)..offset(span.end.max(span.start))))
    }

    /// The name and line of [`Self::in_file`], as `#line` has changed them.
    pub fn presumed(&self, span: Span) -> Option<(&str, u32)> {
        let start = self.in_file(span).start;
        let stretch = self.stretch(start)?;
        let Origin::File { file, renumberings, .. } = &self.origins[stretch] else { return None };
        let file = &self.files[*file];
        let line = file.line_of((start - self.starts[stretch]) as usize);
        let in_force = &renumberings[..renumberings.partition_point(|change| change.first_line <= line)];
        Some(in_force.last().map_or((&file.name, line), |change| {
            (change.name.as_deref().unwrap_or(&file.name), change.number.saturating_add(line - change.first_line))
        }))
    }

    /// The place of [`Self::in_file`], which is where a diagnostic points.
    pub fn place(&self, span: Span) -> Option<SourcePlace<'_>> {
        let (file, range) = self.file_range(span)?;
        let (presumed_name, presumed_line) = self.presumed(span)?;
        let source = &self.files[file];
        let line = source.line_of(range.start);
        let bytes = source.line_range(line)?;
        let before = source.text.get(bytes.start..range.start)?.trim_start_matches('\u{feff}');
        let column = before.chars().count() as u32 + 1;
        Some(SourcePlace { file, range, line, column, line_text: &source.text[bytes], presumed_name, presumed_line })
    }

    /// The macros that a span came through, the outermost first.
    pub fn macro_trail(&self, mut span: Span) -> Vec<MacroStep<'_>> {
        let mut trail = Vec::new();
        while let Some((name, spelling, call)) = self.expansion(span) {
            trail.push(MacroStep { name: self.text(name), spelling });
            span = call;
        }
        trail.reverse();
        trail
    }

    /// The `#include` directives that led to a span's file, the innermost first.
    pub fn include_trail(&self, span: Span) -> Vec<Span> {
        let includer = |span: &Span| match self.origins[self.stretch(self.in_file(*span).start)?] {
            Origin::File { included_at, .. } if !included_at.is_none() => Some(included_at),
            _ => None,
        };
        std::iter::successors(includer(&span), includer).collect()
    }

    /// The smallest span that covers both. An end that came through a macro counts as that macro's use, until both
    /// lie in the same text. If they never do, it is `first`.
    pub fn join(&self, first: Span, last: Span) -> Span {
        if first.is_none() || last.is_none() {
            return if first.is_none() { last } else { first };
        }
        let mut ends = [first, last];
        loop {
            let stretch = self.stretch(ends[0].start);
            let holds_both = stretch.is_some_and(|stretch| self.addresses(stretch).contains(&ends[1].start));
            let stretches = [stretch, if holds_both { stretch } else { self.stretch(ends[1].start) }];
            if stretches[0] == stretches[1] {
                return Span { start: ends[0].start.min(ends[1].start), end: ends[0].end.max(ends[1].end) };
            }
            // A macro's use lies in an older stretch than its expansion.
            let newer = usize::from(stretches[1] > stretches[0]);
            match stretches[newer].map(|stretch| &self.origins[stretch]) {
                Some(&Origin::Expansion { call, .. }) => ends[newer] = call,
                _ => return first,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(map: &SourceMap, file: FileIndex, base: u32, text: &str) -> Span {
        let start = base as usize + map.files()[file].text.find(text).unwrap();
        Span::new(start, start + text.len())
    }

    #[test]
    fn places_count_every_kind_of_line_end_and_follow_renumbering() {
        let mut map = SourceMap::single("a", "\u{feff}one\r\ntwo\ré three\nfour");
        map.renumber(find(&map, 0, 0, "two").start, 70, Some("b"));
        let place = |text| {
            let place = map.place(find(&map, 0, 0, text)).unwrap();
            (place.line, place.column, place.presumed_name, place.presumed_line)
        };
        assert_eq!(place("one"), (1, 1, "a", 1));
        assert_eq!(place("two"), (2, 1, "a", 2));
        assert_eq!(place("three"), (3, 3, "b", 70));
        assert_eq!(place("four"), (4, 1, "b", 71));
        assert_eq!(map.place(Span::NONE), None);
    }

    #[test]
    fn a_span_leads_through_its_macro_and_its_include() {
        let mut map = SourceMap::single("main", "#include <b>\n");
        let directive = find(&map, 0, 0, "<b>");
        let file = map.add_file("b", "#define NEG(a) -a\nNEG(x) + y");
        let base = map.enter_file(file, directive).unwrap();
        let [name, body, call, x, y] = ["NEG", "-a", "NEG(x)", "x", "y"].map(|text| find(&map, file, base, text));
        let start = map.enter_macro(name, body, call).unwrap();
        let minus = Span { start, end: start + 1 };

        assert_eq!(map.text(minus), "-");
        assert_eq!(map.in_file(minus), call);
        assert_eq!(map.macro_trail(minus), [MacroStep { name: "NEG", spelling: find(&map, file, base, "-") }]);
        assert_eq!(map.include_trail(minus), [directive]);
        assert_eq!(map.text(map.join(minus, x)), "NEG(x)");
        assert_eq!(map.text(map.join(minus, y)), "NEG(x) + y");
        assert_eq!(map.join(directive, y), directive);
    }
}
