//! Follows a value through the source and every stage.

use dixel_ir::print::{Entity, Listing, value_text};
use dixel_ir::{Id, InstId, Module, SideTable, Span, Value};
use serde::Serialize;

use super::diff::lines_of;
use super::diff::words::words;
use super::log::defined_function;
use super::{Place, Trace};

/// Lines are counted from 1.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct StageLines {
    pub stage: usize,
    pub definitions: Vec<u32>,
    pub uses: Vec<u32>,
    /// What the value came from, or what became of it.
    pub related: Vec<u32>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Following {
    pub name: String,
    /// The lines of the source that the value comes from.
    pub source: Vec<u32>,
    /// The lines of the source that use it.
    pub source_uses: Vec<u32>,
    /// Every stage, or in a very large trace those that were looked at last.
    pub stages: Vec<StageLines>,
}

impl Trace {
    /// The value at a place, or else the one that its line defines.
    pub fn follow(&self, place: Place) -> Option<Following> {
        if self.summary.imported {
            return self.follow_by_name(place);
        }
        let cursor = self.cursor(place)?;
        let (module, value) = (&*cursor.module, cursor.value()?);
        let (span, family) = (module.span_of(value), self.family(value.as_inst()));
        let stages = self.in_each_stage(|stage, listing| {
            let is_related = |other: Value| match (value, other) {
                (_, Value::Inst(other)) => family[other],
                // A global that replaces another keeps its span.
                (Value::Global(_), Value::Global(_)) => {
                    !span.is_none() && self.module(stage).is_some_and(|module| module.span_of(other) == span)
                }
                _ => false,
            };
            lines_about(listing, value, &is_related)
        });
        let name = match value {
            Value::Inst(inst) if module[inst].ty == dixel_ir::TypeId::VOID => module[inst].op.name().to_owned(),
            Value::Meta(_) => {
                cursor.mention.map_or(cursor.line.split(' ').next()?, |(range, _)| &cursor.line[range]).to_owned()
            }
            _ => value_text(module, value),
        };
        let source =
            if matches!(value, Value::Block(_)) { Vec::new() } else { self.source_line(span).into_iter().collect() };
        Some(Following { name, source, source_uses: self.source_uses(module, value), stages })
    }

    pub(super) fn source_line(&self, span: Span) -> Option<u32> {
        (!span.is_none()).then(|| self.source_lines.line_of(span.start))
    }

    fn source_uses(&self, module: &Module, value: Value) -> Vec<u32> {
        let mut lines: Vec<u32> =
            module.users(value).filter_map(|user| self.source_line(module.span_of(user))).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// The instruction, and all that were made from it.
    pub(super) fn descendants(&self, inst: InstId) -> SideTable<InstId, bool> {
        let mut found = SideTable::default();
        found[inst] = true;
        // An instruction is younger than its origin.
        for (index, stamp) in self.stamps.iter().enumerate().skip(inst.index()) {
            if stamp.origin.is_some_and(|origin| found[origin]) {
                found[InstId::from_index(index)] = true;
            }
        }
        found
    }

    /// The instruction's descendants and ancestors.
    fn family(&self, inst: Option<InstId>) -> SideTable<InstId, bool> {
        let mut family = inst.map(|inst| self.descendants(inst)).unwrap_or_default();
        for ancestor in std::iter::successors(inst, |inst| self.stamps.get(inst.index())?.origin) {
            family[ancestor] = true;
        }
        family
    }

    /// Looks at each snapshot that is at hand once, and gives the answer for all of its stages.
    fn in_each_stage(&self, look: impl Fn(usize, &Listing) -> StageLines) -> Vec<StageLines> {
        let mut found: Vec<StageLines> = Vec::new();
        for (stage, &snapshot) in self.snapshot_of.iter().enumerate() {
            let lines = match found.last() {
                Some(last) if self.snapshot_of[last.stage] == snapshot => Some(last.clone()),
                _ if self.snapshots.is_at_hand(snapshot) => self.listing(stage).map(|listing| look(stage, &listing)),
                _ => None,
            };
            found.extend(lines.map(|lines| StageLines { stage, ..lines }));
        }
        found
    }

    /// A log has no stamps, so names stand in: `%x.i0` is taken to come from `%x`. Numbers hold within one dump only.
    fn follow_by_name(&self, place: Place) -> Option<Following> {
        let (cursor, here) = (self.cursor(place)?, self.listing(place.stage?)?);
        let name = value_text(&cursor.module, cursor.value()?);
        let enclosing = (0..place.line as usize).rev().find_map(|line| defined_function(here.line(line)));
        let function = enclosing.filter(|_| name.starts_with('%'));
        let is_numbered = name[1..].starts_with(|first: char| first.is_ascii_digit());
        let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|suffix| suffix.starts_with('.'));
        let stages = self.in_each_stage(|_, listing| {
            let mut lines = StageLines::default();
            for line in lines_of(listing, function).filter(|_| !is_numbered || listing.text() == here.text()) {
                let mut words = words(listing.line(line)).map(|(_, word)| word);
                match words.next().unwrap_or_default() {
                    first if first == name => lines.definitions.push(line as u32 + 1),
                    first if extends(first, &name) || extends(&name, first) => lines.related.push(line as u32 + 1),
                    _ if words.any(|word| word == name) => lines.uses.push(line as u32 + 1),
                    _ => {}
                }
            }
            lines
        });
        Some(Following { name, source: Vec::new(), source_uses: Vec::new(), stages })
    }
}

fn lines_about(listing: &Listing, value: Value, is_related: &dyn Fn(Value) -> bool) -> StageLines {
    let mut lines = StageLines::default();
    for line in 0..listing.line_count() {
        let is_mentioned = || listing.mentions(line).iter().any(|mention| mention.entity == Entity::Value(value));
        let list = match (listing.subject(line), value) {
            (Entity::Value(subject), _) if subject == value => &mut lines.definitions,
            (Entity::Value(Value::Func(_)), Value::Arg(_)) if is_mentioned() => &mut lines.definitions,
            (Entity::Value(subject), _) if is_related(subject) => &mut lines.related,
            _ if is_mentioned() => &mut lines.uses,
            _ => continue,
        };
        list.push(line as u32 + 1);
    }
    lines
}
