//! The parser's state: its cursor, its errors, its bounds, and how it finds its feet again.

use dixel_ir::{Diagnostic, SourceMap, Span};
use rustc_hash::FxHashSet;

use super::Keyword;
use super::ast::{Ident, Item};
use super::scopes::{ScopeId, Scopes};
use crate::names::{Name, Names};
use crate::preprocess::Preprocessed;
use crate::preprocess::pragma::Effect;
use crate::preprocess::token::{Kind, Token};
use crate::types::MatrixOrder;
use crate::{Language, limits};

/// An error has been reported, and the cursor is where it was found.
pub struct Reported;

pub type Parse<T> = Result<T, Reported>;

pub struct Parsed {
    pub items: Vec<Item>,
    /// The names in text that was skipped after an error. What they declared is missing from the tree.
    pub lost: FxHashSet<Name>,
    /// False if it gave up, at a limit.
    pub is_complete: bool,
}

pub struct Parser<'a> {
    tokens: &'a [Token],
    pub position: usize,
    /// The token at `position`, or its rest once a `>` has been split off.
    pub token: Token,
    pub previous: Span,
    pub names: &'a mut Names,
    pub sources: &'a SourceMap,
    pub language: Language,
    pub scopes: Scopes,
    /// The names of all methods that are templates, since the parser does not know the type before a dot.
    pub method_templates: FxHashSet<Name>,
    /// Whether `>` closes template arguments here.
    pub in_angles: bool,
    packings: Vec<(usize, MatrixOrder)>,
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    last_error: Option<usize>,
    lost: FxHashSet<Name>,
    stopped: bool,
    nesting: usize,
    /// How deep in the tree the cursor is, and the deepest node of the innermost chain.
    depth: usize,
    deepest: usize,
}

pub fn parse(
    input: &mut Preprocessed,
    sources: &SourceMap,
    language: Language,
    diagnostics: &mut Vec<Diagnostic>,
) -> Parsed {
    let packings = input.pragmas.iter().filter_map(|pragma| match pragma.effect {
        Effect::PackMatrix(order) => Some((pragma.position, order)),
        _ => None,
    });
    let mut parser = Parser {
        tokens: &input.tokens,
        position: 0,
        token: Token::end(Span::NONE),
        previous: Span::NONE,
        names: &mut input.names,
        sources,
        language,
        scopes: Scopes::new(),
        method_templates: FxHashSet::default(),
        in_angles: false,
        packings: packings.collect(),
        diagnostics: Vec::new(),
        errors: 0,
        last_error: None,
        lost: FxHashSet::default(),
        stopped: false,
        nesting: 0,
        depth: 0,
        deepest: 0,
    };
    parser.seek(0);
    let items = parser.file();
    diagnostics.append(&mut parser.diagnostics);
    Parsed { items, lost: parser.lost, is_complete: !parser.stopped }
}

