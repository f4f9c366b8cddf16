//! Runs the pipeline, taking a snapshot after each pass that changed something.

use std::rc::Rc;

use dixel_ir::print::{list_outline, print};
use dixel_ir::{Id, InstId, Module, Value};
use dixel_passes::Step;

use super::snapshots::Recipe;
use super::{Stage, Trace, diff};
use crate::passes::plan;
use crate::session::{Reports, Session};
use crate::{Emit, Options, emit};

impl Trace {
    pub(super) fn record(source: &str, options: &Options) -> Self {
        let mut trace = Self::empty(source, options);
        let mut reports = Reports::default();
        let input = Stage { name: "input".into(), title: "Input".into(), ..Stage::default() };
        match Session::start(source, options, &mut reports) {
            Some(mut session) => {
                trace.describe(&session.module, session.context.validator(&session.module));
                trace.summary.stages.push(input);
                let steps = reports.ok(plan(options));
                let finished = trace.run(&mut session, steps.as_deref().unwrap_or_default(), &mut reports);
                let is_lowered = steps.iter().flatten().any(|step| step.pass.name == "dxil-prepare");
                if finished && is_lowered && options.emit == Emit::Container && options.stop_after.is_none() {
                    trace.written = emit::container(&mut session, options, true, &mut reports);
                }
                trace.stamps = session.module.inst_ids().map(|inst| session.module[inst].stamp).collect();
                trace.summary.log = session.context.output;
            }
            None => {
                trace.summary.stages.push(Stage { failed: true, ..input });
                trace.snapshot_of.push(trace.snapshots.add(Recipe::Verbatim(source.to_owned()), None));
            }
        }
        trace.summary.diagnostics = reports.locate(source);
        trace
    }

    /// Returns whether every pass succeeded.
    fn run(&mut self, session: &mut Session, steps: &[Step], reports: &mut Reports) -> bool {
        let mut before = Rc::new(session.module.clone());
        let mut snapshot = self.snapshots.add(Recipe::Replay(0), Some(before.clone()));
        self.snapshot_of.push(snapshot);
        for (done, step) in steps.iter().enumerate() {
            let revision = session.module.revision();
            let failed = !session.run(step, reports);
            let may_differ = !failed && session.module.revision() != revision;
            let counts = may_differ.then(|| count_changes(&before, &session.module)).flatten();
            if counts.is_some() {
                before = Rc::new(session.module.clone());
                snapshot = self.snapshots.add(Recipe::Replay(done + 1), Some(before.clone()));
            }
            let (added, removed) = counts.unwrap_or_default();
            let (name, title, ours) = (step.pass.name.to_owned(), step.pass.title.to_owned(), step.pass.is_ours());
            self.summary.stages.push(Stage { name, title, changed: counts.is_some(), added, removed, ours, failed });
            self.snapshot_of.push(snapshot);
            if failed {
                return false;
            }
        }
        true
    }
}

/// Lines added and removed, or `None` if both modules print the same. Bodies are compared by id, without printing.
fn count_changes(before: &Module, after: &Module) -> Option<(u32, u32)> {
    let (mut added, mut removed) = diff::count(list_outline(before).into(), list_outline(after).into(), true);
    for inst in after.inst_ids() {
        let was_there = inst.index() < before.inst_capacity() && !before.is_erased(inst);
        let is_there = !after.is_erased(inst);
        if !(was_there && is_there && is_same(before, after, inst)) {
            added += u32::from(is_there);
            removed += u32::from(was_there);
        }
    }
    (added + removed > 0 || print(before) != print(after)).then_some((added, removed))
}

fn is_same(before: &Module, after: &Module, inst: InstId) -> bool {
    let (old, new) = (&before[inst], &after[inst]);
    let reads_the_same =
        |(old, new): (Value, Value)| old == new || (before.has_name(old) && before.name(old) == after.name(new));
    (old.op, old.ty, old.flags, old.attachments) == (new.op, new.ty, new.flags, new.attachments)
        && before.operand_count(inst) == after.operand_count(inst)
        && before.operands(inst).zip(after.operands(inst)).all(reads_the_same)
        && before.name(Value::Inst(inst)) == after.name(Value::Inst(inst))
}
