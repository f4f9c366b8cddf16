//! What a check takes and gives, as plain data.

use serde::{Deserialize, Serialize};

/// The buffers to check on. Start from [`Inputs::default`], which makes them up from seed 0.
#[derive(Clone, PartialEq, Eq, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts", optional_fields))]
#[non_exhaustive]
pub struct Inputs {
    pub seed: u32,
    /// A seed gives several sets of buffers, from different ranges of values. This tries only one of them.
    pub round: Option<u32>,
    /// Buffers in the offload test suite's YAML, in place of made-up ones.
    pub pipeline: Option<String>,
    pub edits: Vec<Edit>,
    pub groups: Option<[u32; 3]>,
    pub wave_size: Option<u32>,
    /// The most scalar operations that a run of the input may take.
    pub max_steps: Option<u32>,
}

/// Replaces one value of a buffer. It has no effect if there is no such value.
#[derive(Clone, PartialEq, Eq, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts"))]
pub struct Edit {
    pub buffer: String,
    /// Counted through the whole of a resource array.
    pub index: usize,
    pub value: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts"))]
pub enum Verdict {
    Same,
    Differs,
    /// It could not be run, or its results could not be compared.
    NotRun,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts", optional_fields))]
#[non_exhaustive]
pub struct Report {
    /// `Differs` if any stage does, and `Same` only if every stage is.
    pub verdict: Verdict,
    /// The verdict and its reason, in a line.
    pub summary: String,
    /// The stages of the trace from its first IR on, then `container` if there is one.
    pub stages: Vec<StageCheck>,
    pub finding: Option<Finding>,
    /// The buffers on which the finding shows, or else the first that were tried.
    pub preview: Preview,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts"))]
#[non_exhaustive]
pub struct StageCheck {
    pub name: String,
    pub verdict: Verdict,
    /// How it differs, or why it was not run.
    pub detail: String,
}

/// The first stage that differs from the input.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts", optional_fields))]
#[non_exhaustive]
pub struct Finding {
    /// An index into [`Report::stages`].
    pub stage: usize,
    pub pass: String,
    /// Absent if the stage stops with a fault, such as an access out of bounds.
    pub value: Option<WrongValue>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts", optional_fields))]
#[non_exhaustive]
pub struct WrongValue {
    pub buffer: String,
    /// Absent for the buffer's counter.
    pub index: Option<usize>,
    pub expected: String,
    pub actual: String,
}

/// One run of the input.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts", optional_fields))]
#[non_exhaustive]
pub struct Preview {
    /// The [`Inputs::round`] that gives these buffers.
    pub round: u32,
    pub groups: [u32; 3],
    pub tables: Vec<Table>,
    /// Why the input could not be run.
    pub error: Option<String>,
    /// Why its results may not be the only right ones, and which of the pipeline's `Results` fail.
    pub warnings: Vec<String>,
}

/// A buffer's values as text. Of a long buffer, these are the first 4096.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts", optional_fields))]
#[non_exhaustive]
pub struct Table {
    pub name: String,
    /// Such as `u1`, or `input` or `output` for a row of a signature.
    pub binding: String,
    pub format: &'static str,
    pub before: Vec<String>,
    /// What the input leaves in a writable buffer. An undefined value is `undef`.
    pub after: Option<Vec<String>>,
    /// What the first stage that differs leaves in it.
    pub wrong: Option<Vec<String>>,
}

/// Whether two compilers' shaders compute the same.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "check.ts"))]
#[non_exhaustive]
pub struct Agreement {
    pub verdict: Verdict,
    /// The verdict's reason, in a line.
    pub summary: String,
    /// The instructions that the compared runs reached: in the shader, then in the reference.
    pub reached: [usize; 2],
    /// All their instructions, in the same order.
    pub instructions: [usize; 2],
    /// The sets of inputs on which they agreed.
    pub rounds: usize,
    /// What was left out of the comparison.
    pub notes: Vec<String>,
}
