//! `dixel lit`: runs LLVM's tests, with FileCheck's verdict on each line.

use std::path::PathBuf;

use dixel::lit::{Outcome, Run, Test, Verdict};

use crate::io;
use crate::report::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// The tests, or - for standard input
    #[arg(required = true)]
    tests: Vec<PathBuf>,
    /// Report only on the RUN lines that contain this text
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    run: String,
    /// Also list the checks that hold or are not reached
    #[arg(short, long)]
    verbose: bool,
    /// Print the output that is checked, with line numbers
    #[arg(long)]
    show_output: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (mut passed, mut failed, mut untold) = (0, 0, 0);
    for path in &args.tests {
        let source = io::read_source(path)?;
        let none = || Failure::new(format!("{} has no such RUN line", source.name));
        let test = Test::read(&source.text).ok_or_else(none)?;
        let chosen: Vec<_> =
            test.runs().iter().zip(test.run()).filter(|(run, _)| run.command.contains(&args.run)).collect();
        let report: String = chosen.iter().map(|(run, outcome)| args.describe(&source.name, run, outcome)).collect();
        io::print(&report)?;
        let has = |verdict| chosen.iter().any(|(_, outcome)| outcome.verdict == verdict);
        let is_expected = test.is_expected_to_fail() && args.run.is_empty();
        if is_expected {
            io::print(&format!("{}: XFAIL says that it should fail\n", source.name))?;
        }
        match (has(Verdict::Fails), has(Verdict::Unsupported)) {
            _ if chosen.is_empty() => return Err(none()),
            (false, true) => untold += 1,
            (fails, _) if fails == is_expected => passed += 1,
            _ => failed += 1,
        }
    }
    io::print(&format!("{passed} passed, {failed} failed, {untold} unsupported\n"))?;
    if failed + untold == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Holds => "holds",
        Verdict::Fails => "FAILS",
        Verdict::NotReached => "not reached",
        _ => "UNSUPPORTED",
    }
}

impl Args {
    fn describe(&self, file: &str, run: &Run, outcome: &Outcome) -> String {
        let entry = |line: u32, verdict, text: &str, message: &Option<String>| {
            let reason = message.as_ref().map(|message| format!("    {message}\n")).unwrap_or_default();
            format!("{file}:{line}: {}: {text}\n{reason}", word(verdict))
        };
        let mut text = entry(run.line, outcome.verdict, &format!("RUN: {}", run.command), &outcome.message);
        for check in outcome.checks.iter().filter(|check| self.verbose || check.message.is_some()) {
            text += &entry(check.line.unwrap_or(run.line), check.verdict, &check.text, &check.message);
        }
        if let Some(row) = &outcome.difference {
            let link = format!("docs/llvm-differences.md#{}", row.name);
            text +=
                &format!("    This differs on purpose ({link}).\n    LLVM {}.\n    Dixel {}.\n", row.llvm, row.dixel);
        }
        if self.show_output {
            text.extend(outcome.output.lines().zip(1..).map(|(line, number)| format!("{number:6} | {line}\n")));
        }
        text
    }
}
