//! What a trace says about itself as a whole.

use serde::Serialize;

use super::{EntryPoint, RuleCount, SourceRange};
use crate::{Diagnostic, Language, Likeness};

/// A stretch of the way from the source to DXIL. Stages come in this order.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub enum Phase {
    #[default]
    Source,
    FrontEnd,
    Optimizer,
    Backend,
}

/// The program at one point: a text of the front end's, the first IR, or the result of a pass.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Stage {
    /// `preprocessed`, `tree`, `input` for the first IR, or the name of the pass.
    pub name: String,
    /// The name with the number of a later run: `sroa#2`.
    pub id: String,
    /// The name with the pass's parameters.
    pub spelling: String,
    pub phase: Phase,
    pub language: Language,
    /// For a pass that ran here.
    #[cfg_attr(test, ts(optional))]
    pub likeness: Option<Likeness>,
    /// The rules that the pass applied.
    pub rules: Vec<RuleCount>,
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
    /// If it did, the lines of this stage that the errors are about, counted from 1.
    pub offending_lines: Vec<u32>,
}

impl Stage {
    pub(super) fn new(name: &str, title: &str, phase: Phase) -> Self {
        Self {
            name: name.into(),
            id: name.into(),
            spelling: name.into(),
            title: title.into(),
            phase,
            ..Self::default()
        }
    }
}

/// A pass in a pipeline.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct PipelineStep {
    pub name: &'static str,
    /// The name with the pass's parameters, as `-passes` takes it.
    pub spelling: String,
    /// Whether LLVM has no such pass.
    pub ours: bool,
}

impl PipelineStep {
    pub(super) fn of(step: &dixel_passes::Step) -> Self {
        Self { name: step.pass.name, spelling: step.to_string(), ours: step.pass.is_ours() }
    }
}

/// What a pass declined to do, and why.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts", optional_fields))]
#[non_exhaustive]
pub struct Remark {
    pub stage: usize,
    pub message: String,
    pub source: Option<SourceRange>,
}

#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "trace.ts"))]
#[non_exhaustive]
pub struct Summary {
    /// The front end's texts, the first IR, then one stage for each pass that ran.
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
    pub language: Language,
    /// The passes that run unless the options name others.
    pub pipeline: Vec<PipelineStep>,
    /// The passes that the options choose, even those that an error kept from running.
    pub passes: Vec<PipelineStep>,
    pub remarks: Vec<Remark>,
    /// For HLSL: the files that were read, the main one first.
    pub files: Vec<String>,
    /// For HLSL: the functions that could be compiled.
    pub entry_points: Vec<EntryPoint>,
    /// For HLSL: what was compiled, as given or as guessed. A library has no entry.
    pub entry: String,
    pub profile: String,
    /// For HLSL: 0 for `-Od`, or 1 to 3.
    pub level: u8,
}
