//! Follows a value through the source and every stage.

use dixel_ir::print::{Entity, Listing, value_text};
use dixel_ir::{Id, InstId, SideTable, Span, Value};
use serde::Serialize;

use super::diff::words::words;
use super::diff::{inst_at, lines_of};
use super::log::defined_function;
use super::source::Extent;
use super::{SourceRange, Spot, Trace};
use crate::{Language, Site};

/// A value may have more uses, but no reader looks at them.
const MOST_USES: usize = 1000;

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
    /// The rules that this stage's pass applied to it.
    pub rules: Vec<&'static str>,
    /// Whether there is no telling which lines are about it, as for a numbered value in another dump of a log.
    pub unknown: bool,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Following {
    pub name: String,
    /// The lines of the main file that the value comes from.
    pub source: Vec<u32>,
    /// The lines of the main file that use it.
    pub source_uses: Vec<u32>,
    /// The same in any file, with columns.
    #[cfg_attr(test, ts(optional))]
    pub origin: Option<SourceRange>,
    pub used_at: Vec<SourceRange>,
    /// Every stage, or in a very large trace those that were looked at last.
    pub stages: Vec<StageLines>,
}

impl Trace {
    /// The value at a place, or else the one that its line defines. In HLSL, the expression there.
    pub fn follow(&self, place: impl Into<Spot>) -> Option<Following> {
        let place = place.into();
        if self.summary.imported {
            return self.follow_by_name(&place);
        }
        if self.is_before_ir(&place) {
            return self.follow_expression(&place);
        }
        let cursor = self.cursor(&place)?;
        let (module, value) = (&*cursor.module, cursor.value()?);
        let (span, family) = (module.span_of(value), self.family(value.as_inst()));
        let (extent, heirs) = (self.extents(span).next(), self.heirs(&family));
        let mut stages = self.in_each_stage(|stage, listing| {
            if stage < self.first_ir_stage() {
                return extent.as_ref().map(|extent| self.lines_of_text(stage, extent)).unwrap_or_default();
            }
            let is_related = |other: Value| match (value, other) {
                (_, Value::Inst(other)) => family[other] || heirs[other].is_some_and(|since| since <= stage),
                // A global that replaces another keeps its span.
                (Value::Global(_), Value::Global(_)) => {
                    !span.is_none() && self.module(stage).is_some_and(|module| module.span_of(other) == span)
                }
                _ => false,
            };
            lines_about(listing, value, &is_related)
        });
        self.add_rules(&mut stages, &family);
        let name = match value {
            Value::Inst(inst) if module[inst].ty == dixel_ir::TypeId::VOID => module[inst].op.name().to_owned(),
            Value::Meta(_) => {
                cursor.mention.map_or(cursor.line.split(' ').next()?, |(range, _)| &cursor.line[range]).to_owned()
            }
            _ => value_text(module, value),
        };
        let span = if matches!(value, Value::Block(_)) { Span::NONE } else { span };
        let uses: Vec<Span> = module.users(value).map(|user| module.span_of(user)).collect();
        Some(Following {
            name,
            source: self.source_line(span).into_iter().collect(),
            source_uses: sorted(uses.iter().filter_map(|&span| self.source_line(span))),
            origin: SourceRange::of(&self.sources, span),
            used_at: sorted(uses.iter().take(MOST_USES).filter_map(|&span| SourceRange::of(&self.sources, span))),
            stages,
        })
    }

