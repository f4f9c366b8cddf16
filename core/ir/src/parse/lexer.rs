//! Splits IR into tokens, which borrow their text from the source.

use std::borrow::Cow;

use crate::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    End,
    /// A keyword, a type such as `i32`, or an enumerator such as `DW_TAG_member`.
    Word,
    /// `name:`, `"name":` or `12:`
    Label,
    /// `%name`, `%"name"` or `%12`
    Local,
    /// `@name`, `@"name"` or `@12`
    Global,
    /// `$name`
    Comdat,
    /// `!name`
    MetaName,
    /// `!12`
    MetaNumber,
    /// `#12`
    Group,
    /// `#dbg_value`
    Record,
    /// Anything that begins like a number, including `+inf`.
    Number,
    String,
    /// One of `=,*()[]{}<>!|^:`
    Mark(u8),
    /// A character that IR does not use, or a quote that is never closed.
    Stray,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub start: u32,
    pub text: &'s str,
}

impl Token<'_> {
    pub fn end(&self) -> u32 {
        self.start + self.text.len() as u32
    }

    pub fn span(&self) -> Span {
        Span { start: self.start, end: self.end() }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.kind == Kind::Word && self.text == word
    }
}

const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [byte, rest @ ..] = bytes {
        set[*byte as usize] = true;
        bytes = rest;
    }
    set
}

static IN_NAME: [bool; 256] = byte_set(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-$._");

/// Characters that editors and web pages put in text without showing them.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{a0}', '\u{200b}'];

/// How the lines around pasted IR begin: the banners of LLVM's dumps, and Markdown's fences.
const WRAPPERS: [&str; 4] = ["*** ", "# *** ", "```", "~~~"];

#[derive(Clone, Copy)]
pub(super) struct Lexer<'s> {
    source: &'s str,
    position: usize,
}

impl<'s> Lexer<'s> {
    pub fn new(source: &'s str, position: usize) -> Self {
        Self { source, position }
    }

    pub fn next(&mut self) -> Token<'s> {
        loop {
            let start = self.position;
            let Some(&byte) = self.source.as_bytes().get(start) else {
                return Token { kind: Kind::End, start: start as u32, text: "" };
            };
            self.position += 1;
            let kind = match byte {
                b' ' | b'\n' | b'\t' | b'\r' | 0x0c => continue,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' => self.word(),
                b'%' => self.name(Kind::Local),
                b'=' | b',' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'|' | b'^' | b':' => {
                    Kind::Mark(byte)
                }
                b'0'..=b'9' | b'-' | b'+' => self.number(),
                b'@' => self.name(Kind::Global),
                b'!' => self.metadata(),
                b'"' => self.string(),
                _ if self.skip_trivia(start) => continue,
                b'*' => Kind::Mark(byte),
                b'$' => self.comdat(),
                b'#' => self.hash(),
                _ => self.stray(start),
            };
            return Token { kind, start: start as u32, text: &self.source[start..self.position] };
        }
    }

    fn peek(&self) -> u8 {
        self.source.as_bytes().get(self.position).copied().unwrap_or(0)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let bytes = self.source.as_bytes();
        let mut position = self.position;
        while position < bytes.len() && wanted(bytes[position]) {
            position += 1;
        }
        self.position = position;
    }

    fn skip_name(&mut self) {
        self.skip_while(|byte| IN_NAME[usize::from(byte)]);
    }

    /// Skips a comment, a wrapper's line, a terminal's colour code or an invisible character, if one begins at `start`.
    fn skip_trivia(&mut self, start: usize) -> bool {
        let (before, rest) = self.source.split_at(start);
        let length = if rest.starts_with(';') || WRAPPERS.iter().any(|w| rest.starts_with(w)) && begins_line(before) {
            memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else if let Some(codes) = rest.strip_prefix("\x1b[") {
            let after = codes.trim_start_matches(|code: char| code.is_ascii_digit() || code == ';');
            after.strip_prefix('m').map_or(0, |after| rest.len() - after.len())
        } else {
            rest.len() - rest.trim_start_matches(INVISIBLE).len()
        };
        self.position = self.position.max(start + length);
        length > 0
    }

    fn label_or(&mut self, kind: Kind) -> Kind {
        if self.peek() != b':' {
            return kind;
        }
        self.position += 1;
        Kind::Label
    }

    fn word(&mut self) -> Kind {
        self.skip_name();
        self.label_or(Kind::Word)
    }

    fn comdat(&mut self) -> Kind {
        let kind = self.name(Kind::Comdat);
        self.label_or(kind)
    }

    fn number(&mut self) -> Kind {
        self.skip_while(|byte| byte.is_ascii_digit());
        // In `[2x i32]` the number ends before the `x`; in `0x7F` it goes on.
        if let [b'x', after, ..] = self.source.as_bytes()[self.position..]
            && !IN_NAME[usize::from(after)]
            && after != b':'
        {
            return Kind::Number;
        }
        self.skip_name();
        if self.peek() == b'+' && matches!(self.source.as_bytes()[self.position - 1], b'e' | b'E' | b'p' | b'P') {
            self.position += 1;
            self.skip_name();
        }
        self.label_or(Kind::Number)
    }

    /// Skips to just after the next quote, if the line has one.
    fn close_quote(&mut self) -> bool {
        let rest = &self.source.as_bytes()[self.position..];
        self.position += memchr::memchr3(b'"', b'\n', b'\r', rest).unwrap_or(rest.len());
        let closed = self.peek() == b'"';
        self.position += usize::from(closed);
        closed
    }

    /// Skips a function's body, from just after its `{`. If it is not closed, stops where the next entity seems to begin.
    pub fn skip_body(&mut self) {
        static NOTABLE: [bool; 256] = byte_set(b"{}\";/\n\r\x1b");
        let mut depth = 1;
        while depth > 0 {
            self.skip_while(|byte| !NOTABLE[usize::from(byte)]);
            let start = self.position;
            let Some((&byte, rest)) = self.source.as_bytes()[start..].split_first() else { return };
            self.position += 1;
            match byte {
                b'{' => depth += 1,
                b'}' => depth -= 1,
                b'"' => _ = self.close_quote(),
                b'\n' | b'\r' if rest.starts_with(b"define ") || rest.starts_with(b"declare ") => return,
                b'\n' | b'\r' if rest.starts_with(b"attributes #") => return,
                b'\n' | b'\r' => {}
                _ => _ = self.skip_trivia(start),
            }
        }
    }

    fn string(&mut self) -> Kind {
        if self.close_quote() { self.label_or(Kind::String) } else { Kind::Stray }
    }

    fn name(&mut self, kind: Kind) -> Kind {
        let start = self.position;
        if self.peek() == b'"' {
            self.position += 1;
            return if self.close_quote() { kind } else { Kind::Stray };
        }
        self.skip_name();
        if self.position == start { Kind::Stray } else { kind }
    }

    fn metadata(&mut self) -> Kind {
        let start = self.position;
        if self.peek().is_ascii_digit() {
            self.skip_while(|byte| byte.is_ascii_digit());
            return Kind::MetaNumber;
        }
        self.skip_while(|byte| IN_NAME[usize::from(byte)] || byte == b'\\');
        if self.position == start { Kind::Mark(b'!') } else { Kind::MetaName }
    }

    fn hash(&mut self) -> Kind {
        let kind = if self.peek().is_ascii_digit() { Kind::Group } else { Kind::Record };
        self.skip_name();
        kind
    }

    fn stray(&mut self, start: usize) -> Kind {
        self.position = start + self.source[start..].chars().next().map_or(1, char::len_utf8);
        Kind::Stray
    }
}

