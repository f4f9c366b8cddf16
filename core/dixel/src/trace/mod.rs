//! The IR after every pass, and what can be asked of it: diffs, a value's history, help, and its bits.

mod asides;
mod bits;
mod cost;
mod cursor;
mod diff;
mod follow;
mod graph;
mod hover;
mod log;
mod record;
mod rules;
mod snapshots;
mod source;
mod summary;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use dixel_container::Written;
use dixel_ir::print::Listing;
use dixel_ir::{Module, SourceMap, Span, Stamp};
use serde::Deserialize;

pub use self::asides::Asides;
pub use self::bits::{BitOrigin, BitRange};
pub use self::cost::{Cost, Counts, LineCost};
pub(crate) use self::diff::words;
pub use self::diff::{DiffRequest, DiffSummary, Line, Row, RowKind, RowRange, Side};
pub use self::follow::{Following, StageLines};
pub use self::graph::{Graph, GraphBlock, GraphEdge};
pub use self::hover::Help;
pub(crate) use self::log::defined_function;
pub use self::rules::RuleCount;
use self::snapshots::{Recipe, Snapshots};
pub use self::source::{SourceRange, Spot};
pub use self::summary::{Phase, PipelineStep, Remark, Stage, Summary};
pub use crate::hlsl::EntryPoint;
pub use crate::input::banners::is_log;
use crate::{Input, Language, Options};

/// A character of a stage, or of the source if there is no stage. Lines and UTF-16 columns count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
pub struct Place {
    pub stage: Option<usize>,
    pub line: u32,
    pub column: u32,
}

/// A compilation that keeps every stage. Stages are printed only when they are asked for.
///
/// ```
/// let source = r#"target triple = "dxil-pc-shadermodel6.6-library"
///     define float @f(float %x) {
///       %y = fneg float %x
///       ret float %y
///     }"#;
/// let trace = dixel::trace::Trace::new(source, &dixel::Options::default());
/// let legalize = trace.summary().stages.iter().position(|stage| stage.name == "dxil-legalize").unwrap();
/// assert!(trace.text(legalize - 1).unwrap().contains("fneg"));
/// assert!(trace.text(legalize).unwrap().contains("fsub"));
/// ```
pub struct Trace {
    sources: SourceMap,
    program: Option<dixel_hlsl::tree::Program>,
    /// For each stage before the IR, the source of each line.
    line_spans: Vec<Vec<Span>>,
    rules: rules::Rules,
    summary: Summary,
    /// For each stage, which snapshot shows it.
    snapshot_of: Vec<usize>,
    snapshots: Snapshots,
    /// The stages that have a snapshot of their own, but no counts yet.
    uncounted: VecDeque<usize>,
    /// The stamp of every instruction that was ever made, by id.
    stamps: Vec<Stamp>,
    written: Option<Written>,
    /// Whether the stages are modules of their own.
    holds_variants: bool,
    last_diff: RefCell<Option<Rc<diff::Alignment>>>,
}

impl Trace {
    /// Compiles `source`, or imports it if it is a `-print-after-all` log.
    pub fn new(source: &str, options: &Options) -> Self {
        Self::of(&Input::ir(source), options)
    }

    /// As [`Self::new`], for HLSL too.
    pub fn of(input: &Input, options: &Options) -> Self {
        let mut trace = Self::uncounted(input, options);
        while trace.count_next() {}
        trace
    }

    /// As [`Self::of`], in a third of the time: a stage may lack its counts of lines, and be marked as changed though
    /// it prints the same, until [`Self::count_next`] has come to it.
    pub fn uncounted(input: &Input, options: &Options) -> Self {
        let is_log = input.language() == Language::Ir && is_log(input.text());
        if is_log { Self::from_log(input.text()) } else { Self::record(input, options) }
    }

    /// Two modules' texts as stages 0 and 1, whose diff pays no heed to what their locals are called. For the page only.
    #[doc(hidden)]
    pub fn of_variants(before: &str, after: &str) -> Self {
        let mut trace = Self { holds_variants: true, ..Self::empty(&Options::default()) };
        for (name, text) in [("before", before), ("after", after)] {
            let snapshot = trace.snapshots.add(Recipe::Text(text.to_owned()), None);
            trace.add_stage(Stage::new(name, name, Phase::Backend), snapshot);
        }
        trace
    }

    fn empty(options: &Options) -> Self {
        Self {
            sources: SourceMap::default(),
            program: None,
            line_spans: Vec::new(),
            rules: rules::Rules::default(),
            summary: Summary::default(),
            snapshot_of: Vec::new(),
            snapshots: Snapshots::new(options),
            uncounted: VecDeque::new(),
            stamps: Vec::new(),
            written: None,
            holds_variants: false,
            last_diff: RefCell::default(),
        }
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The container, if the pipeline ran to its end and lowered the module.
    pub fn container(&self) -> Option<&[u8]> {
        self.written.as_ref().map(|written| written.bytes.as_slice())
    }

    pub fn text(&self, stage: usize) -> Option<String> {
        Some(self.listing(stage)?.text().to_owned())
    }

    /// The stage of the first IR. Those before it are the front end's texts.
    pub fn first_ir_stage(&self) -> usize {
        self.line_spans.len()
    }

    fn add_stage(&mut self, stage: Stage, snapshot: usize) {
        self.summary.stages.push(stage);
        self.snapshot_of.push(snapshot);
    }

    /// The module at a stage; `None` if its text does not parse and verify.
    pub(crate) fn module(&self, stage: usize) -> Option<Rc<Module>> {
        self.snapshots.module(*self.snapshot_of.get(stage)?)
    }

    /// The stage as it is shown: as we print it, or as the log has it.
    fn listing(&self, stage: usize) -> Option<Rc<Listing>> {
        Some(self.snapshots.listing(*self.snapshot_of.get(stage)?))
    }

    /// Fills in what the summary says about the input.
    fn describe(&mut self, module: &Module, validator: Option<dixel_dxil::Version>) {
        let summary = &mut self.summary;
        summary.functions = module.definitions().into_iter().map(|function| module.name(function).to_owned()).collect();
        summary.triple.clone_from(&module.triple);
        if let Some(target) =
            dixel_dxil::Target::parse(&module.triple).ok().filter(|_| module.triple.starts_with("dxil"))
        {
            (summary.shader_model, summary.stage) = (target.shader_model.to_string(), target.stage.name().to_owned());
        }
        summary.validator_version = validator.map(|version| version.to_string()).unwrap_or_default();
    }
}
