//! The lines of a stage that a reader of its code may want out of the way.

use dixel_ir::Value;
use dixel_ir::print::{Entity, Listing};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{RowRange, Trace};

/// Runs of lines, counted from 0, each with the blank lines after it.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Asides {
    /// Named types, functions without a body, and groups of attributes.
    pub declarations: Vec<RowRange>,
    /// All metadata but `!dx.*` and what that refers to.
    pub metadata: Vec<RowRange>,
}

impl Trace {
    /// `None` if there is no such stage. A log's lines are not known well enough, and have none.
    pub fn asides(&self, stage: usize) -> Option<Asides> {
        let listing = self.listing(stage)?;
        if self.summary.imported || stage < self.first_ir_stage() {
            return Some(Asides::default());
        }
        let is_dxils = dxil_metadata(&listing);
        let is_declaration = |line: usize| {
            let is_comment = listing.line(line).starts_with("; Function Attrs") && line + 1 < listing.line_count();
            ["declare ", "attributes ", "%"]
                .iter()
                .any(|it| listing.line(line + usize::from(is_comment)).starts_with(it))
        };
        Some(Asides {
            declarations: runs(&listing, &is_declaration),
            metadata: runs(&listing, &|line| listing.line(line).starts_with('!') && !is_dxils[line]),
        })
    }
}

/// For each line, whether it names `!dx.*` metadata or defines a node to which such a line leads.
fn dxil_metadata(listing: &Listing) -> Vec<bool> {
    let lines = 0..listing.line_count();
    let is_node = |&line: &usize| matches!(listing.subject(line), Entity::Value(Value::Meta(_)));
    let nodes: FxHashMap<_, _> = lines.clone().filter(is_node).map(|line| (listing.subject(line), line)).collect();
    let mut work: Vec<usize> = lines.clone().filter(|&line| listing.line(line).contains("!dx.")).collect();
    let mut is_reached = vec![false; lines.len()];
    while let Some(line) = work.pop() {
        if !std::mem::replace(&mut is_reached[line], true) {
            work.extend(listing.mentions(line).iter().filter_map(|mention| nodes.get(&mention.entity)));
        }
    }
    is_reached
}

fn runs(listing: &Listing, belongs: &dyn Fn(usize) -> bool) -> Vec<RowRange> {
    let mut runs: Vec<RowRange> = Vec::new();
    for line in 0..listing.line_count() {
        match runs.last_mut() {
            Some(run) if run.end == line && (listing.line(line).is_empty() || belongs(line)) => run.end += 1,
            _ if belongs(line) => runs.push(RowRange { start: line, end: line + 1 }),
            _ => {}
        }
    }
    runs
}
