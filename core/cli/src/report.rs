//! Errors and warnings on standard error.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use dixel::{Diagnostic, Site};

/// A text file, and its name in messages.
pub struct Source {
    pub name: String,
    pub text: String,
}

/// Why a command ends early.
pub enum Failure {
    /// Exit 1, after printing the message.
    Message(String),
    /// Exit 1; the reason has been printed.
    Reported,
    /// Whoever reads the output has stopped reading, which is no error.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn exit(self) -> ExitCode {
        match self {
            Self::Message(message) => log(&format!("error: {message}\n")),
            Self::Reported => {}
            Self::ClosedPipe => return ExitCode::SUCCESS,
        }
        ExitCode::FAILURE
    }
}

/// Writes to standard error. If that fails there is nowhere to say so.
pub fn log(text: &str) {
    _ = std::io::stderr().write_all(text.as_bytes());
}

/// Prints diagnostics, each with the source text that it points at, and fails if one is an error.
pub fn diagnostics(source: &Source, diagnostics: &[Diagnostic]) -> Result<(), Failure> {
    let is_coloured = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    log(&rendered(&source.name, diagnostics, if is_coloured { Style::Coloured } else { Style::Plain }));
    outcome(diagnostics)
}

pub fn outcome(diagnostics: &[Diagnostic]) -> Result<(), Failure> {
    if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

#[derive(Clone, Copy)]
pub enum Style {
    Plain,
    Coloured,
    /// One line, as `file:1:2: error: ...`.
    Clang,
    /// One line, as `file(1,2): error: ...`.
    Msvc,
}

/// `name` stands for a file that has none.
pub fn rendered(name: &str, diagnostics: &[Diagnostic], style: Style) -> String {
    let render = |diagnostic: &Diagnostic| match (style, &diagnostic.site) {
        (Style::Plain, _) => Renderer::plain().render(&groups(name, diagnostic)),
        (Style::Coloured, _) => Renderer::styled().render(&groups(name, diagnostic)),
        (Style::Msvc, Some(site)) => {
            let ((file, line), severity) = (site.shown(), if diagnostic.is_error() { "error" } else { "warning" });
            format!("{file}({line},{}): {severity}: {}", site.location.column, diagnostic.message)
        }
        (Style::Clang | Style::Msvc, _) => diagnostic.to_string(),
    };
    diagnostics.iter().map(|diagnostic| render(diagnostic) + "\n").collect()
}

fn groups<'a>(name: &'a str, diagnostic: &'a Diagnostic) -> Vec<Group<'a>> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let main = group(level, &diagnostic.message, diagnostic.site.as_ref(), name);
    let main = main.elements(diagnostic.help.iter().map(|help| Level::HELP.message(help)));
    let notes = diagnostic.notes.iter().map(|note| group(Level::NOTE, &note.message, note.site.as_ref(), name));
    [main].into_iter().chain(notes).collect()
}

fn group<'a>(level: Level<'a>, message: &'a str, site: Option<&'a Site>, name: &'a str) -> Group<'a> {
    let group = Group::with_title(level.secondary_title(message));
    let Some(site) = site else { return group };
    let (file, line) = site.shown();
    let (file, line) = (if file.is_empty() { name } else { file }, line as usize);
    if site.line_text.is_empty() {
        return group.element(Origin::path(file).line(line).char_column(site.location.column as usize));
    }
    let marked = AnnotationKind::Primary.span(site.marked());
    group.element(Snippet::source(&site.line_text).line_start(line).path(file).annotation(marked))
}
