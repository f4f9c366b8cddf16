//! A directive's pattern: text, `{{regular expressions}}`, `[[variables]]` and `[[#numbers]]`.

use std::collections::BTreeMap;
use std::ops::Range;

use super::number::{Format, Number, Numbers, evaluate};
use super::regex::Block;
use super::search::{Budget, Part, search};
use crate::lit::views::{Trouble, fails, past_limit};

const MOST_PIECES: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Variables {
    texts: BTreeMap<String, String>,
    numbers: Numbers,
}

impl Variables {
    /// Takes what follows `-D`.
    pub fn define(&mut self, definition: &str) -> Result<(), Trouble> {
        let (name, value) = definition.split_once('=').ok_or_else(|| fails(format!("-D{definition} has no value")))?;
        if let Some(name) = name.strip_prefix('#') {
            let (format, name) = Format::strip(name)?;
            self.set_number(&variable(name)?, evaluate(value, format, &self.numbers, None)?)
        } else {
            self.set_text(&variable(name)?, value)
        }
    }

    fn set_text(&mut self, name: &str, text: &str) -> Result<(), Trouble> {
        if self.numbers.contains_key(name) {
            return Err(fails(format!("{name} is already a numeric variable")));
        }
        self.texts.insert(name.to_owned(), text.to_owned());
        Ok(())
    }

    fn set_number(&mut self, name: &str, number: Number) -> Result<(), Trouble> {
        if self.texts.contains_key(name) {
            return Err(fails(format!("{name} is already a string variable")));
        }
        match self.numbers.insert(name.to_owned(), number) {
            Some(earlier) if earlier.format != number.format => Err(fails(format!("{name} had another format before"))),
            _ => Ok(()),
        }
    }

    pub fn forget_locals(&mut self) {
        self.texts.retain(|name, _| name.starts_with('$'));
        self.numbers.retain(|name, _| name.starts_with('$'));
    }
}

fn variable(name: &str) -> Result<String, Trouble> {
    let bare = name.strip_prefix('$').unwrap_or(name);
    let is_name = bare.starts_with(|first: char| !first.is_ascii_digit())
        && bare.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if is_name { Ok(name.to_owned()) } else { Err(fails(format!("'{name}' is not the name of a variable"))) }
}

enum Piece {
    Text(String),
    Regex { block: Block, defines: Option<String> },
    Use(String),
    Number { format: Option<Format>, defines: Option<String>, expression: String },
}

pub(super) struct Pattern {
    pieces: Vec<Piece>,
    /// The value of `@LINE`.
    line: Option<u32>,
}

impl Pattern {
    pub fn literal(text: &str) -> Self {
        Self { pieces: vec![Piece::Text(text.to_owned())], line: None }
    }

    pub fn read(mut text: &str, line: Option<u32>) -> Result<Self, Trouble> {
        let mut pieces = Vec::new();
        while !text.is_empty() {
            let piece;
            (piece, text) = if let Some(rest) = text.strip_prefix("{{") {
                let (regex, rest) = rest.split_once("}}").ok_or_else(|| fails("its {{ is not closed"))?;
                (Piece::Regex { block: Block::read(regex)?, defines: None }, rest)
            } else if opens_block(text.as_bytes()) {
                let end = end_of_brackets(text).ok_or_else(|| fails("its [[ is not closed"))?;
                (Piece::bracketed(&text[2..end])?, &text[end + 2..])
            } else {
                let end = (1..text.len()).find(|&at| opens_block(&text.as_bytes()[at..])).unwrap_or(text.len());
                (Piece::Text(text[..end].to_owned()), &text[end..])
            };
            pieces.push(piece);
            if pieces.len() > MOST_PIECES {
                return Err(past_limit(MOST_PIECES, "pieces in a pattern"));
            }
        }
        if pieces.is_empty() { Err(fails("its pattern is empty")) } else { Ok(Self { pieces, line }) }
    }

    pub fn on_whole_line(mut self, allows_spaces: bool) -> Result<Self, Trouble> {
        let edge = |regex| Ok(Piece::Regex { block: Block::read(regex)?, defines: None });
        self.pieces.insert(0, edge(if allows_spaces { "^ *" } else { "^" })?);
        self.pieces.push(edge(if allows_spaces { " *$" } else { "$" })?);
        Ok(self)
    }

    pub fn has_variables(&self) -> bool {
        self.pieces.iter().any(|piece| match piece {
            Piece::Text(_) => false,
            Piece::Regex { defines, .. } => defines.is_some(),
            Piece::Use(_) => true,
            Piece::Number { expression, .. } => !expression.is_empty(),
        })
    }

