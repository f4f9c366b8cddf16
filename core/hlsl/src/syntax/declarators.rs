//! What follows a type: variables and functions.

use dixel_ir::Span;

use super::Keyword;
use super::ast::{
    Attribute, BaseType, Declarator, Expr, ExprKind, Function, Item, Parameter, Path, Specifiers, Variables,
};
use super::items::{Context, LateBody};
use super::parser::{Parse, Parser, is_identifier};
use super::paths::Place;
use super::scopes::Meaning;
use crate::modifiers::Modifiers;
use crate::preprocess::token::Kind;

impl Parser<'_> {
    /// Variables, typedefs or a function.
    pub fn declaration(&mut self, mut attributes: Vec<Attribute>, context: &mut Context) -> Parse<Item> {
        let start = self.position;
        let mut modifiers = self.modifiers(Modifiers::empty());
        attributes.append(&mut self.attributes()?);
        if self.keyword() == Some(Keyword::Operator) {
            let name = self.path(Place::Value)?;
            let result = self.specifiers()?;
            return self.function(attributes, result, name, context);
        }
        let is_typedef = self.eat_keyword(Keyword::Typedef);
        let mut specifiers = self.specifiers()?;
        modifiers |= specifiers.modifiers;
        specifiers = Specifiers { modifiers, span: self.since(self.token_at(start).span), ..specifiers };

        let is_template = self.scopes.in_template_head();
        let meaning = match (is_typedef, is_template) {
            (true, _) => Meaning::Type(self.members_of(&specifiers)),
            (false, true) => Meaning::ValueTemplate,
            (false, false) => Meaning::Value,
        };
        let defines_type = matches!(specifiers.base, BaseType::Struct(_) | BaseType::Enum(_));
        let lacks_semicolon = defines_type && self.token.starts_line && !self.at_declarator();
        let mut declarators = Vec::new();
        let mut more = !self.at(Kind::Semicolon) && !lacks_semicolon;
        while more {
            let is_padding = matches!(context, Context::Struct(_)) && self.at(Kind::Colon);
            let name = if is_padding { None } else { Some(self.declared_name()?) };
            match name {
                Some(name) if self.at(Kind::LeftParen) && declarators.is_empty() && !is_typedef => {
                    if defines_type {
                        self.error("a type cannot be defined in the result type of a function", specifiers.span);
                    }
                    self.declare(&name, meaning);
                    if let (true, Context::Struct(_), Some(last)) = (is_template, &context, name.segments.last()) {
                        self.method_templates.insert(last.ident.name);
                    }
                    return self.function(attributes, specifiers, name, context);
                }
                name => declarators.push(self.declarator(name, meaning)?),
            }
            more = self.eat(Kind::Comma);
        }
        // What was read is kept, so that its uses raise no more errors.
        let has_failed =
            declarators.last().is_some_and(|last| matches!(last.initializer, Some(Expr { span: Span::NONE, .. })));
        if has_failed || self.semicolon(if declarators.is_empty() { "struct" } else { "declaration" }).is_err() {
            self.recover(start);
        }
        let variables = Variables { attributes, specifiers, declarators }.into();
        Ok(if is_typedef { Item::Typedef(variables) } else { Item::Variables(variables) })
    }

    /// Whether a name follows that is not the type of another declaration.
    fn at_declarator(&self) -> bool {
        is_identifier(self.token)
            && self.look_at_path(self.position).is_some_and(|(_, end)| self.token_at(end).kind != Kind::Word)
    }

    pub fn declared_name(&mut self) -> Parse<Path> {
        if self.at(Kind::LeftParen) && is_identifier(self.peek(1)) && self.peek(2).kind == Kind::RightParen {
            self.advance();
            return self.bracketed(Kind::RightParen, |this| this.path(Place::Value));
        }
        // As after a dot, `<` opens arguments only if a parenthesis or `::` follows them. It may start an annotation.
        let is_template = self.scopes.find(self.token.name, false) == Some(Meaning::ValueTemplate);
        self.path(if is_template { Place::Value } else { Place::Member })
    }

    fn declare(&mut self, name: &Path, meaning: Meaning) {
        if let [only] = &name.segments[..] {
            self.scopes.declare(only.ident.name, meaning);
        }
    }

    /// An initializer with an error becomes an error node without a place.
    pub fn declarator(&mut self, name: Option<Path>, meaning: Meaning) -> Parse<Declarator> {
        let start = name.as_ref().map_or(self.token.span, |name| name.span);
        let dimensions = self.dimensions()?;
        let annotations = self.annotations()?;
        if let Some(name) = &name {
            self.declare(name, meaning);
        }
        let has_state = self.at(Kind::Equal) && Keyword::of(self.peek(1).name) == Some(Keyword::SamplerState);
        if has_state {
            self.seek(self.position + 2);
        }
        let mut initializer = None;
        if self.at(Kind::LeftBrace) {
            self.warn("effect state block ignored - effect syntax is deprecated", self.token.span);
            self.skip_brackets();
        } else if has_state {
            return Err(self.expected("'{'"));
        } else if self.eat(Kind::Equal) {
            initializer = Some(self.initializer().unwrap_or(Expr { kind: ExprKind::Error, span: Span::NONE }));
        }
        Ok(Declarator { name, dimensions, annotations, initializer, span: self.since(start) })
    }

    fn function(
        &mut self,
        attributes: Vec<Attribute>,
        result: Specifiers,
        name: Path,
        context: &mut Context,
    ) -> Parse<Item> {
        let scope = self.scopes.add();
        if let Some(owner) = self.resolve_prefix(&name, name.segments.len() - 1).and_then(Meaning::members) {
            let around: Vec<_> = self.scopes.chain(owner).filter(|&outer| outer != self.scopes.root).collect();
            around.into_iter().for_each(|outer| self.scopes.borrow(scope, outer));
        }
        self.in_scope(scope, |this| {
            this.expect(Kind::LeftParen)?;
            if this.text() == "void" && this.peek(1).kind == Kind::RightParen {
                this.advance();
            }
            let parameters = this.list(Kind::RightParen, Self::parameter)?;
            let is_const = this.eat_keyword(Keyword::Const);
            let result_dimensions = this.dimensions()?;
            let annotations = this.annotations()?;
            let mut body = None;
            match context {
                _ if !this.at(Kind::LeftBrace) => this.semicolon("function declaration")?,
                Context::Block => return Err(this.error("function definition is not allowed here", this.token.span)),
                Context::File => body = Some(this.block()?),
                Context::Struct(late) => {
                    late.push(LateBody { member: usize::MAX, position: this.position, scope });
                    this.skip_brackets();
                }
            }
            let function =
                Function { attributes, result, result_dimensions, name, parameters, is_const, annotations, body };
            Ok(Item::Function(function.into()))
        })
    }

    fn parameter(&mut self) -> Parse<Parameter> {
        let attributes = self.attributes()?;
        if self.at(Kind::Ellipsis) {
            return Err(self.error("variadic arguments are unsupported in HLSL", self.token.span));
        }
        let specifiers = self.specifiers()?;
        let name =
            if matches!(self.token.kind, Kind::Word | Kind::LeftParen) { Some(self.declared_name()?) } else { None };
        let is_unnamed = name.is_none();
        let mut declarator = self.declarator(name, Meaning::Value)?;
        if is_unnamed {
            declarator.span = specifiers.span;
        }
        Ok(Parameter { attributes, specifiers, declarator })
    }
}
