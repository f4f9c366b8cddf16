//! Errors and warnings on standard error.

use std::fmt::Display;
use std::io::IsTerminal;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dixel::Diagnostic;

use crate::io::{Source, log};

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

/// Prints diagnostics, each with the source text that it points at, and fails if one is an error.
pub fn diagnostics(source: &Source, diagnostics: &[Diagnostic]) -> Result<(), Failure> {
    let is_coloured = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    for diagnostic in diagnostics {
        log(&(renderer.render(&[group(source, diagnostic)]) + "\n"));
    }
    if diagnostics.iter().any(Diagnostic::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

fn group<'a>(source: &'a Source, diagnostic: &'a Diagnostic) -> Group<'a> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.secondary_title(&diagnostic.message));
    if let Some(location) = diagnostic.location
        && let Some(before) = source.text.get(..location.bytes().start)
    {
        // One line is enough, and keeps the cost apart from the size of the file.
        let line_start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = source.text[line_start..].lines().next().unwrap_or_default();
        let within = |offset: usize| (offset - line_start).min(line.len());
        let marked = AnnotationKind::Primary.span(within(location.bytes().start)..within(location.bytes().end));
        group = group
            .element(Snippet::source(line).line_start(location.line as usize).path(&source.name).annotation(marked));
    }
    match &diagnostic.help {
        Some(help) => group.element(Level::HELP.message(help)),
        None => group,
    }
}