    /// What its variables stand for, to end a message with.
    pub fn values(&self, variables: &Variables) -> String {
        let value = |piece: &Piece| match piece {
            Piece::Use(name) => Some(format!("; {name} is '{}'", variables.texts.get(name)?)),
            Piece::Number { format, expression, .. } => {
                let number = evaluate(expression, *format, &variables.numbers, self.line).ok()?;
                Some(format!("; {expression} is {}", number.spelling().ok()?))
            }
            _ => None,
        };
        let mut values: Vec<String> = self.pieces.iter().filter_map(value).collect();
        values.dedup();
        values.concat()
    }

    /// The first match, which also gives the variables that the pattern defines their values.
    pub fn find(
        &self,
        text: &str,
        variables: &mut Variables,
        budget: &mut Budget,
    ) -> Result<Option<Range<usize>>, Trouble> {
        let resolved = (0..self.pieces.len()).map(|index| self.part(index, variables));
        let (parts, formats): (Vec<Part>, Vec<Format>) = resolved.collect::<Result<_, _>>()?;
        let Some(edges) = search(&parts, text, budget)? else { return Ok(None) };
        for ((piece, format), edges) in self.pieces.iter().zip(formats).zip(edges.windows(2)) {
            let matched = &text[edges[0]..edges[1]];
            match piece {
                Piece::Regex { defines: Some(name), .. } => variables.set_text(name, matched)?,
                Piece::Number { defines: Some(name), .. } => {
                    variables.set_number(name, Number::read(matched, format)?)?
                }
                _ => {}
            }
        }
        Ok(Some(edges[0]..edges[parts.len()]))
    }

    /// What a piece must match now, and in which format if it is a number.
    fn part(&self, index: usize, variables: &Variables) -> Result<(Part, Format), Trouble> {
        let part = match &self.pieces[index] {
            Piece::Text(text) => Part::Text(text.clone()),
            Piece::Regex { block, .. } => Part::Regex(block.clone()),
            Piece::Use(name) => {
                let defines = |piece: &Piece| matches!(piece, Piece::Regex { defines: Some(own), .. } if own == name);
                let earlier = self.pieces[..index].iter().rposition(defines).map(Part::Again);
                let known = earlier.or_else(|| variables.texts.get(name).cloned().map(Part::Text));
                known.ok_or_else(|| fails(format!("the variable {name} has no value")))?
            }
            Piece::Number { format, expression, .. } if expression.is_empty() => {
                let format = format.unwrap_or_default();
                return Ok((Part::Regex(Block::read(&format.regex())?), format));
            }
            Piece::Number { format, expression, .. } => {
                let number = evaluate(expression, *format, &variables.numbers, self.line)?;
                return Ok((Part::Text(number.spelling()?), number.format));
            }
        };
        Ok((part, Format::default()))
    }
}

impl Piece {
    /// From what stands between `[[` and `]]`.
    fn bracketed(inner: &str) -> Result<Self, Trouble> {
        if let Some(offset) = inner.strip_prefix("@LINE").filter(|offset| !offset.is_empty())
            && !offset.strip_prefix(['+', '-']).is_some_and(|size| size.bytes().all(|byte| byte.is_ascii_digit()))
        {
            return Err(fails("without a #, only a sign and a number may follow @LINE, and no space"));
        }
        if let Some(numeric) = inner.strip_prefix('#').or(inner.starts_with("@LINE").then_some(inner)) {
            let (format, rest) = Format::strip(numeric)?;
            let (name, rest) = rest.split_once(':').map_or((None, rest), |(name, rest)| (Some(name.trim()), rest));
            let compared = rest.trim().strip_prefix("==").filter(|expression| !expression.is_empty());
            let expression = compared.unwrap_or(rest).trim().to_owned();
            return Ok(Self::Number { format, defines: name.map(variable).transpose()?, expression });
        }
        Ok(match inner.split_once(':') {
            Some((name, "")) => Self::Regex { defines: Some(variable(name)?), block: Block::read("()")? },
            Some((name, regex)) => Self::Regex { defines: Some(variable(name)?), block: Block::read(regex)? },
            None => Self::Use(variable(inner)?),
        })
    }
}

/// Of three square brackets, the first is text.
fn opens_block(text: &[u8]) -> bool {
    text.starts_with(b"{{") || text.starts_with(b"[[") && !text.starts_with(b"[[[")
}

/// Where the `]]` of a text that begins with `[[` is. A regular expression inside has brackets of its own.
fn end_of_brackets(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 0u32);
    loop {
        match text.as_bytes().get(at..)? {
            [b']', b']', ..] if depth == 0 => return Some(at),
            [b'\\', ..] => at += 1,
            [b'[', ..] => depth += 1,
            [b']', ..] => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
}
