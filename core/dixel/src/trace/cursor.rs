//! Finds out what a place in a stage or in the source points at.

use std::ops::Range;
use std::rc::Rc;

use dixel_ir::print::{Entity, Listing, list};
use dixel_ir::{InstId, Module, Value};

use super::diff::words::is_name_character;
use super::source::byte_offset;
use super::{Spot, Trace};

pub(super) struct Cursor {
    pub module: Rc<Module>,
    pub line: String,
    /// In bytes of the line.
    pub offset: usize,
    /// What the line defines.
    pub subject: Entity,
    /// The name or resource type under the cursor.
    pub mention: Option<(Range<usize>, Entity)>,
}

impl Cursor {
    pub fn inst(&self) -> Option<InstId> {
        match self.subject {
            Entity::Value(value) => value.as_inst(),
            _ => None,
        }
    }

    /// The value under the cursor, or else the one that the line defines.
    pub fn value(&self) -> Option<Value> {
        match (&self.mention, self.subject) {
            // An operation's declaration says nothing, so its name stands for the call.
            (Some((_, Entity::Value(Value::Func(callee)))), Entity::Value(call @ Value::Inst(_)))
                if self.module.is_declaration(*callee) =>
            {
                Some(call)
            }
            (Some((_, Entity::Value(value))), _) => Some(*value),
            (_, Entity::Value(value)) => Some(value),
            _ => None,
        }
    }
}

impl Trace {
    pub(super) fn cursor(&self, place: &Spot) -> Option<Cursor> {
        let line = place.line.checked_sub(1)? as usize;
        match place.stage {
            Some(stage) => {
                let (listing, module) = (self.listing(stage)?, self.module(stage)?);
                let range = (line < listing.line_count()).then(|| listing.line_range(line))?;
                if self.summary.imported {
                    return Some(in_own_text(
                        &list(&module),
                        module.clone(),
                        range.start,
                        listing.line(line),
                        place.column,
                    ));
                }
                let offset = byte_offset(listing.line(line), place.column);
                let places = listing.mentions(line).iter().map(|mention| {
                    (mention.start as usize - range.start..mention.end as usize - range.start, mention.entity)
                });
                let mention = places.into_iter().find(|(range, _)| range.contains(&offset));
                Some(Cursor {
                    module,
                    line: listing.line(line).to_owned(),
                    offset,
                    subject: listing.subject(line),
                    mention,
                })
            }
            None if self.summary.imported => None,
            None => {
                let file = self.sources.files().first()?;
                let bytes = file.line_range(place.line)?;
                let (start, text) = (bytes.start, &file.text[bytes]);
                Some(in_own_text(&*self.listing(0)?, self.module(0)?, start, text, place.column))
            }
        }
    }
}

/// A cursor in the text that `module` was parsed from. Spans tell what the line defines, and the same line of
/// our own listing tells what its names stand for.
fn in_own_text(printed: &Listing, module: Rc<Module>, line_start: usize, text: &str, column: u32) -> Cursor {
    let offset = byte_offset(text, column);
    let is_defined_here = |&line: &usize| match printed.subject(line) {
        Entity::Value(Value::Block(_)) => {
            text.contains(':') && text.split(':').next() == printed.line(line).split(':').next()
        }
        Entity::Value(value) => {
            let span = module.span_of(value);
            !span.is_none() && (line_start..line_start + text.len()).contains(&(span.start as usize))
        }
        _ => false,
    };
    let counterpart = (0..printed.line_count()).find(is_defined_here);
    let mention = counterpart.iter().flat_map(|&line| printed.mentions(line)).find_map(|mention| {
        let spelling = &printed.text()[mention.start as usize..mention.end as usize];
        let start = (offset.saturating_sub(spelling.len() - 1)..=offset).find(|&start| {
            let rest = text.get(start..).and_then(|rest| rest.strip_prefix(spelling));
            rest.is_some_and(|rest| !rest.starts_with(is_name_character))
        })?;
        Some((start..start + spelling.len(), mention.entity))
    });
    let subject = counterpart.map_or(Entity::None, |line| printed.subject(line));
    Cursor { module, line: text.to_owned(), offset, subject, mention }
}
