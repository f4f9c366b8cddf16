//! Finds the directives of a check file.

use super::FileCheck;
use super::pattern::Pattern;
use crate::lit::views::{Trouble, fails};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// So many matches, one after another.
    Later(u32),
    NextLine,
    SameLine,
    EmptyLine,
    Label,
    AnyOrder,
    Absent,
}

impl Kind {
    /// Whether the next directive starts from its match.
    pub fn is_ordered(self) -> bool {
        !matches!(self, Self::AnyOrder | Self::Absent)
    }
}

const SUFFIXES: [(&str, Kind); 7] = [
    ("", Kind::Later(1)),
    ("-NEXT", Kind::NextLine),
    ("-SAME", Kind::SameLine),
    ("-EMPTY", Kind::EmptyLine),
    ("-LABEL", Kind::Label),
    ("-DAG", Kind::AnyOrder),
    ("-NOT", Kind::Absent),
];

pub(super) struct Directive {
    pub kind: Kind,
    pub pattern: Pattern,
}

pub(super) struct Found<'a> {
    pub prefix: &'a str,
    pub line: Option<u32>,
    pub text: String,
    pub directive: Result<Directive, Trouble>,
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

pub(super) fn find_all<'a>(text: &str, tool: &'a FileCheck) -> Vec<Found<'a>> {
    let (mut all, mut has_ordered) = (Vec::new(), false);
    for (line, number) in text.lines().zip(1..) {
        let Some((Head { prefix, kind, is_literal }, text, pattern)) = first_on(line, tool) else { continue };
        let directive = kind.and_then(|kind| {
            if matches!(kind, Kind::NextLine | Kind::SameLine | Kind::EmptyLine) && !has_ordered {
                return Err(fails("there is no earlier match for it to follow"));
            }
            has_ordered |= kind.is_ordered();
            Ok(Directive { kind, pattern: pattern_of(kind, pattern, is_literal, number, tool)? })
        });
        all.push(Found { prefix, line: Some(number), text: text.trim_end().to_owned(), directive });
    }
    all
}

fn pattern_of(kind: Kind, text: &str, is_literal: bool, line: u32, tool: &FileCheck) -> Result<Pattern, Trouble> {
    let is_exact = tool.is_whitespace_strict && tool.matches_full_lines;
    let is_full = tool.matches_full_lines && kind != Kind::Absent;
    let text = if is_exact { text } else { text.trim_start_matches([' ', '\t']) };
    let text = if is_exact && is_full { text } else { text.trim_end_matches([' ', '\t']) };
    let pattern = match (kind, text) {
        (Kind::EmptyLine, "") => return Pattern::read("{{\n$}}", None),
        (Kind::EmptyLine, _) => return Err(fails("a check for an empty line takes no pattern")),
        // Not even --match-full-lines applies to it.
        _ if is_literal && !text.is_empty() => return Ok(Pattern::literal(text)),
        _ => Pattern::read(text, Some(line))?,
    };
    if kind == Kind::Label && pattern.has_variables() {
        return Err(fails("a label can neither define nor use a variable"));
    }
    if is_full { pattern.on_whole_line(!tool.is_whitespace_strict) } else { Ok(pattern) }
}

/// What stands before a directive's colon.
struct Head<'a> {
    prefix: &'a str,
    kind: Result<Kind, Trouble>,
    is_literal: bool,
}

/// The line's first directive, its text and its pattern, unless a comment comes before it.
fn first_on<'a, 'l>(line: &'l str, tool: &'a FileCheck) -> Option<(Head<'a>, &'l str, &'l str)> {
    let mut rest = line;
    loop {
        let text = &rest[rest.find(is_in_word)?..];
        rest = text.trim_start_matches(is_in_word);
        let word = &text[..text.len() - rest.len()];
        if rest.starts_with(':') && tool.comment_prefixes.iter().any(|prefix| prefix == word) {
            return None;
        }
        let longest = tool.prefixes.iter().filter(|prefix| word.starts_with(*prefix)).max_by_key(|prefix| prefix.len());
        let Some(prefix) = longest else { continue };
        let (suffix, literal) = (&word[prefix.len()..], after_literal(rest));
        let (kind, pattern) = match literal.or(rest.strip_prefix(':')) {
            Some(pattern) => (kind_of(suffix), pattern),
            None => (suffix.starts_with("-COUNT-").then(|| Err(fails("a colon must follow its count"))), rest),
        };
        if let Some(kind) = kind {
            return Some((Head { prefix, kind, is_literal: literal.is_some() }, text, pattern));
        }
    }
}

/// What follows `{LITERAL}:`, which is a list of modifiers.
fn after_literal(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('{')?;
    loop {
        rest = rest.trim_start().strip_prefix("LITERAL")?.trim_start();
        let Some(more) = rest.strip_prefix(',') else { return rest.strip_prefix("}:") };
        rest = more;
    }
}

/// `None` if the suffix makes another word of the prefix.
fn kind_of(suffix: &str) -> Option<Result<Kind, Trouble>> {
    let plain = |suffix: &str| SUFFIXES.iter().find(|(known, _)| *known == suffix).map(|&(_, kind)| kind);
    if let Some(count) = suffix.strip_prefix("-COUNT-") {
        let count = count.parse().ok().filter(|&count| count > 0);
        return Some(count.map(Kind::Later).ok_or_else(|| fails("its count must be a number above 0")));
    }
    if suffix.strip_prefix('_').is_some_and(|rest| rest.starts_with("COUNT-") || plain(&format!("-{rest}")).is_some()) {
        return Some(Err(fails("its suffix needs a hyphen, not an underscore")));
    }
    let beside_not = suffix.strip_prefix("-NOT").or(suffix.strip_suffix("-NOT")).and_then(plain);
    if matches!(beside_not, Some(Kind::NextLine | Kind::SameLine | Kind::EmptyLine | Kind::AnyOrder)) {
        return Some(Err(fails("-NOT cannot be joined with another suffix")));
    }
    plain(suffix).map(Ok)
}
