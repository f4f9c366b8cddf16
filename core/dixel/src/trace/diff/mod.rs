//! A diff of two stages that aligns lines by what they define, so that renumbering is no change.

mod align;
mod locals;
pub(crate) mod words;

use std::rc::Rc;

use dixel_ir::print::Listing;
use serde::{Deserialize, Serialize};

use self::align::Kinship;
pub(super) use self::align::{Alignment, inst_at};
use super::log::defined_function;
use super::{SourceRange, Trace};

/// Two stages to compare, whole or in one function.
#[derive(Clone, PartialEq, Eq, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
pub struct DiffRequest {
    pub before: usize,
    pub after: usize,
    pub function: Option<String>,
}

/// Rows from `start` up to but without `end`, counted from 0.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
pub struct RowRange {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct DiffSummary {
    pub row_count: usize,
    /// The runs of rows that are not the same.
    pub changes: Vec<RowRange>,
    /// A changed line counts as added and as removed.
    pub added: u32,
    pub removed: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
pub enum RowKind {
    Same,
    Changed,
    Added,
    Removed,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
pub enum Side {
    Before,
    After,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct Line {
    /// Counted from 1 in the whole stage.
    pub number: u32,
    pub text: String,
    /// The changed stretches of a changed line, as UTF-16 offsets.
    pub marks: Vec<(u32, u32)>,
    /// What the line was made from.
    pub source: Option<SourceRange>,
    /// The rule that made, changed or removed it between the two stages.
    pub rule: Option<&'static str>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct Row {
    pub kind: RowKind,
    pub before: Option<Line>,
    pub after: Option<Line>,
}

impl Trace {
    /// `None` if there is no such stage.
    pub fn diff(&self, request: &DiffRequest) -> Option<DiffSummary> {
        let alignment = self.alignment(request)?;
        let mut changes: Vec<RowRange> = Vec::new();
        for (row, _) in alignment.pairs.iter().enumerate().filter(|(_, pair)| pair.kind != RowKind::Same) {
            match changes.last_mut() {
                Some(last) if last.end == row => last.end += 1,
                _ => changes.push(RowRange { start: row, end: row + 1 }),
            }
        }
        let (added, removed) = alignment.counts();
        Some(DiffSummary { row_count: alignment.pairs.len(), changes, added, removed })
    }

    /// Up to `count` rows of a diff, from row `start`.
    pub fn rows(&self, request: &DiffRequest, start: usize, count: usize) -> Vec<Row> {
        let Some(alignment) = self.alignment(request) else { return Vec::new() };
        let row = |pair: &align::Pair| {
            let (before_marks, after_marks) = alignment.marks(pair);
            let line = |stage, listing: &Listing, line: u32, marks| Line {
                source: SourceRange::of(&self.sources, self.span_of_line(stage, listing, line as usize))
                    .filter(|_| !self.summary.imported),
                rule: inst_at(listing, line as usize)
                    .filter(|_| pair.kind != RowKind::Same)
                    .and_then(|inst| self.rules.of(inst, request.before + 1..=request.after)),
                number: line + 1,
                text: listing.line(line as usize).into(),
                marks,
            };
            Row {
                kind: pair.kind,
                before: pair.before.map(|at| line(request.before, &alignment.before, at, before_marks)),
                after: pair.after.map(|at| line(request.after, &alignment.after, at, after_marks)),
            }
        };
        alignment.pairs.iter().skip(start).take(count).map(row).collect()
    }

    /// The row of a diff that shows a line, which is counted from 1.
    pub fn row_of_line(&self, request: &DiffRequest, side: Side, line: u32) -> Option<usize> {
        let wanted = Some(line.checked_sub(1)?);
        self.alignment(request)?
            .pairs
            .iter()
            .position(|pair| wanted == if side == Side::Before { pair.before } else { pair.after })
    }

    fn kinship(&self) -> Kinship<'_> {
        match (self.holds_variants, self.summary.imported) {
            (true, _) => Kinship::Strangers,
            (_, true) => Kinship::Dumps,
            _ => Kinship::Stamps(&self.stamps),
        }
    }

    fn alignment(&self, request: &DiffRequest) -> Option<Rc<Alignment>> {
        if let Some(last) = self.last_diff.take().filter(|last| last.request == *request) {
            return self.last_diff.borrow_mut().insert(last).clone().into();
        }
        let (before, after) = (self.listing(request.before)?, self.listing(request.after)?);
        let alignment = Rc::new(Alignment::new(request.clone(), before, after, self.kinship()));
        self.last_diff.replace(Some(alignment.clone()));
        Some(alignment)
    }

    /// Lines added and removed between two snapshots, as their diff shows them. `None` if they print the same.
    pub(super) fn count_changes(&self, before: usize, after: usize) -> Option<(u32, u32)> {
        let (before, after) = (self.snapshots.listing(before), self.snapshots.listing(after));
        let differ = before.text() != after.text();
        differ.then(|| Alignment::new(DiffRequest::default(), before, after, self.kinship()).counts())
    }
}

/// The lines of a function's definition, or all lines.
pub(super) fn lines_of(listing: &Listing, function: Option<&str>) -> std::ops::Range<usize> {
    let count = listing.line_count();
    let Some(name) = function else { return 0..count };
    let start = (0..count).find(|&line| defined_function(listing.line(line)) == Some(name)).unwrap_or(count);
    start..(start..count).find(|&line| listing.line(line) == "}").map_or(count, |last| last + 1)
}
