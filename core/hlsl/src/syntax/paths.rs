//! Names with `::` and template arguments, and the look ahead that tells a type from a value.

use dixel_ir::Span;

use super::Keyword;
use super::ast::{Ident, Path, Segment, TemplateArgument};
use super::parser::{Parse, Parser, is_identifier};
use super::scopes::Meaning;
use crate::Language;
use crate::names::Name;
use crate::preprocess::token::{Kind, Token};
use crate::type_names::builtin_type;

/// How many tokens a look ahead for the `>` of template arguments reads, and how many lists it may be in.
const LOOK_AHEAD: usize = 512;
const LOOK_AHEAD_DEPTH: usize = 32;

/// Where a path stands, which decides what a `<` after an unknown name is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Type,
    Value,
    /// After a dot.
    Member,
}

/// What is known of a path while its segments are read.
#[derive(Clone, Copy)]
enum Qualifier {
    None,
    Known(Meaning),
    Unknown,
}

impl Parser<'_> {
    fn meaning(&self, qualifier: Qualifier, name: Name, is_qualifier: bool) -> Option<Meaning> {
        let declared = match qualifier {
            Qualifier::None => self.scopes.find(name, is_qualifier),
            Qualifier::Known(outer) if outer.members() == Some(self.scopes.root) => {
                self.scopes.find_in(self.scopes.root, name)
            }
            Qualifier::Known(outer) => return self.scopes.find_in(outer.members()?, name),
            Qualifier::Unknown => return None,
        };
        declared.or_else(|| {
            let is_template = builtin_type(&self.names[name])?.is_template();
            Some(if is_template { Meaning::TypeTemplate(None) } else { Meaning::Type(None) })
        })
    }

    fn first_qualifier(&self, from_root: bool) -> Qualifier {
        if from_root { Qualifier::Known(Meaning::Namespace(self.scopes.root)) } else { Qualifier::None }
    }

    /// The meaning of the first `length` segments of a path.
    pub fn resolve_prefix(&self, path: &Path, length: usize) -> Option<Meaning> {
        let mut qualifier = self.first_qualifier(path.from_root);
        let mut meaning = None;
        for (index, segment) in path.segments[..length].iter().enumerate() {
            meaning = self.meaning(qualifier, segment.ident.name, index + 1 < path.segments.len());
            qualifier = Qualifier::Known(meaning?);
        }
        meaning
    }

    pub fn resolve(&self, path: &Path) -> Option<Meaning> {
        self.resolve_prefix(path, path.segments.len())
    }

    /// The meaning of the path at `position` and the position after it, without reading it.
    pub fn look_at_path(&self, mut position: usize) -> Option<(Option<Meaning>, usize)> {
        let from_root = self.token_at(position).kind == Kind::ColonColon;
        let mut qualifier = self.first_qualifier(from_root);
        position += usize::from(from_root);
        loop {
            position += usize::from(Keyword::of(self.token_at(position).name) == Some(Keyword::Template));
            let name = Some(self.token_at(position)).filter(|&token| is_identifier(token))?.name;
            position += 1;
            let next = self.token_at(position).kind;
            let meaning = self.meaning(qualifier, name, next == Kind::ColonColon);
            if next == Kind::Less && meaning.is_none_or(Meaning::is_template) {
                position = self.after_angles(position).unwrap_or(position);
            }
            if self.token_at(position).kind != Kind::ColonColon {
                return Some((meaning, position));
            }
            (qualifier, position) = (meaning.map_or(Qualifier::Unknown, Qualifier::Known), position + 1);
        }
    }

    /// The position after the `>` that would close the `<` at `start`.
    fn after_angles(&self, start: usize) -> Option<usize> {
        let (mut angles, mut brackets) = (1_usize, 0_usize);
        for position in start + 1..start + LOOK_AHEAD {
            match self.token_at(position).kind {
                Kind::LeftParen | Kind::LeftBracket => brackets += 1,
                Kind::RightParen | Kind::RightBracket => brackets = brackets.checked_sub(1)?,
                Kind::Semicolon | Kind::LeftBrace | Kind::RightBrace | Kind::End => return None,
                _ if angles > LOOK_AHEAD_DEPTH => return None,
                _ if brackets > 0 => {}
                Kind::Less => {
                    let before = self.token_at(position - 1);
                    let is_value = self.scopes.find(before.name, false) == Some(Meaning::Value);
                    angles += usize::from(before.kind == Kind::Word && !is_value);
                }
                Kind::Greater => angles -= 1,
                Kind::ShiftRight => angles = angles.saturating_sub(2),
                _ => {}
            }
            if angles == 0 {
                return Some(position + 1);
            }
        }
        None
    }

    /// Whether a keyword that can only belong to a type stands at `position`.
    pub fn specifier_keyword_at(&self, position: usize) -> bool {
        Keyword::of(self.token_at(position).name).is_some_and(|keyword| {
            keyword.starts_type() || (keyword.is_contextual() && self.token_at(position + 1).kind == Kind::Word)
        })
    }

    /// Whether a type stands at `position`, and is no constructor's name.
    pub fn type_at(&self, position: usize) -> bool {
        self.specifier_keyword_at(position)
            || self.look_at_path(position).is_some_and(|(meaning, end)| {
                meaning.is_some_and(Meaning::is_type) && self.token_at(end).kind != Kind::LeftParen
            })
    }

    pub fn path(&mut self, place: Place) -> Parse<Path> {
        let start = self.token.span;
        let from_root = self.eat(Kind::ColonColon);
        let mut qualifier = self.first_qualifier(from_root);
        let mut segments = Vec::with_capacity(1);
        loop {
            let is_marked = (place == Place::Member || !segments.is_empty()) && self.eat_keyword(Keyword::Template);
            let ident =
                if self.keyword() == Some(Keyword::Operator) { self.operator_name()? } else { self.identifier()? };
            if !matches!(self.token.kind, Kind::Less | Kind::ColonColon) {
                segments.push(Segment { ident, arguments: None });
                break;
            }
            let meaning = self.meaning(qualifier, ident.name, self.at(Kind::ColonColon));
            let has_arguments = self.at(Kind::Less) && (is_marked || self.opens_arguments(place, ident.name, meaning));
            let arguments = if has_arguments { Some(self.template_arguments()?) } else { None };
            segments.push(Segment { ident, arguments });
            if !self.eat(Kind::ColonColon) {
                break;
            }
            qualifier = meaning.map_or(Qualifier::Unknown, Qualifier::Known);
        }
        Ok(Path { from_root, segments, span: self.since(start) })
    }

    /// Whether the `<` at the cursor, after `name`, is no comparison.
    fn opens_arguments(&self, place: Place, name: Name, meaning: Option<Meaning>) -> bool {
        let closes_before = |kinds: &[Kind]| {
            self.after_angles(self.position).is_some_and(|end| kinds.contains(&self.token_at(end).kind))
        };
        match (place, meaning) {
            (Place::Type, _) => true,
            (Place::Value, Some(meaning)) => meaning.is_template(),
            _ if self.method_templates.contains(&name) || meaning.is_some_and(Meaning::is_template) => {
                closes_before(&[Kind::LeftParen, Kind::ColonColon])
            }
            _ => self.type_at(self.position + 1) && closes_before(&[Kind::LeftParen, Kind::ColonColon]),
        }
    }

    /// `operator+`, `operator()` or `operator[]`. For a conversion it is `operator`, and the type comes next.
    fn operator_name(&mut self) -> Parse<Ident> {
        let keyword = self.advance();
        self.require(Language::Hlsl2021, "overloading an operator needs", keyword.span);
        let Some(first) = self.token.kind.spelling().filter(|_| !self.at(Kind::ColonColon)) else {
            return Ok(Ident { name: keyword.name, span: keyword.span });
        };
        let closer = match self.advance().kind {
            Kind::LeftParen => self.expect(Kind::RightParen).map(|()| ")")?,
            Kind::LeftBracket => self.expect(Kind::RightBracket).map(|()| "]")?,
            _ => "",
        };
        Ok(Ident { name: self.names.intern(&format!("operator{first}{closer}")), span: self.since(keyword.span) })
    }

    fn template_arguments(&mut self) -> Parse<Vec<TemplateArgument>> {
        self.angled(Self::type_or_value)
    }

    /// A list between the `<` at the cursor and its `>`.
    pub fn angled<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        self.expect(Kind::Less)?;
        let in_angles = std::mem::replace(&mut self.in_angles, true);
        let mut items = Vec::new();
        let mut more = !matches!(self.token.kind, Kind::Greater | Kind::ShiftRight);
        while more {
            items.push(self.nested(&mut item)?);
            more = self.eat(Kind::Comma);
        }
        self.in_angles = in_angles;
        self.close_angle()?;
        Ok(items)
    }

    fn close_angle(&mut self) -> Parse<()> {
        if !self.at(Kind::ShiftRight) {
            return self.expect(Kind::Greater);
        }
        let span = self.token.span;
        if self.language < Language::Hlsl202x {
            self.error("a space is required between consecutive right angle brackets (use '> >')", span);
        }
        self.previous = Span { end: span.start + 1, ..span };
        self.token = Token { kind: Kind::Greater, span: Span { start: span.start + 1, ..span }, ..self.token };
        Ok(())
    }

    pub fn type_or_value(&mut self) -> Parse<TemplateArgument> {
        if self.type_at(self.position) {
            self.type_name().map(TemplateArgument::Type)
        } else {
            self.assignment().map(TemplateArgument::Value)
        }
    }
}
