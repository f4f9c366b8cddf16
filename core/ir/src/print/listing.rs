//! Printed IR that knows what its lines and names stand for.

use std::ops::Range;

use crate::{AttrSetId, TypeId, Value};

/// Something that has the same identity in every snapshot of a module, however it is numbered there.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Entity {
    None,
    Value(Value),
    Type(TypeId),
    AttributeGroup(AttrSetId),
}

/// A range of the text that spells an entity. Mentions do not overlap.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub start: u32,
    pub end: u32,
    pub entity: Entity,
}

#[derive(Clone, Copy)]
struct Line {
    /// Just past the line break.
    text_end: u32,
    mentions_end: u32,
    subject: Entity,
}

/// Lines are counted from 0.
#[derive(Clone, Default)]
pub struct Listing {
    pub(super) text: String,
    pub(super) mentions: Vec<Mention>,
    lines: Vec<Line>,
}

impl Listing {
    /// Text of which nothing is known.
    pub fn plain(text: &str) -> Self {
        let mut listing = Self::default();
        for line in text.lines() {
            listing.text.extend([line, "\n"]);
            listing.close_line(Entity::None);
        }
        listing
    }

    pub(super) fn close_line(&mut self, subject: Entity) {
        self.lines.push(Line { text_end: self.text.len() as u32, mentions_end: self.mentions.len() as u32, subject });
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// Where a line is in the text, without its line break.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let start = line.checked_sub(1).map_or(0, |previous| self.lines[previous].text_end);
        start as usize..self.lines[line].text_end as usize - 1
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_range(line)]
    }

    /// What the line defines. Each line of a `switch` has the instruction, and a function's `}` has nothing.
    pub fn subject(&self, line: usize) -> Entity {
        self.lines[line].subject
    }

    pub fn mentions(&self, line: usize) -> &[Mention] {
        let start = line.checked_sub(1).map_or(0, |previous| self.lines[previous].mentions_end);
        &self.mentions[start as usize..self.lines[line].mentions_end as usize]
    }
}
