//! Lines that start with `#`, and the conditional groups that they make.

use dixel_ir::{Diagnostic, Span};

use super::Preprocessor;
use super::include::{Conditional, Guard};
use super::literal::string_value;
use super::token::{Kind, Token};

impl Preprocessor<'_> {
    /// The next token that is no part of a directive or of a skipped group.
    pub(super) fn next_from_file(&mut self) -> Token {
        loop {
            let Some(file) = self.open_files.last_mut().filter(|_| !self.stopped) else {
                return Token::end(Span::NONE);
            };
            let token = file.lexer.next(self.names);
            self.check_characters(token);
            match token.kind {
                Kind::Hash if token.starts_line => self.directive(),
                Kind::End if self.close_file() => {}
                _ => {
                    self.note_content();
                    return token;
                }
            }
        }
    }

    pub(super) fn next_in_line(&mut self) -> Token {
        let token =
            self.open_files.last_mut().map_or(Token::end(Span::NONE), |file| file.lexer.next_in_line(self.names));
        self.check_characters(token);
        token
    }

    /// Stops at a character that could not be decoded, as the whole file must be saved again.
    pub(super) fn check_characters(&mut self, token: Token) {
        if matches!(token.kind, Kind::Stray | Kind::String | Kind::Character)
            && self.text(token).contains(char::REPLACEMENT_CHARACTER)
        {
            self.stop(dixel_ir::parse::UNDECODABLE.to_owned(), token.span);
        }
    }

    /// The tokens up to the end of the line, and that end.
    pub(super) fn line(&mut self) -> (Vec<Token>, Span) {
        let mut tokens = Vec::new();
        loop {
            match self.next_in_line() {
                Token { kind: Kind::End, span, .. } => return (tokens, span),
                token => tokens.push(token),
            }
        }
    }

    pub(super) fn expect_end_of_line(&mut self, directive: &str) {
        let token = self.next_in_line();
        if token.kind != Kind::End {
            self.report(Diagnostic::warning(format!("extra tokens at end of #{directive} directive")).at(token.span));
            self.file().lexer.skip_line();
        }
    }

    fn directive(&mut self) {
        let name = self.next_in_line();
        if self.text(name) != "ifndef" {
            self.note_content();
        }
        let in_conditional = !self.file().conditionals.is_empty();
        let result = match self.text(name) {
            _ if name.kind == Kind::End => Ok(()),
            "define" => self.define(),
            "undef" => self.undefine(),
            "include" => self.include(),
            "pragma" => self.pragma_line(name.span),
            "line" => self.renumber(None),
            _ if name.kind == Kind::Number => self.renumber(Some(name)),
            "error" => Err(Diagnostic::error(self.user_message("#error")).at(name.span)),
            "warning" => Err(Diagnostic::warning(self.user_message("#warning")).at(name.span)),
            "if" | "ifdef" | "ifndef" => return self.open_conditional(name),
            "elif" | "else" | "endif" if !in_conditional => {
                Err(Diagnostic::error(format!("#{} without #if", self.text(name))).at(name.span))
            }
            "elif" | "else" | "endif" => {
                if self.continue_conditional(name) == Some(false) {
                    self.skip_groups();
                }
                Ok(())
            }
            _ => {
                Err(Diagnostic::error(format!("invalid preprocessing directive '#{}'", self.text(name))).at(name.span))
            }
        };
        if let Err(diagnostic) = result {
            self.report(diagnostic);
            self.file().lexer.skip_line();
        }
    }

    fn user_message(&mut self, fallback: &str) -> String {
        Some(self.file().lexer.rest_of_line()).filter(|text| !text.is_empty()).unwrap_or_else(|| fallback.to_owned())
    }

    /// `#line 7 "name"`, or the line marker `# 7 "name" flags` that starts with `number`.
    fn renumber(&mut self, number: Option<Token>) -> Result<(), Diagnostic> {
        let (mut tokens, end) = self.line();
        tokens.splice(0..0, number);
        let tokens = self.expand_all(tokens);
        let Some(line) = tokens.first().and_then(|&token| self.text(token).parse().ok()) else {
            let span = tokens.first().map_or(end, |token| token.span);
            return Err(Diagnostic::error("#line directive requires a positive integer argument").at(span));
        };
        let name = match tokens.get(1) {
            Some(&token) if token.kind == Kind::String => Some(string_value(self.text(token))),
            Some(token) => return Err(Diagnostic::error("invalid filename for #line directive").at(token.span)),
            None => None,
        };
        self.sources.renumber(end.start, line, name.as_deref());
        Ok(())
    }

    fn open_conditional(&mut self, name: Token) {
        let taken = match self.text(name) {
            "if" => self.condition(),
            directive => self.is_defined_line(directive == "ifdef"),
        };
        self.file().conditionals.push(Conditional { start: name.span, taken, has_else: false });
        if !taken {
            self.skip_groups();
        }
    }

    fn is_defined_line(&mut self, wanted: bool) -> bool {
        let name = self.macro_name();
        match (&name, self.file().guard) {
            (Ok(name), Guard::Unknown) if !wanted => self.file().guard = Guard::Macro(name.name),
            _ => self.note_content(),
        }
        match name {
            Ok(name) => {
                self.expect_end_of_line(if wanted { "ifdef" } else { "ifndef" });
                self.macros.get(name.name).is_some() == wanted
            }
            Err(error) => {
                self.report(error);
                self.file().lexer.skip_line();
                false
            }
        }
    }

    /// Handles `#elif`, `#else` or `#endif`, and tells whether the text after it counts.
    fn continue_conditional(&mut self, name: Token) -> Option<bool> {
        let directive = ["elif", "else", "endif"].into_iter().find(|&directive| directive == self.text(name))?;
        let mut conditional = self.file().conditionals.pop()?;
        if directive != "elif" {
            self.expect_end_of_line(directive);
        }
        if directive == "endif" {
            return Some(true);
        }
        self.note_content();
        if conditional.has_else {
            self.report(Diagnostic::error(format!("#{directive} after #else")).at(name.span));
        }
        let chosen = !conditional.taken && (directive == "else" || self.condition());
        conditional.taken |= chosen;
        conditional.has_else |= directive == "else";
        self.file().conditionals.push(conditional);
        Some(chosen)
    }

    /// Skips to the next group that counts, or past the `#endif`.
    fn skip_groups(&mut self) {
        let mut depth = 0_usize;
        loop {
            let lexer = &mut self.file().lexer;
            lexer.skip_line();
            match lexer.peek() {
                None => return,
                Some(b'#') if self.next_in_line().kind == Kind::Hash => {}
                Some(_) => continue,
            }
            let name = self.next_in_line();
            match self.text(name) {
                "if" | "ifdef" | "ifndef" => depth += 1,
                "endif" if depth > 0 => depth -= 1,
                _ => {
                    if depth == 0 && self.continue_conditional(name) == Some(true) {
                        return;
                    }
                }
            }
        }
    }
}
