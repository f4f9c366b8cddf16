//! The pragmas that mean something. Like DXC, Dixel passes over all others in silence.

use dixel_ir::{Diagnostic, Severity, SourceMap, Span};

use super::include::Guard;
use super::literal::string_value;
use super::token::{Kind, Token, spell};
use super::{Preprocessor, text_order};
use crate::types::MatrixOrder;

/// A pragma that outlives preprocessing.
pub struct Pragma {
    /// How many tokens come before it.
    pub position: usize,
    pub text: String,
    pub span: Span,
    pub effect: Effect,
}

pub enum Effect {
    None,
    PackMatrix(MatrixOrder),
    PushWarnings,
    PopWarnings,
    /// What becomes of the warnings whose messages hold one of these phrases. `None` silences them.
    Warnings(&'static [&'static str], Option<Severity>),
}

/// DXC's groups of warnings, each with phrases of its messages.
const WARNING_GROUPS: &[(&str, &[&str])] = &[
    ("everything", &[""]),
    ("conversion", &["implicit truncation", "conversion from", "is promoted to"]),
    ("effects-syntax", &["effect"]),
    ("for-redefinition", &["redefinition of", "hides an earlier declaration"]),
    ("ignored-attributes", &["attribute"]),
    ("unknown-attributes", &["unknown attribute"]),
    ("macro-redefined", &["macro redefined"]),
    ("extra-tokens", &["extra tokens"]),
];

fn phrases_of(group: &str) -> Option<&'static [&'static str]> {
    WARNING_GROUPS.iter().find(|(name, _)| *name == group).map(|&(_, phrases)| phrases)
}

impl Preprocessor<'_> {
    pub(super) fn pragma_line(&mut self, span: Span) -> Result<(), Diagnostic> {
        let tokens = self.line().0;
        self.pragma(tokens, span)
    }

    pub(super) fn pragma(&mut self, mut tokens: Vec<Token>, span: Span) -> Result<(), Diagnostic> {
        if tokens.first().is_some_and(|&name| matches!(self.text(name), "pack_matrix" | "message")) {
            let operands = tokens.split_off(1);
            tokens.extend(self.expand_all(operands));
        }
        let words: Vec<&str> = tokens.iter().map(|&token| self.text(token)).collect();
        let effect = match words[..] {
            ["once", ..] => {
                let index = self.file().index;
                self.included.guards.insert(index, Guard::Once);
                return Ok(());
            }
            ["message", ..] => {
                let strings = tokens.iter().filter(|token| token.kind == Kind::String);
                let message: String = strings.map(|&token| string_value(self.text(token))).collect();
                return Err(Diagnostic::warning(message).at(span));
            }
            ["pack_matrix", "(", "row_major", ")", ..] => Effect::PackMatrix(MatrixOrder::RowMajor),
            ["pack_matrix", "(", "column_major", ")", ..] => Effect::PackMatrix(MatrixOrder::ColumnMajor),
            ["pack_matrix", ..] => {
                return Err(
                    Diagnostic::error("expected '(row_major)' or '(column_major)' after 'pack_matrix'").at(span)
                );
            }
            ["dxc", "diagnostic", "push"] => Effect::PushWarnings,
            ["dxc", "diagnostic", "pop"] => Effect::PopWarnings,
            ["dxc", "diagnostic", level, group] => {
                match (group.trim_matches('"').strip_prefix("-W").and_then(phrases_of), level) {
                    (Some(phrases), "ignored") => Effect::Warnings(phrases, None),
                    (Some(phrases), "warning") => Effect::Warnings(phrases, Some(Severity::Warning)),
                    (Some(phrases), "error" | "fatal") => Effect::Warnings(phrases, Some(Severity::Error)),
                    _ => Effect::None,
                }
            }
            _ => Effect::None,
        };
        self.pragmas.push(Pragma { position: self.output.len(), text: spell(&tokens, self.names), span, effect });
        Ok(())
    }
}

/// Silences or raises each warning as the `-W` flags ask, and then the `#pragma dxc diagnostic` lines before it.
pub fn apply_to_warnings(
    flags: &[(String, Option<Severity>)],
    pragmas: &[Pragma],
    sources: &SourceMap,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let order = |span| text_order(sources, span);
    diagnostics.retain_mut(|diagnostic| {
        if diagnostic.is_error() || (pragmas.is_empty() && flags.is_empty()) {
            return true;
        }
        let place = order(diagnostic.span);
        let is_among = |phrases: &[&str]| phrases.iter().any(|phrase| diagnostic.message.contains(phrase));
        let last_flag = flags.iter().rfind(|(group, _)| phrases_of(group).is_some_and(is_among));
        let (mut severity, mut saved) = (last_flag.map_or(Some(Severity::Warning), |&(_, level)| level), Vec::new());
        for pragma in &pragmas[..pragmas.partition_point(|pragma| order(pragma.span) <= place)] {
            match pragma.effect {
                Effect::PushWarnings => saved.push(severity),
                Effect::PopWarnings => severity = saved.pop().unwrap_or(severity),
                Effect::Warnings(phrases, level) if is_among(phrases) => severity = level,
                _ => {}
            }
        }
        severity.inspect(|&severity| diagnostic.severity = severity).is_some()
    });
}
