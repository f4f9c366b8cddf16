//! Text to tokens. A backslash at the end of a line joins it to the next, even inside a token.

use std::borrow::Cow;
use std::sync::Arc;

use dixel_ir::Span;

use super::token::{Kind, NO_TEXT, Token};
use crate::names::Names;

pub struct Lexer {
    text: Arc<str>,
    /// The address of the text's first byte.
    base: u32,
    at: usize,
    starts_line: bool,
    follows_space: bool,
    /// The start of a comment that runs to the end of the text.
    pub open_comment: Option<Span>,
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

impl Lexer {
    pub fn new(text: Arc<str>, base: u32) -> Self {
        Self { text, base, at: 0, starts_line: true, follows_space: false, open_comment: None }
    }

    /// The empty span at the cursor.
    pub fn here(&self) -> Span {
        self.span_from(self.at)
    }

    fn span_from(&self, start: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + self.at as u32 }
    }

    /// The end of the line splice that starts at `at`, if one does. Blanks may follow its backslash.
    fn splice_end(&self, at: usize) -> Option<usize> {
        let rest = self.text.as_bytes().get(at..)?.strip_prefix(b"\\")?;
        let blanks = rest.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count();
        match rest[blanks..] {
            [b'\r', b'\n', ..] => Some(at + blanks + 3),
            [b'\r' | b'\n', ..] => Some(at + blanks + 2),
            _ => None,
        }
    }

    /// The byte at `at` or past the splices there, and the position after it.
    #[inline]
    fn byte_at(&self, mut at: usize) -> Option<(u8, usize)> {
        loop {
            let byte = *self.text.as_bytes().get(at)?;
            if byte != b'\\' {
                return Some((byte, at + 1));
            }
            match self.splice_end(at) {
                Some(end) => at = end,
                None => return Some((byte, at + 1)),
            }
        }
    }

    #[inline]
    fn eat(&mut self, wanted: impl Fn(u8) -> bool) -> bool {
        self.byte_at(self.at).filter(|&(byte, _)| wanted(byte)).inspect(|&(_, next)| self.at = next).is_some()
    }

    /// Takes a character outside ASCII.
    fn eat_wide(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        let character = self.text.get(self.at..).and_then(|rest| rest.chars().next());
        let character = character.filter(|&character| !character.is_ascii() && wanted(character));
        character.inspect(|character| self.at += character.len_utf8()).is_some()
    }

    /// Skips blanks and comments, and gives the byte that follows, which may end the line.
    fn skip_blanks(&mut self) -> Option<u8> {
        loop {
            let (byte, next) = self.byte_at(self.at)?;
            self.at = next - 1;
            match byte {
                // Old editors end a file with Ctrl-Z, and some tools with a zero byte.
                b' ' | b'\t' | 0x0b | 0x0c | 0x1a | 0 => self.at = next,
                b'/' => match self.byte_at(next) {
                    Some((b'/', _)) => self.go_to_line_end(),
                    Some((b'*', inside)) => self.skip_block_comment(inside),
                    _ => return Some(byte),
                },
                0x80.. if self.eat_wide(|character| character.is_whitespace() || character == '\u{feff}') => {}
                _ => return Some(byte),
            }
            self.follows_space = true;
        }
    }

    fn go_to_line_end(&mut self) {
        let bytes = self.text.as_bytes();
        while let Some(distance) = memchr::memchr3(b'\n', b'\r', b'\\', &bytes[self.at..]) {
            self.at += distance;
            if bytes[self.at] != b'\\' {
                return;
            }
            self.at = self.splice_end(self.at).unwrap_or(self.at + 1);
        }
        self.at = bytes.len();
    }

    fn skip_block_comment(&mut self, inside: usize) {
        let start = std::mem::replace(&mut self.at, inside);
        let opener = self.span_from(start);
        while let Some(star) = memchr::memchr(b'*', &self.text.as_bytes()[self.at..]) {
            self.at += star + 1;
            if self.eat(|byte| byte == b'/') {
                return;
            }
        }
        (self.at, self.open_comment) = (self.text.len(), Some(opener));
    }

