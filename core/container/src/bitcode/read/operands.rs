//! A cursor over a record's operands, which on request notes what each was taken to mean.

use super::Decoded;
use crate::bitcode::view::{Alignment, TypeId, Value};
use crate::field::Label;

#[derive(Clone, Copy)]
pub enum Meaning {
    Number,
    Signed(i64),
    Bits,
    Keyword(&'static str),
    Type(TypeId),
    Value(Value),
    /// The id of a value that has not been read yet.
    Later(u32),
    Alignment(Alignment),
    /// One character an operand.
    Text,
}

/// What a run of operands is. The runs of a record follow each other.
pub struct Note {
    pub label: &'static Label,
    pub meaning: Meaning,
    pub count: usize,
}

pub struct Operands<'a> {
    rest: &'a [u64],
    notes: Option<&'a mut Vec<Note>>,
}

impl<'a> Operands<'a> {
    pub fn new(operands: &'a [u64], notes: Option<&'a mut Vec<Note>>) -> Self {
        Self { rest: operands, notes }
    }

    pub fn remaining(&self) -> usize {
        self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn number(&mut self, label: &'static Label) -> Decoded<u64> {
        let first = *self.rest.first().ok_or("a record has too few operands")?;
        self.take(label, 1, Meaning::Number);
        Ok(first)
    }

    /// Says what the operand that was just taken stands for.
    pub fn means(&mut self, meaning: Meaning) {
        if let Some(note) = self.notes.as_mut().and_then(|notes| notes.last_mut()) {
            note.meaning = meaning;
        }
    }

    pub fn small<T: TryFrom<u64>>(&mut self, label: &'static Label) -> Decoded<T> {
        self.number(label)?.try_into().map_err(|_| "an operand is too large")
    }

    pub fn flag(&mut self, label: &'static Label) -> Decoded<bool> {
        let set = self.number(label)? != 0;
        self.means(Meaning::Keyword(if set { "yes" } else { "no" }));
        Ok(set)
    }

    pub fn bits(&mut self, label: &'static Label) -> Decoded<u64> {
        let bits = self.number(label)?;
        self.means(Meaning::Bits);
        Ok(bits)
    }

    /// An index into a table of keywords, in which an empty one is not allowed.
    pub fn keyword(&mut self, label: &'static Label, keywords: &[&'static str]) -> Decoded<u8> {
        let code: u8 = self.small(label)?;
        let keyword = keywords.get(usize::from(code)).filter(|keyword| !keyword.is_empty());
        self.means(Meaning::Keyword(keyword.ok_or("an operand has a code that LLVM 3.7 does not define")?));
        Ok(code)
    }

    pub fn alignment(&mut self) -> Decoded<Alignment> {
        let code = self.number(&Label("alignment", "The alignment's base-2 logarithm plus one, or 0 for none."))?;
        self.as_alignment(code)
    }

    /// Checks the alignment in the operand that was just taken.
    pub fn as_alignment(&mut self, code: u64) -> Decoded<Alignment> {
        if code > Alignment::MAX.0.into() {
            return Err("an alignment is too large");
        }
        self.means(Meaning::Alignment(Alignment(code as u8)));
        Ok(Alignment(code as u8))
    }

    /// Reads an operand that older writers leave out.
    pub fn optional<T: Default>(&mut self, read: impl FnOnce(&mut Self) -> Decoded<T>) -> Decoded<T> {
        if self.is_empty() { Ok(T::default()) } else { read(self) }
    }

    /// Reads the remaining operands in one way. `read` must take at least one.
    pub fn each<T>(&mut self, mut read: impl FnMut(&mut Self) -> Decoded<T>) -> Decoded<Box<[T]>> {
        std::iter::from_fn(|| (!self.is_empty()).then(|| read(self))).collect()
    }

    /// The remaining operands, as characters.
    pub fn text(&mut self, label: &'static Label) -> Vec<u8> {
        self.take(label, self.rest.len(), Meaning::Text).iter().map(|&character| character as u8).collect()
    }

    /// Characters up to a zero, which is taken too.
    pub fn terminated_text(&mut self, label: &'static Label) -> Decoded<Box<[u8]>> {
        let length = self.rest.iter().position(|&character| character == 0).ok_or("a string has no end")?;
        Ok(self.take(label, length + 1, Meaning::Text)[..length].iter().map(|&character| character as u8).collect())
    }

    fn take(&mut self, label: &'static Label, count: usize, meaning: Meaning) -> &'a [u64] {
        if let Some(notes) = self.notes.as_mut().filter(|_| count > 0) {
            notes.push(Note { label, meaning, count });
        }
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }
}