    fn follow_expression(&self, place: &Spot) -> Option<Following> {
        let expression = self.expression(place)?;
        let (extent, heirs) = (&expression.extent, self.heirs(&expression.own));
        let mut stages = self.in_each_stage(|stage, listing| {
            if stage < self.first_ir_stage() {
                return self.lines_of_text(stage, extent);
            }
            let mut lines = StageLines::default();
            for (line, inst) in (0..listing.line_count()).filter_map(|line| Some((line, inst_at(listing, line)?))) {
                if expression.own[inst] {
                    lines.definitions.push(line as u32 + 1);
                } else if expression.within[inst] || heirs[inst].is_some_and(|since| since <= stage) {
                    lines.related.push(line as u32 + 1);
                }
            }
            lines
        });
        self.add_rules(&mut stages, &expression.own);
        let file = &self.sources.files()[extent.file];
        let origin = SourceRange::from(Site::in_file(file, extent.bytes.clone()));
        let source = if extent.file == 0 { vec![origin.line] } else { Vec::new() };
        let name = shortened(file.text.get(extent.bytes.clone())?);
        Some(Following { name, source, source_uses: Vec::new(), origin: Some(origin), used_at: Vec::new(), stages })
    }

    /// The lines of the preprocessed text that hold some source, or those of the tree that stand for it and its parts.
    fn lines_of_text(&self, stage: usize, extent: &Extent) -> StageLines {
        let is_tree = self.summary.stages[stage].language == Language::Tree;
        let mut lines = StageLines::default();
        for (line, &span) in (1..).zip(&self.line_spans[stage]) {
            if self.extents(span).any(|own| if is_tree { own == *extent } else { own.overlaps(extent) }) {
                lines.definitions.push(line);
            } else if self.extents(span).any(|own| extent.holds(&own)) {
                lines.related.push(line);
            }
        }
        lines
    }

    fn members<'t>(&self, set: &'t SideTable<InstId, bool>) -> impl Iterator<Item = InstId> + use<'t> {
        (0..self.stamps.len()).map(InstId::from_index).filter(|&inst| set[inst])
    }

    /// The instructions that took over from some others, each with the stage from which it stands for them.
    fn heirs(&self, replaced: &SideTable<InstId, bool>) -> SideTable<InstId, Option<usize>> {
        let mut heirs: SideTable<InstId, Option<usize>> = SideTable::default();
        for mut inst in self.members(replaced) {
            while let Some((stage, heir)) = self.rules.replacement(inst).filter(|&(_, heir)| heirs[heir].is_none()) {
                (heirs[heir], inst) = (Some(stage), heir);
            }
        }
        for (index, stamp) in self.stamps.iter().enumerate() {
            if let Some(since) = stamp.origin.and_then(|origin| heirs[origin]) {
                heirs[InstId::from_index(index)].get_or_insert(since);
            }
        }
        heirs
    }

    fn add_rules(&self, stages: &mut [StageLines], insts: &SideTable<InstId, bool>) {
        let insts: Vec<InstId> = self.members(insts).collect();
        for lines in stages.iter_mut().filter(|lines| !self.summary.stages[lines.stage].rules.is_empty()) {
            lines.rules = sorted(insts.iter().filter_map(|&inst| self.rules.of(inst, lines.stage..=lines.stage)));
        }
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
    fn follow_by_name(&self, place: &Spot) -> Option<Following> {
        let (cursor, here) = (self.cursor(place)?, self.listing(place.stage?)?);
        let name = value_text(&cursor.module, cursor.value()?);
        let enclosing = (0..place.line as usize).rev().find_map(|line| defined_function(here.line(line)));
        let function = enclosing.filter(|_| name.starts_with('%'));
        let is_numbered = name[1..].starts_with(|first: char| first.is_ascii_digit());
        let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|suffix| suffix.starts_with('.'));
        let stages = self.in_each_stage(|_, listing| {
            let range = lines_of(listing, function);
            let is_as_here = || {
                range.clone().map(|line| listing.line(line)).eq(lines_of(&here, function).map(|line| here.line(line)))
            };
            let unknown = is_numbered && !is_as_here();
            let mut lines = StageLines { unknown, ..StageLines::default() };
            for line in range.clone().filter(|_| !unknown) {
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
        Some(Following { name, source: Vec::new(), source_uses: Vec::new(), origin: None, used_at: Vec::new(), stages })
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// An expression on one short line.
fn shortened(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut line = text.split_whitespace().take(LONGEST).collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(LONGEST) {
        line.replace_range(end.., "…");
    }
    line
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
