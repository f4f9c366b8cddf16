//! The diagnostics of one compilation, until they are placed.

use dixel_hlsl::Compiled;
use dixel_ir::{Diagnostic, Severity, SourceMap, Span};

use crate::Flags;
use crate::input::{folder_of, normalized};

/// Past this many, a list of diagnostics only slows the reader down.
const MOST_DIAGNOSTICS: usize = 100;

#[derive(Clone, Copy, PartialEq, Default)]
enum Warnings {
    #[default]
    Shown,
    Hidden,
    Errors,
}

#[derive(Default)]
pub(crate) struct Reports {
    /// Each with the pass that reported it.
    list: Vec<(Option<&'static str>, Diagnostic)>,
    warnings: Warnings,
    /// For IR there is none until it is needed, since it copies the text.
    sources: Option<SourceMap>,
    missing_includes: Vec<(String, Span)>,
}

impl Reports {
    pub fn treat_warnings_as(&mut self, flags: &Flags) {
        self.warnings = match (flags.has("no-warnings"), flags.has("WX")) {
            (true, _) => Warnings::Hidden,
            (false, true) => Warnings::Errors,
            (false, false) => Warnings::Shown,
        };
    }

    pub fn add(&mut self, pass: Option<&'static str>, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for mut diagnostic in diagnostics {
            if self.warnings == Warnings::Errors {
                diagnostic.severity = Severity::Error;
            }
            if diagnostic.is_error() || self.warnings != Warnings::Hidden {
                self.list.push((pass, diagnostic));
            }
        }
    }

    pub fn take_from(&mut self, compiled: &mut Compiled) {
        self.add(None, std::mem::take(&mut compiled.diagnostics));
        self.sources = Some(std::mem::take(&mut compiled.sources));
        self.missing_includes = std::mem::take(&mut compiled.missing_includes);
    }

    /// Keeps the error of a failed step outside any pass.
    pub fn ok<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.list.push((None, error))).ok()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.list.iter().map(|(_, diagnostic)| diagnostic).filter(|diagnostic| diagnostic.is_error())
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    pub fn sources(&self) -> Option<&SourceMap> {
        self.sources.as_ref()
    }

    /// `source` is the text of IR. HLSL brings its own.
    pub fn locate(self, source: &str) -> Vec<crate::Diagnostic> {
        if self.list.is_empty() { Vec::new() } else { self.finish(source).0 }
    }

    /// As [`Self::locate`], with the map that placed them.
    pub fn finish(self, source: &str) -> (Vec<crate::Diagnostic>, SourceMap) {
        let sources = self.sources.unwrap_or_else(|| SourceMap::single("", source));
        let (total, mut counts) = (self.list.len(), [0, 0]);
        let mut has_room = |diagnostic: &Diagnostic| {
            let count = &mut counts[usize::from(diagnostic.is_error())];
            *count += 1;
            *count <= MOST_DIAGNOSTICS
        };
        let mut kept: Vec<_> = self.list.into_iter().filter(|(_, diagnostic)| has_room(diagnostic)).collect();
        if kept.len() < total {
            kept.push((None, Diagnostic::warning(format!("{} more problems are not shown", total - kept.len()))));
        }
        let place = |(pass, diagnostic): (_, Diagnostic)| {
            let missing = self.missing_includes.iter().find(|(_, span)| *span == diagnostic.span);
            let placed = crate::Diagnostic::placed(diagnostic, &sources, pass);
            let folder = placed.site.as_ref().map_or("", |site| folder_of(&site.file));
            let missing_include = missing.map(|(name, _)| normalized(&format!("{folder}{name}")));
            crate::Diagnostic { missing_include, ..placed }
        };
        (kept.into_iter().map(place).collect(), sources)
    }
}
