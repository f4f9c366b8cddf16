//! From files to tokens: includes, macros, conditional groups and pragmas.

mod condition;
mod directives;
mod expand;
mod include;
mod lexer;
pub mod literal;
mod macros;
pub mod pragma;
mod predefined;
mod print;
#[cfg(test)]
mod tests;
pub mod token;

use dixel_ir::{Diagnostic, SourceMap, Span};

use self::expand::Pending;
use self::include::{Included, OpenFile};
use self::macros::Macros;
use self::pragma::Pragma;
pub use self::predefined::COMMAND_LINE;
use self::token::{Kind, Token};
use crate::names::Names;
use crate::syntax::Keyword;
use crate::{Compiled, Files, Options, limits};

pub struct Preprocessed {
    /// The last is [`Kind::End`].
    pub tokens: Vec<Token>,
    pub pragmas: Vec<Pragma>,
    pub names: Names,
    /// False if a missing file or a limit has cut it short.
    pub is_complete: bool,
}

struct Preprocessor<'a> {
    files: &'a dyn Files,
    options: &'a Options,
    names: &'a mut Names,
    sources: &'a mut SourceMap,
    diagnostics: &'a mut Vec<Diagnostic>,
    output: Vec<Token>,
    pragmas: Vec<Pragma>,
    macros: Macros,
    included: Included,
    open_files: Vec<OpenFile>,
    pending: Vec<Pending>,
    /// The macro that has just expanded to nothing, whose spacing the next token inherits.
    vanished: Token,
    /// The next value of `__COUNTER__`.
    counter: usize,
    nesting: usize,
    steps: usize,
    errors: usize,
    /// After an error that nothing can follow, the input reads as ended.
    stopped: bool,
}

/// Preprocesses `source`, the text of the file at `path`.
pub fn run(path: &str, source: &str, files: &dyn Files, options: &Options, compiled: &mut Compiled) -> Preprocessed {
    let mut names = Keyword::names();
    let mut preprocessor = Preprocessor {
        files,
        options,
        names: &mut names,
        sources: &mut compiled.sources,
        diagnostics: &mut compiled.diagnostics,
        output: Vec::new(),
        pragmas: Vec::new(),
        macros: Macros::default(),
        included: Included::default(),
        open_files: Vec::new(),
        pending: Vec::new(),
        vanished: Token::end(Span::NONE),
        counter: 0,
        nesting: 0,
        steps: 0,
        errors: 0,
        stopped: false,
    };
    let main = preprocessor.add_file(path, source);
    let command_line = preprocessor.sources.add_file(COMMAND_LINE, predefined::definitions(options));
    preprocessor.define_builtins();
    preprocessor.open_file(main, Span::NONE);
    preprocessor.open_file(command_line, Span::NONE);
    preprocessor.read_all();

    compiled.root_signature_text =
        options.root_signature_macro.as_deref().and_then(|name| preprocessor.root_signature(name));
    let Preprocessor { output: tokens, pragmas, included, stopped, .. } = preprocessor;
    compiled.missing_includes.extend(included.missing);
    Preprocessed { tokens, pragmas, names, is_complete: !stopped }
}

/// A key that sorts places as they follow one another in the preprocessed text.
pub fn text_order(sources: &SourceMap, span: Span) -> Vec<u32> {
    let trail = sources.include_trail(span).into_iter().rev().chain([span]);
    trail.map(|span| sources.in_file(span).start).collect()
}

impl Preprocessor<'_> {
    fn read_all(&mut self) {
        loop {
            let token = self.next();
            self.output.push(token);
            if token.kind == Kind::End {
                return;
            }
            if self.output.len() > limits::TOKENS {
                self.stop(format!("the preprocessed text has more than {} tokens", limits::TOKENS), token.span);
            }
        }
    }

    /// What a macro expands to, with or without quotes.
    fn root_signature(&mut self, name: &str) -> Option<(String, Span)> {
        let word = self.names.intern(name);
        let span = self.macros.get(word)?.body_span();
        let mut text = String::new();
        for token in self.expand_all(vec![Token::new(Kind::Word, word, span)]) {
            match token.kind {
                Kind::String => text += &literal::string_value(self.text(token)),
                _ => text.extend([if token.follows_space { " " } else { "" }, self.text(token)]),
            }
        }
        Some((text, span))
    }

    fn text(&self, token: Token) -> &str {
        token.text(self.names)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.stopped && (diagnostic.is_error() || self.diagnostics.len() < limits::DIAGNOSTICS) {
            self.errors += usize::from(diagnostic.is_error());
            self.stopped = self.errors == limits::DIAGNOSTICS;
            self.diagnostics.push(diagnostic);
        }
    }

    fn stop(&mut self, message: String, span: Span) {
        self.report(Diagnostic::error(message).at(span));
        self.stopped = true;
    }

    fn spend(&mut self, steps: usize, span: Span) {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > limits::PREPROCESSOR_STEPS && !self.stopped {
            self.stop_at_size(span);
        }
    }

    fn stop_at_size(&mut self, span: Span) {
        self.stop(format!("preprocessing takes more than the limit of {} steps", limits::PREPROCESSOR_STEPS), span);
    }
}
