//! The shape of a root signature's text: `Name(argument, key = A | B, Inner(...)), ...`.

use std::ops::Range;

/// A table holds ranges, and nothing nests deeper.
const MOST_DEPTH: usize = 2;

/// What is wrong, and at which bytes of the text.
#[derive(Debug)]
pub(super) struct Mistake {
    pub at: Range<usize>,
    pub message: String,
}

/// A name, a number or a punctuation mark. The end of the text is an empty word.
#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    pub text: &'t str,
    start: usize,
}

impl Word<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Names are the same in any letter case.
    pub fn is(self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }

    pub fn refuse<T>(self, message: impl Into<String>) -> Result<T, Mistake> {
        Err(Mistake { at: self.range(), message: message.into() })
    }

    pub fn expected<T>(self, what: &str) -> Result<T, Mistake> {
        match self.text {
            "" => self.refuse(format!("expected {what}, but the text ends")),
            text => self.refuse(format!("expected {what}, found '{text}'")),
        }
    }
}

pub(super) struct Clause<'t> {
    pub name: Word<'t>,
    /// Arguments without a key, such as a register or `A | B`.
    pub bare: Vec<Vec<Word<'t>>>,
    pub settings: Vec<(Word<'t>, Vec<Word<'t>>)>,
    pub inner: Vec<Clause<'t>>,
}

pub(super) fn clauses(text: &str) -> Result<Vec<Clause<'_>>, Mistake> {
    let (mut reader, mut clauses) = (Reader { text, offset: 0 }, Vec::new());
    while !reader.peek().text.is_empty() {
        let name = reader.name("an element such as CBV or DescriptorTable")?;
        clauses.push(reader.clause(name, 1)?);
        if !reader.peek().text.is_empty() {
            reader.expect(",")?;
        }
    }
    Ok(clauses)
}

struct Reader<'t> {
    text: &'t str,
    offset: usize,
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_.+-".contains(character)
}

impl<'t> Reader<'t> {
    fn peek(&self) -> Word<'t> {
        let rest = self.text[self.offset..].trim_start();
        let length = match rest.chars().next() {
            Some(first) if !is_word_character(first) => first.len_utf8(),
            _ => rest.len() - rest.trim_start_matches(is_word_character).len(),
        };
        Word { text: &rest[..length], start: self.text.len() - rest.len() }
    }

    fn eat(&mut self, mark: &str) -> bool {
        let word = self.peek();
        if word.text == mark {
            self.offset = word.range().end;
        }
        word.text == mark
    }

    fn expect(&mut self, mark: &str) -> Result<(), Mistake> {
        if self.eat(mark) { Ok(()) } else { self.peek().expected(&format!("'{mark}'")) }
    }

    fn name(&mut self, what: &str) -> Result<Word<'t>, Mistake> {
        let word = self.peek();
        self.offset = word.range().end;
        if word.text.starts_with(is_word_character) { Ok(word) } else { word.expected(what) }
    }

    fn alternatives(&mut self, first: Word<'t>) -> Result<Vec<Word<'t>>, Mistake> {
        let mut words = vec![first];
        while self.eat("|") {
            words.push(self.name("a flag")?);
        }
        Ok(words)
    }

    fn clause(&mut self, name: Word<'t>, depth: usize) -> Result<Clause<'t>, Mistake> {
        let mut clause = Clause { name, bare: Vec::new(), settings: Vec::new(), inner: Vec::new() };
        self.expect("(")?;
        loop {
            let word = self.name("an argument")?;
            if self.eat("=") {
                let first = self.name("a value")?;
                clause.settings.push((word, self.alternatives(first)?));
            } else if depth < MOST_DEPTH && self.peek().text == "(" {
                clause.inner.push(self.clause(word, depth + 1)?);
            } else {
                clause.bare.push(self.alternatives(word)?);
            }
            if self.eat(")") {
                return Ok(clause);
            }
            if !self.eat(",") {
                return self.peek().expected("',' or ')'");
            }
        }
    }
}