    /// The first byte of the next token, on whatever line.
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match self.skip_blanks()? {
                b'\n' | b'\r' => (self.at, self.starts_line, self.follows_space) = (self.at + 1, true, true),
                byte => return Some(byte),
            }
        }
    }

    pub fn next(&mut self, names: &mut Names) -> Token {
        self.peek();
        self.next_in_line(names)
    }

    /// Gives [`Kind::End`] at the end of the line, and stays there.
    pub fn next_in_line(&mut self, names: &mut Names) -> Token {
        let Some(first) = self.skip_blanks().filter(|&byte| byte != b'\n' && byte != b'\r') else {
            return Token::end(self.here());
        };
        let start = self.at;
        let kind = self.scan(first);
        let name = if kind.spelling().is_some() { NO_TEXT } else { names.intern(&self.text_from(start)) };
        let (starts_line, follows_space) = (self.starts_line, self.follows_space);
        (self.starts_line, self.follows_space) = (false, false);
        Token { starts_line, follows_space, ..Token::new(kind, name, self.span_from(start)) }
    }

    fn text_from(&self, start: usize) -> Cow<'_, str> {
        let text = &self.text[start..self.at];
        if !text.bytes().any(|byte| byte == b'\\') {
            return Cow::Borrowed(text);
        }
        let bytes = std::iter::successors(self.byte_at(start), |&(_, next)| self.byte_at(next));
        let bytes: Vec<u8> = bytes.take_while(|&(_, next)| next <= self.at).map(|(byte, _)| byte).collect();
        Cow::Owned(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn scan(&mut self, first: u8) -> Kind {
        let digit_follows = || self.byte_at(self.at + 1).is_some_and(|(byte, _)| byte.is_ascii_digit());
        match first {
            b'0'..=b'9' => self.number(),
            b'.' if digit_follows() => self.number(),
            b'"' => self.quoted(first, Kind::String),
            b'\'' => self.quoted(first, Kind::Character),
            _ if self.eat(is_word_byte) || self.eat_wide(char::is_alphabetic) => {
                self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
                while self.eat(is_word_byte) || self.eat_wide(char::is_alphanumeric) {}
                Kind::Word
            }
            _ if self.eat_wide(|_| true) => Kind::Stray,
            _ => self.punctuator(first),
        }
    }

    /// Unlike C's, a number ends before a swizzle (`1.xx`, `1.0.rr`), and may hold `#INF`.
    fn number(&mut self) -> Kind {
        let (mut has_dot, mut previous) = (false, 0);
        while let Some((byte, next)) = self.byte_at(self.at) {
            let belongs = match byte {
                b'.' => !has_dot && !matches!(self.byte_at(next), Some((b'x' | b'r', _))),
                b'#' => has_dot && matches!(self.byte_at(next), Some((b'I', _))),
                b'+' | b'-' => matches!(previous, b'e' | b'E' | b'p' | b'P'),
                _ => is_word_byte(byte),
            };
            if !belongs {
                break;
            }
            (self.at, has_dot, previous) = (next, has_dot || byte == b'.', byte);
        }
        Kind::Number
    }

    /// A quote that is never closed takes the rest of its line.
    fn quoted(&mut self, quote: u8, kind: Kind) -> Kind {
        self.at += 1;
        let in_line = |byte| byte != b'\n' && byte != b'\r';
        while !self.eat(|byte| byte == quote) {
            self.eat(|byte| byte == b'\\');
            if !self.eat(in_line) {
                return Kind::Stray;
            }
        }
        kind
    }

    fn punctuator(&mut self, first: u8) -> Kind {
        self.at += 1;
        let mut kind = Kind::of_punctuator(&[first]).unwrap_or(Kind::Stray);
        let continues = |&(byte, _): &(u8, usize)| b"=+-<>&|:#.".contains(&byte);
        if let Some((second, after_second)) = self.byte_at(self.at).filter(continues) {
            let three = self.byte_at(after_second);
            let three = three.and_then(|(third, end)| Some((Kind::of_punctuator(&[first, second, third])?, end)));
            if let Some(longer) = three.or_else(|| Some((Kind::of_punctuator(&[first, second])?, after_second))) {
                (kind, self.at) = longer;
            }
        }
        kind
    }

    /// `"name"` or `<name>` as one string, in which a backslash escapes nothing and `//` starts no comment.
    pub fn header_name(&mut self, names: &mut Names) -> Option<Token> {
        let closer = match self.skip_blanks()? {
            b'"' => '"',
            b'<' => '>',
            _ => return None,
        };
        let start = self.at;
        let end = start + 1 + self.text[start + 1..].find([closer, '\n', '\r'])?;
        self.text[end..].starts_with(closer).then(|| {
            self.at = end + 1;
            Token::new(Kind::String, names.intern(&self.text[start..self.at]), self.span_from(start))
        })
    }

    /// Goes to the end of the line, or of the line on which a comment that starts here ends.
    pub fn skip_line(&mut self) {
        while let Some(first) = self.skip_blanks().filter(|&byte| byte != b'\n' && byte != b'\r') {
            self.scan(first);
        }
        self.starts_line = false;
    }

    /// The rest of the line as it is written.
    pub fn rest_of_line(&mut self) -> String {
        self.skip_blanks();
        let start = self.at;
        self.go_to_line_end();
        self.text_from(start).trim_end().to_owned()
    }
}
