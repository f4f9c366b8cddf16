//! What each line of the source costs, in instructions of each kind.

use std::collections::BTreeMap;

use dixel_ir::{InstId, Module, Op};
use serde::Serialize;

use super::Trace;

/// Instructions as they stand in a stage, not as often as they run.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct LineCost {
    pub file: String,
    /// From 1. Instructions that come from no line are counted at 0.
    pub line: u32,
    pub arithmetic: u32,
    pub samples: u32,
    pub loads: u32,
    /// With atomics.
    pub stores: u32,
    pub branches: u32,
    /// Handles, addresses, phis, moves between aggregates, and calls that are none of the above.
    pub other: u32,
}

impl LineCost {
    fn count_of(&mut self, module: &Module, inst: InstId) -> &mut u32 {
        match module[inst].op {
            Op::FNeg | Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select => &mut self.arithmetic,
            Op::Load { .. } => &mut self.loads,
            Op::Br | Op::Switch if module.operand_count(inst) > 1 => &mut self.branches,
            op if matches!(op.name(), "store" | "atomicrmw" | "cmpxchg") => &mut self.stores,
            _ => self.count_of_call(module.callee(inst).map_or("", |callee| module.name(callee))),
        }
    }

    /// By the class that an operation's function is named after.
    fn count_of_call(&mut self, callee: &str) -> &mut u32 {
        const ARITHMETIC: [&str; 9] =
            ["unary", "binary", "tertiary", "quaternary", "dot", "isspecialfloat", "legacy", "bitcast", "pack"];
        let class = callee.strip_prefix("dx.op.").and_then(|rest| rest.split('.').next()).unwrap_or_default();
        let class = class.to_ascii_lowercase();
        let starts = |names: &[&str]| names.iter().any(|name| class.starts_with(name));
        if starts(&["texturegather"]) || (starts(&["sample"]) && class != "sampleindex") {
            &mut self.samples
        } else if class.contains("store") || class.contains("atomic") {
            &mut self.stores
        } else if class.contains("load") && !class.contains("payload") {
            &mut self.loads
        } else if starts(&ARITHMETIC) || starts(&["unpack", "makedouble", "splitdouble"]) {
            &mut self.arithmetic
        } else {
            &mut self.other
        }
    }
}

impl Trace {
    /// The instructions of the last stage, by the line that they come from.
    pub fn costs(&self) -> Vec<LineCost> {
        let Some(module) = self.snapshot_of.len().checked_sub(1).and_then(|last| self.module(last)) else {
            return Vec::new();
        };
        let mut costs = BTreeMap::new();
        for inst in module.inst_ids().filter(|&inst| !module.is_erased(inst)) {
            let place = self.sources.file_range(module[inst].stamp.span).filter(|_| !self.summary.imported);
            let (file, line) =
                place.map_or((0, 0), |(file, bytes)| (file, self.sources.files()[file].line_of(bytes.start)));
            let name = || self.sources.files().get(file).map(|file| file.name.clone()).unwrap_or_default();
            let cost =
                costs.entry((file, line)).or_insert_with(|| LineCost { file: name(), line, ..LineCost::default() });
            *cost.count_of(&module, inst) += 1;
        }
        costs.into_values().collect()
    }
}
