//! Moving through tokens, and the errors for tokens that do not fit.

use std::borrow::Cow;

use super::lexer::{Kind, Lexer, Token, unescape_name};
use super::{Parse, Parser};
use crate::{Align, Diagnostic, Span, limits};

/// What follows the sigil in `%x`, `@"a b"` or `%12`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Name<'s> {
    Text(Cow<'s, str>),
    Number(u32),
}

impl<'s> Name<'s> {
    #[inline]
    pub fn of(token: Token<'s>) -> Self {
        let text = if token.kind == Kind::Label { &token.text[..token.text.len() - 1] } else { &token.text[1..] };
        match text.as_bytes().first() {
            Some(b'"') => Self::Text(unescape_name(text)),
            Some(b'0'..=b'9') => text.parse().map_or(Self::Text(text.into()), Self::Number),
            _ => Self::Text(text.into()),
        }
    }

    /// Empty for a number.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Number(_) => "",
        }
    }
}

/// Source text in quotes, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(120).map_or(text.len(), |(end, _)| end);
    format!("'{}{}'", &text[..end], if end < text.len() { "..." } else { "" })
}

impl<'s> Parser<'s> {
    #[inline]
    pub(super) fn advance(&mut self) -> Token<'s> {
        self.last_end = self.token.end();
        std::mem::replace(&mut self.token, self.lexer.next())
    }

    /// Goes to the token that starts at `position`.
    pub(super) fn seek(&mut self, position: u32) {
        self.lexer = Lexer::new(self.source, position as usize);
        self.token = self.lexer.next();
        self.last_end = position;
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token<'s> {
        self.lexer.clone().next()
    }

    #[inline]
    pub(super) fn at(&self, mark: u8) -> bool {
        self.token.kind == Kind::Mark(mark)
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let found = self.at(mark);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let found = self.token.is_word(word);
        if found {
            self.advance();
        }
        found
    }

    /// Takes the current token if it is a word that `meaning` knows.
    #[inline]
    pub(super) fn eat_keyword<T>(&mut self, meaning: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let found = if self.token.kind == Kind::Word { meaning(self.token.text)? } else { return None };
        self.advance();
        Some(found)
    }

    pub(super) fn keyword<T>(&mut self, what: &str, meaning: fn(&str) -> Option<T>) -> Parse<T> {
        self.eat_keyword(meaning).map_or_else(|| self.expected(what), Ok)
    }

    #[inline]
    pub(super) fn expect(&mut self, mark: u8) -> Parse<()> {
        if self.eat(mark) { Ok(()) } else { self.expected(&format!("'{}'", char::from(mark))) }
    }

    pub(super) fn expect_word(&mut self, word: &str) -> Parse<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected(&quoted(word)) }
    }

    pub(super) fn take(&mut self, kind: Kind, what: &str) -> Parse<Token<'s>> {
        if self.token.kind == kind { Ok(self.advance()) } else { self.expected(what) }
    }

    /// Takes a comma, unless it introduces an attachment.
    #[inline]
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        self.at(b',') && self.peek().kind != Kind::MetaName && self.eat(b',')
    }

    /// Reads items separated by commas, up to and including `close`.
    pub(super) fn list(&mut self, close: u8, item: &mut dyn FnMut(&mut Self) -> Parse<()>) -> Parse<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(b',') {
                return self.expected(&format!("',' or '{}'", char::from(close)));
            }
        }
    }

    pub(super) fn bracketed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.expect(b'(')?;
        let inside = read(self)?;
        self.expect(b')')?;
        Ok(inside)
    }

    /// Reads something that may contain its own kind, within the nesting limit.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.depth += 1;
        self.check_nesting(self.depth, self.token.span())?;
        let inside = read(self);
        self.depth -= 1;
        inside
    }

    pub(super) fn check_nesting(&self, depth: u32, span: Span) -> Parse<()> {
        if depth > limits::NESTING {
            return self.fail_at(span, format!("this nests deeper than the nesting limit of {}", limits::NESTING));
        }
        Ok(())
    }

    pub(super) fn u64(&mut self) -> Parse<u64> {
        let Ok(number) = self.token.text.parse() else { return self.expected("an unsigned 64-bit integer") };
        self.advance();
        Ok(number)
    }

    pub(super) fn u32(&mut self) -> Parse<u32> {
        let Ok(number) = self.token.text.parse() else { return self.expected("an unsigned 32-bit integer") };
        self.advance();
        Ok(number)
    }

    /// The number in `#12` or `!12`.
    pub(super) fn sigil_number(&mut self) -> Parse<u32> {
        let Some(Ok(number)) = self.token.text.get(1..).map(str::parse) else {
            return self.expected("a 32-bit number");
        };
        self.advance();
        Ok(number)
    }

    pub(super) fn string(&mut self) -> Parse<Cow<'s, str>> {
        Ok(unescape_name(self.take(Kind::String, "a string")?.text))
    }

    /// The number after `align`.
    pub(super) fn alignment(&mut self) -> Parse<Align> {
        let span = self.token.span();
        let bytes = self.u64()?;
        if Align::of(bytes).bytes() != bytes {
            return self.fail_at(span, format!("alignment {bytes} is not a power of two up to 2^32"));
        }
        Ok(Align::of(bytes))
    }

    /// `addrspace(N)`, or 0.
    pub(super) fn address_space(&mut self) -> Parse<u32> {
        if self.eat_word("addrspace") { self.bracketed(Self::u32) } else { Ok(0) }
    }

    /// From `start` to the end of the last token that was taken.
    pub(super) fn span_from(&self, start: u32) -> Span {
        Span { start, end: self.last_end.max(start) }
    }

    pub(super) fn starts_line(&self) -> bool {
        self.source.get(self.last_end as usize..self.token.start as usize).is_some_and(|gap| gap.contains(['\n', '\r']))
    }

    #[cold]
    pub(super) fn expected<T>(&self, what: &str) -> Parse<T> {
        Err(self.mismatch(what))
    }

    fn mismatch(&self, what: &str) -> Box<Diagnostic> {
        let (found, span) = match self.token.kind {
            Kind::End => ("the end of the input".to_owned(), self.last_character()),
            Kind::Stray if self.token.text.contains('"') => {
                ("a quote that is not closed".to_owned(), self.token.span())
            }
            _ => (quoted(self.token.text), self.token.span()),
        };
        Box::new(Diagnostic::error(format!("expected {what}, found {found}")).at(span))
    }

    fn last_character(&self) -> Span {
        let text = self.source.trim_end();
        Span::new(text.char_indices().next_back().map_or(0, |(start, _)| start), text.len())
    }

    #[cold]
    pub(super) fn fail_at<T>(&self, span: Span, message: impl Into<String>) -> Parse<T> {
        Err(Box::new(Diagnostic::error(message).at(span)))
    }

    /// An error that ends in the token's text.
    #[cold]
    pub(super) fn refuse<T>(&self, message: &str, token: Token) -> Parse<T> {
        self.fail_at(token.span(), format!("{message} {}", quoted(token.text)))
    }

    /// Warns about a word, the first time that it is met.
    pub(super) fn warn(&mut self, what: &str, token: Token<'s>, outcome: &str) {
        const MOST_WARNINGS: usize = 100;
        if self.warnings.len() < MOST_WARNINGS && self.warned.insert(token.text) {
            let message = format!("{what} {} {outcome}", quoted(token.text));
            self.warnings.push(Diagnostic::warning(message).at(token.span()));
        }
    }
}
