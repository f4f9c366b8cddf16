//! Runs the front end and the pipeline, taking a snapshot after each step that changed something.

use std::rc::Rc;

use dixel_ir::{Id, Module, Span};
use dixel_passes::step_name;
use rustc_hash::FxHashSet;

use super::snapshots::{Recipe, Replay};
use super::{Phase, PipelineStep, Remark, SourceRange, Stage, Trace};
use crate::hlsl::{Front, entry_points, files_read, joined};
use crate::passes::{Likeness, Plan, plan};
use crate::session::{Opened, Reports, Session};
use crate::{Emit, Input, Language, Options, emit};

/// More remarks than this from one pass are the same advice over and over.
const MOST_REMARKS: usize = 200;

impl Trace {
    pub(super) fn record(input: &Input, options: &Options) -> Self {
        let mut reports = Reports::default();
        let Opened { options, pipeline, front, session } = Opened::new(input, options, true, &mut reports);
        let mut trace = Self::empty(&options);
        (trace.summary.language, trace.summary.pipeline) =
            (input.language(), pipeline.iter().map(PipelineStep::of).collect());
        if let Some(front) = front {
            trace.add_front_end(front, &options, &mut reports);
        }
        let mut remarks = Vec::new();
        match session {
            Some(mut session) => {
                trace.describe(&session.module, session.context.validator(&session.module));
                let plan = reports.ok(plan(&options, &pipeline)).unwrap_or_default();
                trace.summary.passes = plan.chosen().map(|(_, step)| PipelineStep::of(step)).collect();
                let finished = trace.run(&mut session, &plan, &mut reports, &mut remarks);
                let is_lowered = plan.chosen().any(|(_, step)| step.pass.name == "dxil-prepare");
                if finished && is_lowered && options.emit == Emit::Container && options.stop_after.is_none() {
                    trace.written = emit::container(&mut session, &options, true, &mut reports);
                }
                trace.summary.log = session.context.output;
            }
            None if trace.snapshot_of.is_empty() || reports.has_errors() => trace.add_failure(input),
            None => {}
        }
        trace.mark_offending_lines(&reports);
        trace.written.take_if(|_| reports.has_errors());
        (trace.summary.diagnostics, trace.sources) = reports.finish(input.text());
        if input.language() == Language::Hlsl {
            trace.summary.files = files_read(&trace.sources).map(|file| file.name.clone()).collect();
        }
        let placed = |(stage, remark): (usize, dixel_passes::Remark)| Remark {
            stage,
            message: remark.message,
            source: SourceRange::of(&trace.sources, remark.span),
        };
        trace.summary.remarks = remarks.into_iter().map(placed).collect();
        trace
    }

    fn add_front_end(&mut self, mut front: Front, options: &Options, reports: &mut Reports) {
        let summary = &mut self.summary;
        front.flags.value("T").unwrap_or_default().clone_into(&mut summary.profile);
        summary.entry.clone_from(&front.options.entry);
        summary.level = front.flags.level();
        summary.entry_points = front.compiled.program.as_ref().map(entry_points).unwrap_or_default();
        if let Some(lines) = front.compiled.preprocessed.take() {
            self.add_text(Stage::new("preprocessed", "Preprocessed text", Phase::Source), Language::Hlsl, lines);
        }
        if let Some(program) = &front.compiled.program {
            let lines = dixel_hlsl::print_tree(program);
            self.add_text(Stage::new("tree", "Typed tree", Phase::FrontEnd), Language::Tree, lines);
        }
        if front.flags.is_for_root_signature() && !reports.has_errors() {
            let bytes = front.root_signature(options.sign, reports);
            self.written = bytes.map(|bytes| dixel_container::Written { bytes, instructions: Vec::new() });
        }
        self.program = front.compiled.program;
    }

    fn add_text(&mut self, stage: Stage, language: Language, lines: Vec<(String, Span)>) {
        let snapshot = self.snapshots.add(Recipe::Text(joined(&lines)), None);
        self.add_stage(Stage { language, changed: true, ..stage }, snapshot);
        self.line_spans.push(lines.into_iter().map(|(_, span)| span).collect());
    }

    fn first_ir(&self) -> Stage {
        match self.summary.language {
            Language::Hlsl => Stage { changed: true, ..Stage::new("input", "First IR", Phase::FrontEnd) },
            _ => Stage::new("input", "Input", Phase::Source),
        }
    }

