//! Runs LLVM's lit tests: their RUN lines on Dixel's `opt` and `llc`, and their CHECK lines as FileCheck would.
//!
//! ```
//! use dixel::lit::{Test, Verdict};
//!
//! let source = "; RUN: opt -S -passes=dce %s | FileCheck %s
//!     ; CHECK: @f(
//!     ; CHECK-NEXT: ret void
//!     define void @f() {
//!       %unused = add i32 1, 2
//!       ret void
//!     }";
//! let outcomes = Test::read(source).unwrap().run();
//! assert_eq!(outcomes[0].verdict, Verdict::Holds);
//! assert_eq!(outcomes[0].checks[1].output_line, Some(5));
//! ```

mod compiler;
mod differences;
mod filecheck;
mod obj2yaml;
mod script;
mod shell;
#[cfg(test)]
mod tests;
mod views;

pub use self::compiler::is_pass_flag;
use self::script::Script;
use self::shell::Shell;
pub use self::views::{Check, Difference, Outcome, Run, Verdict};
use crate::Options;

/// A text with RUN lines.
pub struct Test {
    source: String,
    script: Script,
    runs: Vec<Run>,
}

impl Test {
    /// Reads the RUN lines, and compiles nothing. `None` if there is none that does anything.
    pub fn read(source: &str) -> Option<Self> {
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let script = Script::read(&source)?;
        let of_interest = |(run, outcome): (Run, Outcome)| {
            (run.options.is_some() || run.is_checked || outcome.verdict != Verdict::Holds).then_some(run)
        };
        let runs: Vec<Run> = Shell::rehearsal(&source).run(&script).into_iter().filter_map(of_interest).collect();
        (!runs.is_empty()).then_some(Self { source, script, runs })
    }

    /// Every pipeline but those that only prepare files. There is at least one.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Whether the test says `XFAIL: *`.
    pub fn is_expected_to_fail(&self) -> bool {
        self.script.is_expected_to_fail
    }

    /// The index of the run whose command is most like `command`, so that a choice outlives edits to its line.
    /// Without a command, that of the first run that compiles something.
    pub fn choose(&self, command: Option<&str>) -> usize {
        let Some(wanted) = command else { return self.runs.iter().position(|run| run.options.is_some()).unwrap_or(0) };
        let likeness = |&index: &usize| {
            let pairs = (self.runs[index].command.bytes(), wanted.bytes());
            let start = pairs.0.clone().zip(pairs.1.clone()).take_while(|(own, other)| own == other).count();
            let end = pairs.0.rev().zip(pairs.1.rev()).take_while(|(own, other)| own == other).count();
            start + end
        };
        (0..self.runs.len()).rev().max_by_key(likeness).unwrap_or(0)
    }

    /// The IR that a run compiles, or failing that another run's, or the whole test.
    /// A part of a split test comes after blank lines, so its lines keep their numbers.
    pub fn input(&self, run: &Run) -> String {
        let compiling = std::iter::once(run).chain(&self.runs).find(|run| run.options.is_some());
        let part = compiling.map_or(0..self.source.len(), |run| run.part.clone());
        let before = self.source.get(..part.start).unwrap_or_default();
        "\n".repeat(before.matches('\n').count()) + self.source.get(part).unwrap_or_default()
    }

    /// An outcome for each of [`Self::runs`]. Unlike lit, it goes on after a failure.
    pub fn run(&self) -> Vec<Outcome> {
        let mut all = Shell::new(&self.source).run(&self.script);
        let explained = |run: &Run| {
            let outcome = std::mem::take(&mut all[run.index].1);
            Outcome { difference: differences::behind(&self.source, &outcome), ..outcome }
        };
        self.runs.iter().map(explained).collect()
    }
}

/// The target and passes of the first `opt` or `llc` command in the source's RUN lines.
///
/// ```
/// let options = dixel::options_from_run_line("; RUN: opt -S -dxil-op-lower %s | FileCheck %s").unwrap();
/// assert_eq!(options.passes.unwrap(), "dxil-op-lower");
/// ```
pub fn options_from_run_line(source: &str) -> Option<Options> {
    Test::read(source)?.runs.into_iter().find_map(|run| run.options)
}
