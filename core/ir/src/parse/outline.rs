//! Finds where each top-level entity begins.

use super::lexer::Kind;
use super::{Parse, Parser};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entity {
    Setting,
    Type,
    Comdat,
    Group,
    Global,
    Function,
    Metadata,
    UseListOrder,
}

impl Parser<'_> {
    pub(super) fn outline(&mut self) -> Parse<Vec<(Entity, u32)>> {
        let mut outline = Vec::new();
        self.expect_entity_end()?;
        while self.token.kind != Kind::End {
            if let Some(entity) = self.entity() {
                outline.push((entity, self.token.start));
            }
            if self.advance().is_word("define") {
                self.skip_definition()?;
            }
        }
        Ok(outline)
    }

    /// Checks that nothing stands before the next entity.
    pub(super) fn expect_entity_end(&self) -> Parse<()> {
        if self.token.kind == Kind::End || self.entity().is_some() {
            return Ok(());
        }
        self.expected("a top-level entity, such as 'define', 'declare' or a global")
    }

    /// The entity that begins at the current token.
    pub(super) fn entity(&self) -> Option<Entity> {
        let mut ahead = self.lexer;
        let mut is_defined = || ahead.next().kind == Kind::Mark(b'=');
        match self.token.kind {
            Kind::Word => match self.token.text {
                "define" | "declare" => Some(Entity::Function),
                "source_filename" => Some(Entity::Setting),
                "target" if self.peek().kind != Kind::Mark(b'(') => Some(Entity::Setting),
                "attributes" => Some(Entity::Group),
                "uselistorder" | "uselistorder_bb" => Some(Entity::UseListOrder),
                _ => None,
            },
            Kind::Local => (is_defined() && ahead.next().is_word("type")).then_some(Entity::Type),
            Kind::Global => is_defined().then_some(Entity::Global),
            Kind::Comdat => is_defined().then_some(Entity::Comdat),
            Kind::MetaName | Kind::MetaNumber => is_defined().then_some(Entity::Metadata),
            _ => None,
        }
    }

    /// Skips a header and its body. A header without a body is left for the parser to refuse.
    fn skip_definition(&mut self) -> Parse<()> {
        let (mut is_named, mut brackets) = (false, 0);
        while self.token.kind != Kind::End && self.entity().is_none() {
            match self.token.kind {
                Kind::Global => is_named = true,
                Kind::Mark(b'(') => brackets += 1,
                Kind::Mark(b')') => brackets -= 1,
                Kind::Mark(b'!') => _ = self.advance(),
                Kind::Mark(b'{') if is_named && brackets <= 0 => {
                    self.lexer.skip_body();
                    self.advance();
                    return self.expect_entity_end();
                }
                _ => {}
            }
            self.advance();
        }
        Ok(())
    }
}
