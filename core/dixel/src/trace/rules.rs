//! Which of the optimizer's rules touched each instruction.

use std::ops::RangeInclusive;

use dixel_ir::{Id, InstId, Stamp, Value};
use dixel_passes::Rewrite;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct RuleCount {
    pub rule: &'static str,
    pub count: u32,
}

#[derive(Default)]
pub(super) struct Rules {
    /// For each instruction that was changed, erased or made by a rule: the stage and the rule, in order.
    touched: FxHashMap<InstId, Vec<(usize, &'static str)>>,
    /// The stage at which an instruction's users were given another instruction.
    replaced: FxHashMap<InstId, (usize, InstId)>,
}

impl Rules {
    /// Takes in a pass's rewrites, and counts them by rule. Its own instructions start at `first_new`.
    pub fn record(&mut self, stage: usize, rewrites: &[Rewrite], stamps: &[Stamp], first_new: usize) -> Vec<RuleCount> {
        let mut counts = IndexMap::<_, u32, FxBuildHasher>::default();
        for &Rewrite { inst, replacement, rule } in rewrites {
            *counts.entry(rule).or_default() += 1;
            self.touched.entry(inst).or_default().push((stage, rule));
            self.replaced.extend(replacement.and_then(Value::as_inst).map(|other| (inst, (stage, other))));
        }
        for (index, stamp) in stamps.iter().enumerate().skip(first_new).filter(|_| !rewrites.is_empty()) {
            if let Some(rule) = stamp.origin.and_then(|origin| self.of(origin, stage..=stage)) {
                self.touched.entry(InstId::from_index(index)).or_default().push((stage, rule));
            }
        }
        counts.into_iter().map(|(rule, count)| RuleCount { rule, count }).collect()
    }

    /// The first rule that touched an instruction within some stages.
    pub fn of(&self, inst: InstId, stages: RangeInclusive<usize>) -> Option<&'static str> {
        self.touched.get(&inst)?.iter().find(|(stage, _)| stages.contains(stage)).map(|&(_, rule)| rule)
    }

    pub fn replacement(&self, inst: InstId) -> Option<(usize, InstId)> {
        self.replaced.get(&inst).copied()
    }
}
