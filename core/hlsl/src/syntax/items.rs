//! The declarations of a file, a namespace, a struct or a buffer.

use dixel_ir::{Diagnostic, Span};

use super::Keyword;
use super::ast::{Attribute, Item, TemplateArgument, TemplateParameter};
use super::parser::{Parse, Parser, is_identifier};
use super::paths::Place;
use super::scopes::{Meaning, ScopeId};
use crate::Language;
use crate::preprocess::token::Kind;

/// What a declaration stands in.
pub enum Context<'a> {
    /// Or a namespace, or a constant buffer.
    File,
    Struct(&'a mut Vec<LateBody>),
    Block,
}

/// A method's body, which is read once all members are known.
pub struct LateBody {
    pub member: usize,
    pub position: usize,
    pub scope: ScopeId,
}

impl Parser<'_> {
    pub fn file(&mut self) -> Vec<Item> {
        let mut items = self.items(&mut Context::File);
        while self.at(Kind::RightBrace) {
            self.error("extraneous closing brace ('}')", self.token.span);
            self.advance();
            items.append(&mut self.items(&mut Context::File));
        }
        items
    }

    fn items(&mut self, context: &mut Context) -> Vec<Item> {
        let mut items = Vec::new();
        while !matches!(self.token.kind, Kind::RightBrace | Kind::End) {
            let start = self.position;
            match self.attributes().and_then(|attributes| self.item(attributes, context)) {
                Ok(Some(item)) => {
                    if let Context::Struct(late) = context
                        && let Some(body) = late.last_mut().filter(|body| body.position >= start)
                    {
                        body.member = items.len();
                    }
                    items.push(item);
                }
                Ok(None) => {}
                Err(_) => self.recover(start),
            }
        }
        items
    }

    pub fn braced_items(&mut self, context: &mut Context) -> Parse<Vec<Item>> {
        let opener = self.token.span;
        self.expect(Kind::LeftBrace)?;
        let items = self.nested(|this| Ok(this.items(context)))?;
        self.close_brace(opener);
        Ok(items)
    }

    pub fn close_brace(&mut self, opener: Span) {
        if !self.eat(Kind::RightBrace) {
            let error = Diagnostic::error("expected '}' at the end of the file").at(self.previous);
            self.report(error.with_label(opener, "to match this '{'"));
        }
    }

    /// `None` for what declares nothing.
    pub fn item(&mut self, attributes: Vec<Attribute>, context: &mut Context) -> Parse<Option<Item>> {
        let in_file = matches!(context, Context::File);
        let item = match self.keyword() {
            _ if self.eat(Kind::Semicolon) => return Ok(None),
            Some(Keyword::Technique | Keyword::CapitalTechnique | Keyword::Technique10 | Keyword::Technique11) => {
                return self.skip_technique().map(|()| None);
            }
            Some(Keyword::Public | Keyword::Protected | Keyword::Private) if self.peek(1).kind == Kind::Colon => {
                self.expected("a member");
                self.seek(self.position + 2);
                return Ok(None);
            }
            Some(Keyword::Namespace) if in_file => self.namespace(),
            Some(Keyword::CBuffer | Keyword::TBuffer) if in_file => self.buffer(),
            Some(Keyword::Template) => self.template(attributes, context),
            Some(Keyword::Using) => self.using(),
            _ if self.at_static_assert() => self.static_assert(),
            _ => self.declaration(attributes, context),
        };
        item.map(Some)
    }

    fn skip_technique(&mut self) -> Parse<()> {
        self.warn("effect technique ignored - effect syntax is deprecated", self.token.span);
        self.advance();
        self.optional_identifier();
        if self.at(Kind::Less) {
            self.skip_effect_annotation()?;
        }
        if !self.at(Kind::LeftBrace) {
            return Err(self.expected("'{'"));
        }
        self.skip_brackets();
        Ok(())
    }

    fn namespace(&mut self) -> Parse<Item> {
        self.advance();
        let name = self.optional_identifier();
        if self.at(Kind::ColonColon) {
            return Err(self.error("nested namespaces must be defined one inside the other", self.token.span));
        }
        let scope = match name.map(|name| (name.name, self.scopes.declared(name.name))) {
            None => self.scopes.current,
            Some((_, Some(Meaning::Namespace(scope)))) => scope,
            Some((name, _)) => {
                let scope = self.scopes.add();
                self.scopes.declare(name, Meaning::Namespace(scope));
                scope
            }
        };
        Ok(Item::Namespace(name, self.in_scope(scope, |this| this.braced_items(&mut Context::File))?))
    }

    fn buffer(&mut self) -> Parse<Item> {
        let is_texture = self.keyword() == Some(Keyword::TBuffer);
        self.advance();
        let (name, annotations) = (self.identifier()?, self.annotations()?.into());
        Ok(Item::Buffer { is_texture, name, annotations, members: self.braced_items(&mut Context::File)? })
    }

    fn template(&mut self, mut attributes: Vec<Attribute>, context: &mut Context) -> Parse<Item> {
        let start = self.advance().span;
        self.require(Language::Hlsl2021, "a template needs", start);
        if !self.at(Kind::Less) {
            // An explicit instantiation changes nothing, as each use makes its instance.
            self.declaration(attributes, &mut Context::Block)?;
            return Ok(Item::Namespace(None, Vec::new()));
        }
        let head = self.scopes.add_template_head();
        self.in_scope(head, |this| {
            let parameters = this.angled(Self::template_parameter)?;
            attributes.append(&mut this.attributes()?);
            let item = this.nested(|this| match this.keyword() {
                Some(Keyword::Template) => this.template(attributes, context),
                Some(Keyword::Using) => this.using(),
                _ => this.declaration(attributes, context),
            })?;
            Ok(Item::Template(parameters, item.into()))
        })
    }

    fn template_parameter(&mut self) -> Parse<TemplateParameter> {
        let start = self.token.span;
        if self.keyword() == Some(Keyword::Template) {
            return Err(self.error("a template's parameter cannot be a template", start));
        }
        let names_member = is_identifier(self.peek(1)) && matches!(self.peek(2).kind, Kind::ColonColon | Kind::Less);
        let is_type = !names_member && (self.eat_keyword(Keyword::Typename) || self.eat_keyword(Keyword::Class));
        let value_type = if is_type { None } else { Some(self.specifiers()?) };
        if self.at(Kind::Ellipsis) {
            return Err(self.error("variadic templates are not supported in HLSL", self.token.span));
        }
        let name = self.optional_identifier();
        let default = match (self.eat(Kind::Equal), is_type) {
            (false, _) => None,
            (true, true) => Some(TemplateArgument::Type(self.type_name()?)),
            (true, false) => Some(TemplateArgument::Value(self.assignment()?)),
        };
        if let Some(name) = name {
            self.scopes
                .declare_template_parameter(name.name, if is_type { Meaning::Type(None) } else { Meaning::Value });
        }
        Ok(TemplateParameter { name, value_type, default, span: self.since(start) })
    }

    fn using(&mut self) -> Parse<Item> {
        self.advance();
        let item = if self.eat_keyword(Keyword::Namespace) {
            let path = self.path(Place::Type)?;
            if let Some(used) = self.resolve(&path).and_then(Meaning::members) {
                self.scopes.borrow(self.scopes.current, used);
            }
            Item::UsingNamespace(path)
        } else if self.peek(1).kind == Kind::Equal {
            let name = self.identifier()?;
            self.advance();
            let ty = self.type_name()?;
            let meaning = if self.scopes.in_template_head() { Meaning::TypeTemplate } else { Meaning::Type };
            self.scopes.declare(name.name, meaning(self.members_of(&ty.specifiers)));
            Item::Alias(name, ty.into())
        } else {
            let assumed = self.eat_keyword(Keyword::Typename).then_some(Meaning::Type(None));
            let path = self.path(Place::Type)?;
            if let (Some(meaning), Some(last)) = (self.resolve(&path).or(assumed), path.segments.last()) {
                self.scopes.declare(last.ident.name, meaning);
            }
            Item::Using(path)
        };
        self.semicolon("'using'")?;
        Ok(item)
    }

    /// `static_assert` is no keyword, so a shader may declare a function of that name.
    pub fn at_static_assert(&self) -> bool {
        self.keyword() == Some(Keyword::StaticAssert)
            || (self.text() == "static_assert" && self.scopes.find(self.token.name, false).is_none())
    }

    fn static_assert(&mut self) -> Parse<Item> {
        self.advance();
        self.expect(Kind::LeftParen)?;
        let item = self.bracketed(Kind::RightParen, |this| {
            let condition = this.assignment()?;
            Ok(Item::StaticAssert(condition.into(), this.eat(Kind::Comma).then(|| this.strings())))
        })?;
        self.semicolon("static assertion")?;
        Ok(item)
    }
}
