//! Knows the failures of LLVM's tests that are meant.

use super::{Difference, Outcome, Verdict};

/// A line for each `; LIT-FAILS:` in `tests/differences`: its text, then the row's name and cells.
const KNOWN: &str = include_str!("differences.tsv");

/// A pasted test has no name, so a sign is some text of the failure, perhaps after some of the test and ` ... `.
pub(super) fn behind(source: &str, outcome: &Outcome) -> Option<Difference> {
    let failed = outcome.checks.iter().filter(|check| check.verdict == Verdict::Fails).map(|check| &check.text);
    let failures: Vec<&String> = failed.chain(&outcome.message).collect();
    KNOWN.lines().find_map(|row| {
        let [sign, name, llvm, dixel] = row.split('\t').collect::<Vec<_>>()[..] else { return None };
        let (of_test, of_failure) = sign.split_once(" ... ").unwrap_or(("", sign));
        let is_known = failures.iter().any(|failure| failure.contains(of_failure)) && source.contains(of_test);
        is_known.then_some(Difference { name, llvm, dixel })
    })
}
