//! What is known of a lit test, as plain data.

use serde::Serialize;

use crate::Options;

/// One pipeline of a RUN line.
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "lit.ts", optional_fields))]
#[non_exhaustive]
pub struct Run {
    /// Counted from 1.
    pub line: u32,
    /// As it is written, with continued lines joined. It names the run in links.
    pub command: String,
    /// The target, and all the passes that lie between the test's IR and this run's output.
    pub options: Option<Options>,
    /// The tool, flag, pass or file that it needs and Dixel lacks, as a sentence.
    pub missing: Option<String>,
    /// Whether FileCheck reads its output.
    pub is_checked: bool,
    /// The bytes of the test that it compiles.
    #[serde(skip)]
    pub(super) part: std::ops::Range<usize>,
    /// Among all the test's pipelines.
    #[serde(skip)]
    pub(super) index: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "lit.ts"))]
#[non_exhaustive]
pub enum Verdict {
    #[default]
    Holds,
    Fails,
    /// FileCheck stops before this line.
    NotReached,
    /// Dixel cannot tell.
    Unsupported,
}

/// What came of a [`Run`].
#[derive(Clone, PartialEq, Eq, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "lit.ts", optional_fields))]
#[non_exhaustive]
pub struct Outcome {
    pub verdict: Verdict,
    /// What went wrong, unless one of the checks says it.
    pub message: Option<String>,
    /// What FileCheck was given. If that is nothing, what the commands printed.
    pub output: String,
    pub checks: Vec<Check>,
    /// Why it fails on purpose.
    pub difference: Option<Difference>,
}

/// FileCheck's verdict on one directive.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "lit.ts", optional_fields))]
#[non_exhaustive]
pub struct Check {
    /// In the test, counted from 1. An `--implicit-check-not` has none.
    pub line: Option<u32>,
    /// From its prefix on.
    pub text: String,
    pub verdict: Verdict,
    pub message: Option<String>,
    /// The line of the output where it matches, or else where the search for it began.
    pub output_line: Option<u32>,
}

/// A row of `docs/llvm-differences.md`.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "lit.ts"))]
#[non_exhaustive]
pub struct Difference {
    pub name: &'static str,
    /// What LLVM does.
    pub llvm: &'static str,
    /// What Dixel does.
    pub dixel: &'static str,
}

/// Why something does not hold.
#[derive(Clone, Debug)]
pub(super) struct Trouble {
    pub verdict: Verdict,
    pub message: String,
}

pub(super) fn fails(message: impl Into<String>) -> Trouble {
    Trouble { verdict: Verdict::Fails, message: message.into() }
}

pub(super) fn unsupported(message: String) -> Trouble {
    Trouble { verdict: Verdict::Unsupported, message }
}

/// `what` is a noun, such as "the tool llvm-dis".
pub(super) fn lacks(what: impl AsRef<str>) -> Trouble {
    unsupported(format!("it needs {}, which Dixel lacks", what.as_ref()))
}

pub(super) fn past_limit(limit: usize, what: &str) -> Trouble {
    unsupported(format!("it is over the limit of {limit} {what}"))
}
