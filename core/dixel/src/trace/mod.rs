//! The IR after every pass, and what can be asked of it: diffs, a value's history, help, and its bits.

mod bits;
mod cursor;
mod diff;
mod follow;
mod graph;
mod hover;
mod log;
mod record;
mod snapshots;

use std::cell::RefCell;
use std::rc::Rc;

use dixel_container::Written;
use dixel_ir::print::Listing;
use dixel_ir::{Module, Stamp};
use serde::{Deserialize, Serialize};

pub use self::bits::{BitOrigin, BitRange};
pub use self::diff::{DiffRequest, DiffSummary, Line, Row, RowKind, RowRange, Side};
pub use self::follow::{Following, StageLines};
pub use self::graph::{Graph, GraphBlock, GraphEdge};
pub use self::hover::Help;
pub use self::log::is_log;
use self::snapshots::Snapshots;
use crate::diagnostic::SourceLines;
use crate::{Diagnostic, Options};

/// The IR at one point: the input, or the result of a pass.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Stage {
    /// `input`, or the name of the pass.
    pub name: String,
    pub title: String,
    pub changed: bool,
    /// Lines that the pass added or changed.
    pub added: u32,
    /// Lines that the pass removed or changed.
    pub removed: u32,
    /// Whether LLVM has no such pass.
    pub ours: bool,
    /// Whether an error ended the pipeline here. The stage then shows the IR that the pass was given.
    pub failed: bool,
}

#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Summary {
    /// The input, then one stage for each pass that ran.
    pub stages: Vec<Stage>,
    pub diagnostics: Vec<Diagnostic>,
    /// The names of the functions that the input defines.
    pub functions: Vec<String>,
    /// The target. Each of these is empty if it is not known.
    pub triple: String,
    pub shader_model: String,
    pub stage: String,
    pub validator_version: String,
    /// What printing passes wrote.
    pub log: String,
    /// Whether the stages were read from a log, not compiled here.
    pub imported: bool,
}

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
    source: String,
    source_lines: SourceLines,
    summary: Summary,
    /// For each stage, which snapshot shows it.
    snapshot_of: Vec<usize>,
    snapshots: Snapshots,
    /// The stamp of every instruction that was ever made, by id.
    stamps: Vec<Stamp>,
    written: Option<Written>,
    last_diff: RefCell<Option<Rc<diff::Alignment>>>,
}

impl Trace {
    /// Compiles `source`, or imports it if it is a `-print-after-all` log.
    pub fn new(source: &str, options: &Options) -> Self {
        if is_log(source) { Self::from_log(source) } else { Self::record(source, options) }
    }

    fn empty(source: &str, options: &Options) -> Self {
        Self {
            source: source.to_owned(),
            source_lines: SourceLines::new(source),
            summary: Summary::default(),
            snapshot_of: Vec::new(),
            snapshots: Snapshots::new(options),
            stamps: Vec::new(),
            written: None,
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

    /// The module at a stage; `None` if its text does not parse and verify.
    pub(crate) fn module(&self, stage: usize) -> Option<Rc<Module>> {
        self.snapshots.module(*self.snapshot_of.get(stage)?, &self.source)
    }

    /// The stage as it is shown: as we print it, or as the log has it.
    fn listing(&self, stage: usize) -> Option<Rc<Listing>> {
        Some(self.snapshots.listing(*self.snapshot_of.get(stage)?, &self.source))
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
