//! Respells a POSIX extended regular expression for `regex-lite`.

use crate::lit::views::{Trouble, fails, lacks};

const CLASSES: [&str; 12] =
    ["alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"];

#[derive(Clone, Default)]
pub(super) struct Block {
    /// It captures nothing.
    pub source: String,
    /// Whether it has groups or alternatives. Only then can a greedy match be shorter than the longest.
    pub has_choices: bool,
    pub spans_lines: bool,
}

/// What was read last.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Start,
    Bar,
    Atom,
    Unrepeatable,
}

/// What was read last between square brackets.
#[derive(Clone, Copy, PartialEq)]
enum LastMember {
    None,
    /// A range can start from it.
    Character,
    Hyphen,
    Other,
}

impl Block {
    pub fn read(regex: &str) -> Result<Self, Trouble> {
        let invalid = |reason: &str| fails(format!("the regular expression '{regex}' {reason}"));
        let (mut block, mut last, mut depth) = (Self::default(), Last::Start, 0u32);
        let mut rest = regex.chars();
        while let Some(character) = rest.next() {
            let is_count = character == '{' && rest.as_str().starts_with(|next: char| next.is_ascii_digit());
            let before = std::mem::replace(&mut last, Last::Atom);
            match character {
                '*' | '+' | '?' | '{' if character != '{' || is_count => {
                    (before == Last::Atom).then_some(()).ok_or_else(|| invalid("repeats nothing"))?;
                    block.source.push(character);
                    if is_count {
                        let (bounds, after) = rest.as_str().split_once('}').ok_or_else(|| invalid("lacks a }"))?;
                        let is_bound = |bound: &str| !bound.starts_with('+') && bound.parse::<u8>().is_ok();
                        if !bounds.split_terminator(',').all(is_bound) {
                            return Err(invalid("has a count that is no number up to 255"));
                        }
                        block.source.extend([bounds, "}"]);
                        rest = after.chars();
                    }
                    last = Last::Unrepeatable;
                }
                '|' | ')' if before == Last::Bar || before == Last::Start && character == '|' => {
                    return Err(invalid("has an empty alternative"));
                }
                '(' => {
                    block.source += "(?:";
                    (block.has_choices, last, depth) = (true, Last::Start, depth + 1);
                }
                '|' => {
                    block.source.push('|');
                    (block.has_choices, last) = (true, Last::Bar);
                }
                ')' => {
                    depth = depth.checked_sub(1).ok_or_else(|| invalid("lacks a ("))?;
                    block.source.push(')');
                }
                '.' | '$' => block.source.push(character),
                '^' => {
                    block.source.push('^');
                    last = Last::Unrepeatable;
                }
                '[' => rest = block.set(rest.as_str(), &invalid)?.chars(),
                '\\' => match rest.next().ok_or_else(|| invalid("ends in a backslash"))? {
                    '1'..='9' => return Err(lacks("a numbered back-reference")),
                    escaped => block.character(escaped),
                },
                _ => block.character(character),
            }
        }
        match last {
            Last::Start | Last::Bar => Err(invalid("has an empty alternative")),
            _ if depth > 0 => Err(invalid("lacks a )")),
            _ => Ok(block),
        }
    }

    fn character(&mut self, character: char) {
        self.spans_lines |= character == '\n';
        self.source += &regex_lite::escape(character.encode_utf8(&mut [0; 4]));
    }

    /// Reads what follows a `[`, and returns what follows its `]`. A backslash means nothing there.
    fn set<'t>(&mut self, text: &'t str, invalid: &dyn Fn(&str) -> Trouble) -> Result<&'t str, Trouble> {
        // No negated set matches the end of a line.
        let (opening, members) = text.strip_prefix('^').map_or(("[", text), |members| ("[^\\n", members));
        self.source += opening;
        let (mut rest, mut last) = (members, LastMember::None);
        loop {
            let mut characters = rest.chars();
            let character = characters.next().ok_or_else(|| invalid("lacks a ]"))?;
            let mut after = characters.as_str();
            let before = std::mem::replace(&mut last, LastMember::Other);
            match character {
                ']' | '-' if before == LastMember::None => self.character(character),
                ']' => {
                    self.source.push(']');
                    return Ok(after);
                }
                '[' if after.starts_with(['.', '=']) || after.starts_with(":<") || after.starts_with(":>") => {
                    return Err(lacks("collating elements or word boundaries in a regular expression"));
                }
                '[' if after.starts_with(':') => {
                    let known = rest[2..].split_once(":]").filter(|(class, _)| CLASSES.contains(class));
                    let class;
                    (class, after) = known.ok_or_else(|| invalid("has an unknown class of characters"))?;
                    self.spans_lines |= opening == "[" && matches!(class, "space" | "cntrl");
                    self.source.extend(["[:", class, ":]"]);
                }
                _ if before == LastMember::Hyphen => self.character(character),
                '-' if !after.starts_with(']') => {
                    if before != LastMember::Character {
                        return Err(invalid("has a hyphen that is not first, last or in a range"));
                    }
                    self.source.push('-');
                    last = LastMember::Hyphen;
                }
                _ => {
                    self.character(character);
                    last = LastMember::Character;
                }
            }
            rest = after;
        }
    }
}