/// The cursor.
impl Parser<'_> {
    pub fn token_at(&self, position: usize) -> Token {
        self.tokens.get(position).or(self.tokens.last()).copied().unwrap_or(Token::end(Span::NONE))
    }

    pub fn peek(&self, ahead: usize) -> Token {
        self.token_at(self.position + ahead)
    }

    pub fn seek(&mut self, position: usize) {
        self.position = if self.stopped { self.tokens.len() } else { position };
        self.token = self.token_at(self.position);
        self.previous = position.checked_sub(1).map_or(Span::NONE, |before| self.token_at(before).span);
    }

    pub fn advance(&mut self) -> Token {
        let token = self.token;
        if token.kind != Kind::End {
            self.seek(self.position + 1);
        }
        token
    }

    pub fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        self.at(kind).then(|| self.advance()).is_some()
    }

    pub fn keyword(&self) -> Option<Keyword> {
        Keyword::of(self.token.name)
    }

    pub fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        (self.keyword() == Some(keyword)).then(|| self.advance()).is_some()
    }

    pub fn text(&self) -> &str {
        self.token.text(self.names)
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Span) -> Span {
        self.sources.join(start, self.previous)
    }

    pub fn identifier(&mut self) -> Parse<Ident> {
        self.optional_identifier().ok_or_else(|| self.expected("a name"))
    }

    pub fn optional_identifier(&mut self) -> Option<Ident> {
        is_identifier(self.token).then(|| self.advance()).map(|token| Ident { name: token.name, span: token.span })
    }

    /// The `#pragma pack_matrix` in force at the last token that was taken.
    pub fn packing(&self) -> Option<MatrixOrder> {
        let before = self.packings.partition_point(|&(position, _)| position < self.position);
        self.packings[..before].last().map(|&(_, order)| order)
    }

    /// Items with commas between them, up to `closer`, which is taken too.
    pub fn list<T>(&mut self, closer: Kind, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        self.bracketed(closer, |this| {
            let mut items = Vec::new();
            // Only braces allow a comma after the last item.
            while !this.at(closer) || (closer != Kind::RightBrace && !items.is_empty()) {
                items.push(item(this)?);
                if !this.eat(Kind::Comma) {
                    break;
                }
            }
            Ok(items)
        })
    }

    /// What stands between the bracket that was just taken and `closer`.
    pub fn bracketed<T>(&mut self, closer: Kind, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let in_angles = std::mem::replace(&mut self.in_angles, false);
        let result = self.nested(read);
        self.in_angles = in_angles;
        result.and_then(|value| self.expect(closer).map(|()| value))
    }

    pub fn in_scope<T>(&mut self, scope: ScopeId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scopes.current, scope);
        let result = read(self);
        self.scopes.current = outer;
        result
    }

    pub fn in_new_scope<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add();
        self.in_scope(scope, read)
    }
}

pub fn is_identifier(token: Token) -> bool {
    token.kind == Kind::Word && Keyword::of(token.name).is_none_or(Keyword::is_contextual)
}

