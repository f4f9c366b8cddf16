//! Macro replacement, by C's rules: a macro's result is scanned again, with that macro switched off.

use std::vec;

use dixel_ir::{Diagnostic, Span};

use super::Preprocessor;
use super::lexer::Lexer;
use super::macros::{Macro, Piece};
use super::token::{Kind, Token, spell};
use crate::limits;
use crate::names::Name;

/// What an expansion costs beside its tokens, for its entry in the source map.
const EXPANSION_STEPS: usize = 4;

/// Tokens to read before the file goes on.
pub struct Pending {
    tokens: vec::IntoIter<Token>,
    /// The macro that gave them. Without one they stand alone, and nothing is read past their end.
    source: Option<Name>,
}

struct Argument {
    written: Vec<Token>,
    expanded: Option<Vec<Token>>,
}

impl Preprocessor<'_> {
    /// The next token, with macros replaced.
    pub(super) fn next(&mut self) -> Token {
        loop {
            let mut token = self.next_unexpanded();
            token.starts_line |= std::mem::take(&mut self.vanished.starts_line);
            token.follows_space |= std::mem::take(&mut self.vanished.follows_space);
            let replaceable = token.kind == Kind::Word && !token.painted;
            let Some(definition) = self.macros.get(token.name).filter(|_| replaceable).cloned() else { return token };
            if let Some(builtin) = definition.builtin {
                match self.builtin(builtin, token) {
                    Some(result) => return result,
                    None => self.vanished = token,
                }
            } else if definition.parameters.is_none() {
                self.replace(token, &definition, &mut [], token.span);
            } else if !self.parenthesis_follows() {
                return token;
            } else if let Some((mut arguments, end)) = self.arguments(token, &definition) {
                self.replace(token, &definition, &mut arguments, self.sources.join(token.span, end));
            }
        }
    }

    pub(super) fn next_unexpanded(&mut self) -> Token {
        let mut token = loop {
            if self.stopped {
                return Token::end(Span::NONE);
            }
            let Some(pending) = self.pending.last_mut() else { break self.next_from_file() };
            match (pending.tokens.next(), pending.source) {
                (Some(token), _) => break token,
                (None, None) => return Token::end(Span::NONE),
                (None, Some(_)) => self.pop_pending(),
            }
        };
        token.painted |= token.kind == Kind::Word && self.macros.is_expanding(token.name);
        token
    }

    fn pop_pending(&mut self) {
        if let Some(name) = self.pending.pop().and_then(|pending| pending.source) {
            self.macros.set_expanding(name, false);
        }
    }

    pub(super) fn parenthesis_follows(&mut self) -> bool {
        match self.pending.iter().rfind(|pending| pending.tokens.len() > 0 || pending.source.is_none()) {
            Some(pending) => pending.tokens.as_slice().first().is_some_and(|token| token.kind == Kind::LeftParen),
            None => self.open_files.last_mut().is_some_and(|file| file.lexer.peek() == Some(b'(')),
        }
    }

    /// Runs `read` on `tokens` as if they were the whole input.
    pub(super) fn reading<T>(&mut self, tokens: Vec<Token>, read: impl FnOnce(&mut Self) -> T) -> T {
        let (depth, vanished) = (self.pending.len(), std::mem::replace(&mut self.vanished, Token::end(Span::NONE)));
        if self.nesting == limits::MACRO_ARGUMENT_NESTING {
            let span = tokens.first().map_or(Span::NONE, |token| token.span);
            self.stop(format!("macro arguments nest more than {} deep", limits::MACRO_ARGUMENT_NESTING), span);
        }
        self.pending.push(Pending { tokens: tokens.into_iter(), source: None });
        self.nesting += 1;
        let result = read(self);
        self.nesting -= 1;
        while self.pending.len() > depth {
            self.pop_pending();
        }
        self.vanished = vanished;
        result
    }

    pub(super) fn expand_all(&mut self, tokens: Vec<Token>) -> Vec<Token> {
        if !tokens.iter().any(|token| token.kind == Kind::Word && self.macros.get(token.name).is_some()) {
            return tokens;
        }
        self.reading(tokens, |this| std::iter::from_fn(|| Some(this.next()).filter(|t| t.kind != Kind::End)).collect())
    }

    /// Reads a parenthesized list, split at its first `commas` commas. Also gives the closing parenthesis.
    pub(super) fn parenthesized(&mut self, name: Token, commas: usize) -> Option<(Vec<Vec<Token>>, Span)> {
        self.next_unexpanded();
        let (mut lists, mut list, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        loop {
            let token = self.next_unexpanded();
            self.spend(1, name.span);
            match token.kind {
                Kind::End => {
                    let message = format!("unterminated invocation of macro '{}'", self.text(name));
                    self.report(Diagnostic::error(message).at(name.span));
                    return None;
                }
                Kind::RightParen if depth == 0 => {
                    lists.push(list);
                    return Some((lists, token.span));
                }
                Kind::Comma if depth == 0 && lists.len() < commas => lists.push(std::mem::take(&mut list)),
                kind => {
                    depth = depth + usize::from(kind == Kind::LeftParen) - usize::from(kind == Kind::RightParen);
                    list.push(Token { starts_line: false, ..token });
                }
            }
        }
    }

    fn arguments(&mut self, name: Token, definition: &Macro) -> Option<(Vec<Argument>, Span)> {
        let wanted = definition.parameters.as_ref().map_or(0, Vec::len);
        let (mut lists, end) = self.parenthesized(name, if definition.variadic { wanted - 1 } else { usize::MAX })?;
        if wanted == 0 && lists.len() == 1 && lists[0].is_empty() {
            lists.clear();
        } else if definition.variadic && lists.len() + 1 == wanted {
            lists.push(Vec::new());
        }
        if lists.len() != wanted {
            let amount = if lists.len() < wanted { "few" } else { "many" };
            let error = Diagnostic::error(format!("too {amount} arguments provided to macro '{}'", self.text(name)));
            self.report(error.at(self.sources.join(name.span, end)).with_label(definition.name, "it is defined here"));
            return None;
        }
        Some((lists.into_iter().map(|written| Argument { written, expanded: None }).collect(), end))
    }

    fn replace(&mut self, name: Token, definition: &Macro, arguments: &mut [Argument], call: Span) {
        self.spend(EXPANSION_STEPS + definition.body.len(), call);
        let mut tokens =
            if definition.body.is_empty() { Vec::new() } else { self.substitute(definition, arguments, call) };
        let Some(first) = tokens.first_mut() else {
            self.vanished = name;
            return;
        };
        (first.starts_line, first.follows_space) = (name.starts_line, name.follows_space);
        if self.pending.len() >= limits::MACRO_NESTING {
            return self.stop(format!("macros nest more than {} deep", limits::MACRO_NESTING), call);
        }
        self.macros.set_expanding(name.name, true);
        self.pending.push(Pending { tokens: tokens.into_iter(), source: Some(name.name) });
    }

    /// The body, with arguments in place and `#` and `##` applied.
    fn substitute(&mut self, definition: &Macro, arguments: &mut [Argument], call: Span) -> Vec<Token> {
        let body = definition.body_span();
        let Some(base) = self.sources.enter_macro(definition.name, body, call) else {
            self.stop_at_size(call);
            return Vec::new();
        };
        let moved = |span: Span| Span { start: span.start - body.start + base, end: span.end - body.start + base };
        let mut result: Vec<Token> = Vec::with_capacity(definition.body.len());
        // The `##` before this piece, and where the operand on its left starts in the result.
        let (mut paste, mut operand_start) = (None, 0);
        let mut pieces = definition.body.iter().peekable();
        while let Some(&Piece { token, parameter }) = pieces.next().filter(|_| !self.stopped) {
            let token = Token { span: moved(token.span), ..token };
            if token.kind == Kind::HashHash {
                paste = Some(token.span);
                continue;
            }
            let start = result.len();
            if let Some(index) = parameter {
                let pasted = paste.is_some() || pieces.peek().is_some_and(|next| next.token.kind == Kind::HashHash);
                result.extend_from_slice(self.argument(&mut arguments[index], pasted));
                self.spend(result.len() - start, call);
                if let Some(first) = result.get_mut(start) {
                    first.follows_space = token.follows_space;
                }
            } else if token.kind == Kind::Hash
                && let Some(&Piece { token: operand, parameter: Some(index) }) =
                    pieces.next_if(|p| p.parameter.is_some())
            {
                let span = Span { end: moved(operand.span).end, ..token.span };
                result.push(self.stringize(&arguments[index].written, Token { span, ..token }));
            } else {
                result.push(token);
            }

            let is_rest = definition.variadic && parameter == Some(arguments.len() - 1);
            match paste.take() {
                Some(_) if start == operand_start => {}
                // `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
                Some(_) if is_rest && result[start - 1].kind == Kind::Comma => {
                    result.truncate(if result.len() == start { start - 1 } else { result.len() });
                }
                Some(_) if start == result.len() => {}
                Some(operator) => {
                    if let Some(joined) = self.paste(result[start - 1], result[start], operator) {
                        result[start - 1] = joined;
                        result.remove(start);
                    }
                }
                None => operand_start = start,
            }
        }
        result
    }

    /// An operand of `##` is taken as written, except with `-flegacy-macro-expansion`.
    fn argument<'a>(&mut self, argument: &'a mut Argument, pasted: bool) -> &'a [Token] {
        if pasted && !self.options.legacy_macro_expansion {
            return &argument.written;
        }
        argument.expanded.get_or_insert_with(|| self.expand_all(argument.written.clone()))
    }

    fn stringize(&mut self, tokens: &[Token], at: Token) -> Token {
        let text = spell(tokens, self.names);
        self.string_token(&text, at)
    }

    pub(super) fn string_token(&mut self, text: &str, at: Token) -> Token {
        self.spend(text.len(), at.span);
        let literal = format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        Token { kind: Kind::String, name: self.names.intern(&literal), ..at }
    }

    fn paste(&mut self, left: Token, right: Token, operator: Span) -> Option<Token> {
        let text = [self.text(left), self.text(right)].concat();
        self.spend(text.len(), operator);
        let mut lexer = Lexer::new(text.as_str().into(), 0);
        let token = lexer.next(self.names);
        if token.span != Span::new(0, text.len()) || matches!(token.kind, Kind::Stray | Kind::End) {
            let message = format!("pasting formed '{text}', an invalid preprocessing token");
            self.report(Diagnostic::error(message).at(operator));
            return None;
        }
        Some(Token { follows_space: left.follows_space, ..Token::new(token.kind, token.name, operator) })
    }
}
