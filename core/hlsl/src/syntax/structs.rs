//! Structs and enums.

use super::Keyword;
use super::ast::{BaseType, Enum, Function, Item, Path, Struct, StructKeyword};
use super::items::{Context, LateBody};
use super::parser::{Parse, Parser, is_identifier};
use super::paths::Place;
use super::scopes::{Meaning, ScopeId};
use crate::Language;
use crate::preprocess::token::Kind;
use crate::type_names::builtin_type;

fn function_in(item: &mut Item) -> Option<&mut Function> {
    match item {
        Item::Function(function) => Some(function),
        Item::Template(_, inner) => function_in(inner),
        _ => None,
    }
}

impl Parser<'_> {
    pub fn struct_type(&mut self) -> Parse<BaseType> {
        let keyword = match self.keyword() {
            Some(Keyword::Class) => StructKeyword::Class,
            Some(Keyword::Interface) => StructKeyword::Interface,
            _ => StructKeyword::Struct,
        };
        let start = self.advance().span;
        let attributes = self.attributes()?;
        let name = match self.token.kind {
            Kind::LeftBrace | Kind::Colon => None,
            _ => Some(self.path(Place::Type)?),
        };
        let name = match name {
            Some(name) if !matches!(self.token.kind, Kind::LeftBrace | Kind::Colon | Kind::Semicolon) => {
                if name.segments.len() > 1
                    || self.resolve(&name).is_some()
                    || builtin_type(&self.names[name.segments[0].ident.name]).is_some()
                {
                    return Ok(BaseType::Named(name));
                }
                // `struct S` declares an `S` that is not known yet.
                let (name, span) = (Some(name), self.since(start));
                return Ok(BaseType::Struct(
                    Struct { keyword, attributes, name, bases: Vec::new(), members: None, span }.into(),
                ));
            }
            name => name,
        };
        let scope = self.scopes.add();
        if let Some(name) = &name {
            self.declare_struct(name, scope);
        }
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() { Kind::Colon } else { Kind::Comma }) {
            if matches!(self.keyword(), Some(Keyword::Public | Keyword::Protected | Keyword::Private)) {
                self.expected("a base");
                self.advance();
            }
            let base = self.path(Place::Type)?;
            if let Some(members) = self.resolve(&base).and_then(Meaning::members) {
                self.scopes.borrow(scope, members);
            }
            bases.push(base);
        }
        let is_declaration = self.at(Kind::Semicolon) && bases.is_empty();
        let members = if is_declaration { None } else { Some(self.in_scope(scope, Self::members)?) };
        Ok(BaseType::Struct(Struct { keyword, attributes, name, bases, members, span: self.since(start) }.into()))
    }

    /// A struct's declarations and specializations all lend their members to the first.
    fn declare_struct(&mut self, name: &Path, scope: ScopeId) {
        let earlier = match &name.segments[..] {
            [only] if only.arguments.is_none() => self.scopes.declared(only.ident.name),
            _ => self.resolve(name),
        };
        if let Some(first) = earlier.filter(|earlier| earlier.is_type()).and_then(Meaning::members) {
            self.scopes.borrow(first, scope);
        } else if let [only] = &name.segments[..] {
            let meaning = if self.scopes.in_template_head() { Meaning::TypeTemplate } else { Meaning::Type };
            self.scopes.declare(only.ident.name, meaning(Some(scope)));
        }
    }

    fn members(&mut self) -> Parse<Vec<Item>> {
        let mut late = Vec::new();
        let mut members = self.braced_items(&mut Context::Struct(&mut late))?;
        let end = self.position;
        for LateBody { member, position, scope } in late {
            self.seek(position);
            let body = self.in_scope(scope, Self::block).ok();
            if let Some(function) = members.get_mut(member).and_then(function_in) {
                function.body = body;
            }
        }
        self.seek(end);
        Ok(members)
    }

    pub fn enum_type(&mut self) -> Parse<BaseType> {
        let start = self.advance().span;
        self.require(Language::Hlsl2017, "an enum needs", start);
        let is_scoped = self.eat_keyword(Keyword::Class) || self.eat_keyword(Keyword::Struct);
        let has_base = self.peek(1).kind == Kind::Colon && self.type_at(self.position + 2);
        if is_identifier(self.token) && !has_base && !matches!(self.peek(1).kind, Kind::LeftBrace | Kind::Semicolon) {
            return self.path(Place::Type).map(BaseType::Named);
        }
        let (name, scope) = (self.optional_identifier(), self.scopes.add());
        if let Some(name) = name {
            self.scopes.declare(name.name, Meaning::Type(Some(scope)));
        }
        let underlying = if self.eat(Kind::Colon) { Some(self.specifiers()?) } else { None };
        let mut enumerators = None;
        if name.is_none() || !self.at(Kind::Semicolon) {
            self.expect(Kind::LeftBrace)?;
            let home = if is_scoped { scope } else { self.scopes.current };
            enumerators = Some(self.in_scope(home, |this| {
                this.list(Kind::RightBrace, |this| {
                    let name = this.identifier()?;
                    this.scopes.declare(name.name, Meaning::Value);
                    Ok((name, if this.eat(Kind::Equal) { Some(this.assignment()?) } else { None }))
                })
            })?);
        }
        Ok(BaseType::Enum(Enum { name, is_scoped, underlying, enumerators, span: self.since(start) }.into()))
    }
}