/// Errors.
impl Parser<'_> {
    /// A second error at one token follows from the first, and is dropped.
    pub fn report(&mut self, error: Diagnostic) -> Reported {
        if !self.stopped && self.last_error.replace(self.position) != Some(self.position) {
            self.diagnostics.push(error);
            self.errors += 1;
            if self.errors == limits::DIAGNOSTICS {
                self.stop();
            }
        }
        Reported
    }

    pub fn error(&mut self, message: impl Into<String>, span: Span) -> Reported {
        self.report(Diagnostic::error(message).at(span))
    }

    pub fn warn(&mut self, message: impl Into<String>, span: Span) {
        if self.diagnostics.len() < limits::DIAGNOSTICS {
            self.diagnostics.push(Diagnostic::warning(message).at(span));
        }
    }

    fn stop(&mut self) {
        self.stopped = true;
        self.seek(0);
    }

    pub fn expected(&mut self, what: &str) -> Reported {
        let text = self.text();
        let message = match (self.token.kind, self.keyword()) {
            (Kind::End, _) => return self.error(format!("expected {what} at the end of the file"), self.previous),
            (Kind::Stray, _) if text.starts_with(['"', '\'']) => {
                format!("missing terminating {} character", &text[..1])
            }
            (Kind::Stray, _) => format!("unexpected character '{}'", text.escape_debug()),
            (_, Some(keyword)) if keyword.is_reserved() => format!("'{text}' is a reserved keyword in HLSL"),
            (_, Some(_)) => format!("expected {what}, but '{text}' is a keyword"),
            _ => format!("expected {what}"),
        };
        self.error(message, self.token.span)
    }

    pub fn expect(&mut self, kind: Kind) -> Parse<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(&format!("'{}'", kind.spelling().unwrap_or_default()))) }
    }

    /// A semicolon that is missing at the end of a line is reported there, and the next line is read as usual.
    pub fn semicolon(&mut self, after: &str) -> Parse<()> {
        if self.eat(Kind::Semicolon) {
            return Ok(());
        }
        if self.at(Kind::Stray) {
            return Err(self.expected("';'"));
        }
        let end = self.sources.in_file(self.previous).end;
        let reported = self.error(format!("expected ';' after {after}"), Span { start: end, end });
        if self.token.starts_line || matches!(self.token.kind, Kind::RightBrace | Kind::End) {
            Ok(())
        } else {
            Err(reported)
        }
    }

    /// Reports a feature that the chosen language lacks. Parsing goes on.
    pub fn require(&mut self, language: Language, what: &str, span: Span) {
        if self.language < language {
            let version = match language {
                Language::Hlsl202x => "202x",
                Language::Hlsl2021 => "2021",
                _ => "2017",
            };
            let error = Diagnostic::error(format!("{what} HLSL {version} or later")).at(span);
            self.report(error.with_help(format!("compile with -HV {version}")));
        }
    }

    /// The position after the bracket that closes the one at `position`, or the end.
    pub fn after_brackets(&self, mut position: usize) -> usize {
        let opener = self.token_at(position).kind;
        let closer = match opener {
            Kind::LeftParen => Kind::RightParen,
            Kind::LeftBracket => Kind::RightBracket,
            _ => Kind::RightBrace,
        };
        let mut depth = 0_usize;
        loop {
            match self.token_at(position).kind {
                Kind::End => return position,
                kind if kind == closer && depth <= 1 => return position + 1,
                kind => depth = depth + usize::from(kind == opener) - usize::from(kind == closer),
            }
            position += 1;
        }
    }

    pub fn skip_brackets(&mut self) {
        self.seek(self.after_brackets(self.position));
    }

    /// Skips the statement or declaration that starts at `start` and has an error at the cursor: to its semicolon,
    /// past its block, or up to the brace that closes what it stands in.
    pub fn recover(&mut self, start: usize) {
        let (failed_at, mut position) = (self.position, start);
        let (mut braces, mut parentheses) = (0_usize, 0_usize);
        let is_for = Keyword::of(self.token_at(start).name) == Some(Keyword::For);
        loop {
            let token = self.token_at(position);
            let is_past = position >= failed_at;
            match token.kind {
                Kind::End => break,
                Kind::RightBrace if braces == 0 && is_past => break,
                Kind::LeftBrace => braces += 1,
                Kind::RightBrace => braces = braces.saturating_sub(1),
                Kind::LeftParen => parentheses += 1,
                Kind::RightParen => parentheses = parentheses.saturating_sub(1),
                Kind::Word if braces == 0 => drop(self.lost.insert(token.name)),
                _ => {}
            }
            position += 1;
            let next = self.token_at(position);
            let ends = match token.kind {
                Kind::Semicolon => !(is_for && parentheses > 0),
                Kind::RightBrace => !matches!(next.kind, Kind::Semicolon | Kind::Comma),
                _ => false,
            };
            if ends && is_past && braces == 0 && Keyword::of(next.name) != Some(Keyword::Else) {
                break;
            }
        }
        self.seek(position);
        self.in_angles = false;
        if self.at(Kind::End) {
            self.last_error = Some(self.position);
        }
    }
}

/// Bounds on the parser's recursion, and on the depth of the tree that later stages recurse over.
impl Parser<'_> {
    fn too_deep(&mut self, message: String) -> Reported {
        self.last_error = None;
        self.error(message, self.token.span);
        self.stop();
        Reported
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.nesting == limits::NESTING {
            return Err(self.too_deep(format!("this nests more than {} deep", limits::NESTING)));
        }
        let depth = self.depth;
        self.nesting += 1;
        let result = self.descend().and_then(|()| read(self));
        (self.nesting, self.depth) = (self.nesting - 1, depth);
        result
    }

    /// Reads a chain with a loop that calls [`Self::descend`] or [`Self::sink`] for each link.
    pub fn chain<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let (depth, deepest) = (self.depth, std::mem::replace(&mut self.deepest, self.depth));
        let result = read(self);
        (self.depth, self.deepest) = (depth, self.deepest.max(deepest));
        result
    }

    /// What follows lies a level deeper.
    pub fn descend(&mut self) -> Parse<()> {
        self.depth += 1;
        self.reach(self.deepest.max(self.depth))
    }

    /// What the chain has read so far becomes an operand.
    pub fn sink(&mut self) -> Parse<()> {
        self.reach(self.deepest + 1)
    }

    fn reach(&mut self, depth: usize) -> Parse<()> {
        self.deepest = depth;
        if depth > limits::TREE_DEPTH {
            let limit = limits::TREE_DEPTH;
            return Err(self.too_deep(format!("this chain of operators or branches is more than {limit} long")));
        }
        Ok(())
    }
}
