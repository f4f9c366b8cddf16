//! Modifiers and types, as they stand before a name.

use super::Keyword;
use super::ast::{BaseType, Expr, Specifiers, TypeName};
use super::parser::{Parse, Parser, is_identifier};
use super::paths::Place;
use super::scopes::ScopeId;
use crate::modifiers::Modifiers;
use crate::preprocess::token::Kind;
use crate::type_names::{BuiltinType, builtin_type};

impl Parser<'_> {
    pub fn specifiers(&mut self) -> Parse<Specifiers> {
        let start = self.token.span;
        let before = self.modifiers(Modifiers::empty());
        let base = self.base_type()?;
        let packing = self.packing();
        let modifiers =
            before | self.modifiers(Modifiers::INPUT_PRIMITIVE | Modifiers::INTERPOLATION | Modifiers::SHARED);
        match self.token.kind {
            Kind::Star => self.error("pointers are unsupported in HLSL", self.token.span),
            Kind::Amp | Kind::AmpAmp => self.error("references are unsupported in HLSL", self.token.span),
            _ => return Ok(Specifiers { modifiers, base, packing, span: self.since(start) }),
        };
        self.advance();
        Ok(Specifiers { modifiers, base: BaseType::Error, packing, span: self.since(start) })
    }

    /// One of the `doubtful` counts only before another word, so that `float3 point;` is a name that is a keyword.
    pub fn modifiers(&mut self, doubtful: Modifiers) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        while let Some(keyword) = self.keyword()
            && let Some(modifier) = keyword.modifier()
            && (!(keyword.is_contextual() || doubtful.intersects(modifier))
                || matches!(self.peek(1).kind, Kind::Word | Kind::ColonColon))
        {
            if keyword == Keyword::ReorderCoherent {
                self.error("'reordercoherent' belongs to shader model 6.9, which is not supported", self.token.span);
            }
            modifiers |= modifier;
            self.advance();
        }
        modifiers
    }

    fn base_type(&mut self) -> Parse<BaseType> {
        match self.keyword() {
            Some(Keyword::Struct | Keyword::Class | Keyword::Interface) => self.nested(Self::struct_type),
            Some(Keyword::Enum) => self.nested(Self::enum_type),
            _ if self.eat_keyword(Keyword::Auto) => Ok(BaseType::Auto),
            Some(Keyword::DeclType | Keyword::OldDeclType) => {
                self.advance();
                if !self.eat(Kind::LeftParen) {
                    return Err(self.expected("'('"));
                }
                Ok(BaseType::Of(Box::new(self.bracketed(Kind::RightParen, Self::expression)?)))
            }
            _ if self.eat_keyword(Keyword::Unsigned) => {
                let builtin = builtin_type(self.text());
                let is_type =
                    matches!(builtin, Some(BuiltinType::Numeric(..) | BuiltinType::Vector | BuiltinType::Matrix));
                Ok(BaseType::Unsigned(if is_type { Some(self.path(Place::Type)?) } else { None }))
            }
            _ if self.eat_keyword(Keyword::Typename) || is_identifier(self.token) || self.at(Kind::ColonColon) => {
                self.path(Place::Type).map(BaseType::Named)
            }
            _ => Err(self.expected("a type")),
        }
    }

    pub fn type_name(&mut self) -> Parse<TypeName> {
        let specifiers = self.specifiers()?;
        let dimensions = self.dimensions()?;
        Ok(TypeName { span: self.since(specifiers.span), specifiers, dimensions })
    }

    pub fn dimensions(&mut self) -> Parse<Vec<Option<Expr>>> {
        let mut dimensions = Vec::new();
        while self.eat(Kind::LeftBracket) {
            if dimensions.len() == dixel_ir::limits::NESTING as usize {
                let message = format!("an array has at most {} dimensions", dixel_ir::limits::NESTING);
                return Err(self.error(message, self.previous));
            }
            dimensions.push(self.bracketed(Kind::RightBracket, |this| {
                if this.at(Kind::RightBracket) { Ok(None) } else { this.expression().map(Some) }
            })?);
        }
        Ok(dimensions)
    }

    /// The scope that `::` after another name for this type would look in.
    pub fn members_of(&self, specifiers: &Specifiers) -> Option<ScopeId> {
        match &specifiers.base {
            BaseType::Named(path) => self.resolve(path)?.members(),
            BaseType::Struct(definition) => self.resolve(definition.name.as_ref()?)?.members(),
            _ => None,
        }
    }
}