/// Whether what follows `before` is the first thing on its line.
pub(super) fn begins_line(before: &str) -> bool {
    matches!(before.trim_end_matches([' ', '\t', '\u{feff}']).bytes().next_back(), None | Some(b'\n' | b'\r'))
}

/// The bytes that a name or string stands for: without its quotes, and with `\\` and `\0A` replaced.
pub(super) fn unescape(text: &str) -> Cow<'_, [u8]> {
    let bytes = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text).as_bytes();
    if !bytes.contains(&b'\\') {
        return Cow::Borrowed(bytes);
    }
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut plain = Vec::with_capacity(bytes.len());
    let mut rest = bytes;
    while let [first, after @ ..] = rest {
        let (byte, after) = match (first, after) {
            (b'\\', [b'\\', after @ ..]) => (b'\\', after),
            (b'\\', [high, low, beyond @ ..]) => match digit(*high).zip(digit(*low)) {
                Some((high, low)) => ((high * 16 + low) as u8, beyond),
                None => (b'\\', after),
            },
            _ => (*first, after),
        };
        plain.push(byte);
        rest = after;
    }
    Cow::Owned(plain)
}

/// Like [`unescape`], for names, which must be text.
pub(super) fn unescape_name(text: &str) -> Cow<'_, str> {
    if !text.bytes().any(|byte| byte == b'\\') {
        return Cow::Borrowed(text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text));
    }
    Cow::Owned(String::from_utf8_lossy(&unescape(text)).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> Vec<&str> {
        let mut lexer = Lexer::new(source, 0);
        std::iter::repeat_with(|| lexer.next()).take_while(|t| t.kind != Kind::End).map(|t| t.text).collect()
    }

    #[test]
    fn tokens_end_where_llvm_ends_them() {
        assert_eq!(
            texts("%\"a b\"=fadd float*,1.0e+3;x\n7:!0,!a"),
            ["%\"a b\"", "=", "fadd", "float", "*", ",", "1.0e+3", "7:", "!0", ",", "!a"]
        );
    }

    #[test]
    fn wrappers_are_skipped_only_at_the_start_of_a_line() {
        assert_eq!(texts("\u{feff}*** IR Dump ***\r\n```llvm\ni8*** /* c */ x\n```"), ["i8", "*", "*", "*", "x"]);
    }

    #[test]
    fn escapes_become_bytes() {
        assert_eq!(*unescape(r#""a\00\\\zz\ff""#), *b"a\0\\\\zz\xff");
    }
}