    /// There is no first IR, so its stage shows what came before.
    fn add_failure(&mut self, input: &Input) {
        let language = self.summary.stages.last().map_or(input.language(), |last| last.language);
        let last = self.snapshot_of.last().copied();
        let snapshot = last.unwrap_or_else(|| self.snapshots.add(Recipe::Text(input.text().to_owned()), None));
        self.add_stage(Stage { failed: true, changed: false, language, ..self.first_ir() }, snapshot);
    }

    /// Returns whether every pass succeeded.
    fn run(
        &mut self,
        session: &mut Session,
        plan: &Plan,
        reports: &mut Reports,
        remarks: &mut Vec<(usize, dixel_passes::Remark)>,
    ) -> bool {
        let first = Rc::new(session.module.clone());
        let steps = plan.chosen().map(|(_, step)| step.clone()).collect();
        self.snapshots.replay = Some(Replay { first: first.clone(), context: session.context.clone(), steps });
        let snapshot = self.snapshots.add(Recipe::Replay(0), Some(first));
        self.add_stage(self.first_ir(), snapshot);
        self.copy_stamps(&session.module);
        session.context.explains = true;
        let mut phase = if self.summary.language == Language::Hlsl { Phase::Optimizer } else { Phase::Backend };
        for (done, (place, step)) in plan.chosen().enumerate() {
            let (revision, index) = (session.module.revision(), self.snapshot_of.len());
            let failed = !session.run(step, reports);
            let first_new = self.stamps.len();
            self.copy_stamps(&session.module);
            let changed = !failed && session.module.revision() != revision;
            let snapshot = if changed {
                self.uncounted.push_back(index);
                self.snapshots.add(Recipe::Replay(done + 1), Some(Rc::new(session.module.clone())))
            } else {
                self.snapshot_of[index - 1]
            };
            if starts_backend(step.pass.name) {
                phase = Phase::Backend;
            }
            let stage = Stage {
                id: step_name(&plan.steps, place),
                spelling: step.to_string(),
                likeness: Some(Likeness::of(step.pass)),
                ours: step.pass.is_ours(),
                rules: self.rules.record(index, &session.context.rewrites, &self.stamps, first_new),
                changed,
                failed,
                ..Stage::new(step.pass.name, step.pass.title, phase)
            };
            self.add_stage(stage, snapshot);
            // A snapshot that is dropped before it was counted would have to be made again.
            while self.snapshots.is_filling_up() && self.count_next() {}
            remarks.extend(session.context.remarks.drain(..).take(MOST_REMARKS).map(|remark| (index, remark)));
            if failed {
                return false;
            }
        }
        true
    }

    /// Counts the lines that one more pass added and removed. False if every stage had its counts already.
    pub fn count_next(&mut self) -> bool {
        let Some(index) = self.uncounted.pop_front() else { return false };
        let (before, after) = (self.snapshot_of[index - 1], self.snapshot_of[index]);
        let counts = self.count_changes(before, after);
        let stage = &mut self.summary.stages[index];
        (stage.changed, (stage.added, stage.removed)) = (counts.is_some(), counts.unwrap_or_default());
        if counts.is_none() {
            self.snapshot_of[index..].iter_mut().take_while(|it| **it == after).for_each(|it| *it = before);
            self.snapshots.forget(after);
        }
        true
    }

    fn mark_offending_lines(&mut self, reports: &Reports) {
        let Some(stage) = self.summary.stages.iter().position(|stage| stage.failed) else { return };
        let spans: FxHashSet<Span> = reports.errors().map(|error| error.span).filter(|span| !span.is_none()).collect();
        let Some(listing) = self.listing(stage) else { return };
        let lines = (0..listing.line_count()).filter(|&line| spans.contains(&self.span_of_line(stage, &listing, line)));
        self.summary.stages[stage].offending_lines = lines.map(|line| line as u32 + 1).collect();
    }

    fn copy_stamps(&mut self, module: &Module) {
        let known = self.stamps.len();
        self.stamps.extend(module.inst_ids().filter(|inst| inst.index() >= known).map(|inst| module[inst].stamp));
    }
}

/// Most of the optimizer works on scalars, so the passes that make those count as part of it.
fn starts_backend(pass: &str) -> bool {
    matches!(pass, "dxil-legalize" | "dxil-translate-metadata" | "dxil-op-lower")
}
