//! A diff of two stages that aligns lines by what they define, so that renumbering is no change.

mod align;
pub(super) mod words;

use std::rc::Rc;

use dixel_ir::print::Listing;
use serde::{Deserialize, Serialize};

pub(super) use self::align::Alignment;
use super::Trace;
use super::log::defined_function;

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

#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
pub enum Side {
    Before,
    After,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Line {
    /// Counted from 1 in the whole stage.
    pub number: u32,
    pub text: String,
    /// The changed stretches of a changed line, as UTF-16 offsets.
    pub marks: Vec<(u32, u32)>,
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
            let line = |listing: &Listing, line: u32, marks| Line {
                number: line + 1,
                text: listing.line(line as usize).into(),
                marks,
            };
            Row {
                kind: pair.kind,
                before: pair.before.map(|at| line(&alignment.before, at, before_marks)),
                after: pair.after.map(|at| line(&alignment.after, at, after_marks)),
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

    fn alignment(&self, request: &DiffRequest) -> Option<Rc<Alignment>> {
        if let Some(last) = self.last_diff.take().filter(|last| last.request == *request) {
            return self.last_diff.borrow_mut().insert(last).clone().into();
        }
        let (before, after) = (self.listing(request.before)?, self.listing(request.after)?);
        let stamps = (!self.summary.imported).then_some(self.stamps.as_slice());
        let alignment = Rc::new(Alignment::new(request.clone(), before, after, stamps));
        self.last_diff.replace(Some(alignment.clone()));
        Some(alignment)
    }
}

/// Lines added and removed between two listings, which share ids or not.
pub(super) fn count(before: Rc<Listing>, after: Rc<Listing>, shares_ids: bool) -> (u32, u32) {
    Alignment::new(DiffRequest::default(), before, after, shares_ids.then_some(&[])).counts()
}

/// The lines of a function's definition, or all lines.
pub(super) fn lines_of(listing: &Listing, function: Option<&str>) -> std::ops::Range<usize> {
    let count = listing.line_count();
    let Some(name) = function else { return 0..count };
    let start = (0..count).find(|&line| defined_function(listing.line(line)) == Some(name)).unwrap_or(count);
    start..(start..count).find(|&line| listing.line(line) == "}").map_or(count, |last| last + 1)
}
