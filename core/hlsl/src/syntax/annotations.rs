//! What stands in square brackets before a declaration, and after colons behind its name.

use super::Keyword;
use super::ast::{Annotations, Attribute, Expr, ExprKind, Ident};
use super::parser::{Parse, Parser, is_identifier};
use crate::Language;
use crate::preprocess::token::Kind;
use crate::tree::{BinaryOp, PackOffset, Register, Semantic};

/// `ps`, or `ps_5_0`.
fn is_profile(word: &str) -> bool {
    matches!(word.as_bytes(), [b'p' | b'v' | b'g' | b'h' | b'd' | b'c', b's'] | [_, b's', b'_', ..])
}

/// The value of the offset in `register(t0[2])`.
fn register_offset(offset: &Expr) -> Option<u32> {
    match &offset.kind {
        ExprKind::Integer { value, .. } => u32::try_from(*value).ok(),
        ExprKind::Float(value, _) => Some(*value as u32),
        ExprKind::Binary(op, _, left, right) => {
            let (left, right) = (register_offset(left)?, register_offset(right)?);
            match op {
                BinaryOp::Add => left.checked_add(right),
                BinaryOp::Subtract => left.checked_sub(right),
                BinaryOp::Multiply => left.checked_mul(right),
                _ => None,
            }
        }
        _ => None,
    }
}

impl Parser<'_> {
    pub fn attributes(&mut self) -> Parse<Vec<Attribute>> {
        let mut attributes = Vec::new();
        while self.eat(Kind::LeftBracket) {
            let is_doubled = self.eat(Kind::LeftBracket);
            attributes.extend(self.list(Kind::RightBracket, Self::attribute)?.into_iter().flatten());
            if is_doubled {
                self.expect(Kind::RightBracket)?;
            }
        }
        Ok(attributes)
    }

    /// Any word, keywords too.
    fn word(&mut self, what: &str) -> Parse<Ident> {
        if !self.at(Kind::Word) {
            return Err(self.expected(what));
        }
        let token = self.advance();
        Ok(Ident { name: token.name, span: token.span })
    }

    fn attribute(&mut self) -> Parse<Option<Attribute>> {
        let name = self.word("the name of an attribute")?;
        if self.eat(Kind::ColonColon) {
            let inner = self.word("the name of an attribute")?;
            let message = format!("'{}::{}' attribute ignored", &self.names[name.name], &self.names[inner.name]);
            self.warn(message, self.since(name.span));
            if self.at(Kind::LeftParen) {
                self.skip_brackets();
            }
            return Ok(None);
        }
        let arguments =
            if self.eat(Kind::LeftParen) { self.list(Kind::RightParen, Self::assignment)? } else { Vec::new() };
        Ok(Some(Attribute { name, arguments, span: self.since(name.span) }))
    }

    pub fn annotations(&mut self) -> Parse<Annotations> {
        let mut annotations = Annotations::default();
        while self.eat(Kind::Colon) {
            let span = self.token.span;
            match self.keyword() {
                Some(Keyword::Register) => annotations.registers.push(self.register()?),
                Some(Keyword::PackOffset) => annotations.pack_offset = Some(self.pack_offset()?),
                _ if matches!(self.text(), "read" | "write") && self.peek(1).kind == Kind::LeftParen => {
                    let access = self.identifier()?;
                    self.advance();
                    annotations.payload_access.push((access, self.list(Kind::RightParen, Self::identifier)?));
                }
                _ if is_identifier(self.token) => {
                    annotations.semantic = Some(Semantic { text: self.text().to_owned(), span });
                    self.advance();
                    if self.at(Kind::LeftParen) {
                        self.error("expected a semantic, 'register' or 'packoffset'", span);
                        self.skip_brackets();
                    }
                }
                _ => {
                    annotations.bit_width = Some(self.assignment()?);
                    self.require(Language::Hlsl2021, "a bit-field needs", span);
                }
            }
        }
        if self.at(Kind::Less) {
            self.skip_effect_annotation()?;
        }
        Ok(annotations)
    }

    /// `< string name = "value"; >`
    pub fn skip_effect_annotation(&mut self) -> Parse<()> {
        self.warn("effect annotation ignored - effect syntax is deprecated", self.token.span);
        self.advance();
        while !self.eat(Kind::Greater) {
            while !self.eat(Kind::Semicolon) {
                if self.advance().kind == Kind::End {
                    return Err(self.expected("'>'"));
                }
            }
        }
        Ok(())
    }

    /// The number that follows `prefix` in the next word. A wrong one is reported, and read as 0.
    fn numbered(&mut self, prefix: usize, what: &str) -> Parse<u32> {
        let word = self.word(&format!("a {what}"))?;
        let number = self.names[word.name].get(prefix..).and_then(|digits| digits.parse().ok());
        Ok(number.unwrap_or_else(|| {
            self.error(format!("{what} should be an integer that fits in 32 bits"), word.span);
            0
        }))
    }

    fn register(&mut self) -> Parse<Register> {
        let start = self.advance().span;
        self.expect(Kind::LeftParen)?;
        let mut register = Register { profile: None, slot: None, space: None, span: start };
        if is_profile(self.text()) {
            register.profile = Some(self.text().to_owned());
            self.advance();
            self.expect(Kind::Comma)?;
        }
        if !self.text().starts_with("space") {
            register.slot = Some(self.register_slot()?);
        }
        if register.slot.is_none() || self.eat(Kind::Comma) {
            if !self.text().starts_with("space") {
                return Err(self.expected("a register space, such as 'space1'"));
            }
            register.space = Some(self.numbered("space".len(), "space number")?);
        }
        self.expect(Kind::RightParen)?;
        Ok(Register { span: self.since(start), ..register })
    }

    fn register_slot(&mut self) -> Parse<(char, u32)> {
        let letter = self.text().chars().next().map(|letter| letter.to_ascii_lowercase());
        let Some(letter) = letter.filter(|&letter| "bcistu".contains(letter)) else {
            return Err(self.expected("a register that starts with 'b', 'c', 'i', 's', 't' or 'u'"));
        };
        let number = if self.text().len() == 1 {
            self.word("a register").map(|_| 0)?
        } else {
            self.numbered(1, "register number")?
        };
        if !self.eat(Kind::LeftBracket) {
            return Ok((letter, number));
        }
        let offset = self.bracketed(Kind::RightBracket, Self::expression)?;
        let number = register_offset(&offset).and_then(|offset| number.checked_add(offset));
        Ok((
            letter,
            number.ok_or_else(|| self.error("register subcomponent must be an integral constant", offset.span))?,
        ))
    }

    fn pack_offset(&mut self) -> Parse<PackOffset> {
        let start = self.advance().span;
        self.expect(Kind::LeftParen)?;
        if !self.text().starts_with(['c', 'C']) {
            return Err(self.expected("a row, such as 'c0'"));
        }
        let row = if self.text().len() == 1 { self.word("a row").map(|_| 0)? } else { self.numbered(1, "row number")? };
        let mut component = 0;
        if self.eat(Kind::Dot) {
            let found = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|&letter| letter == self.text());
            component = found.ok_or_else(|| self.expected("a component: 'x', 'y', 'z' or 'w'"))? as u32 % 4;
            self.advance();
        }
        self.expect(Kind::RightParen)?;
        Ok(PackOffset { row, component, span: self.since(start) })
    }
}
