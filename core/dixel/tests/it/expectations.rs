//! The comments by which an IR file says what to expect of it. `docs/testing.md` describes them.

use dixel::Diagnostic;

/// Where the pattern's pieces, which `...` separates, end in the line.
fn find_in(line: &str, pattern: &str) -> Option<usize> {
    pattern.split("...").try_fold(0, |at, piece| Some(at + line[at..].find(piece)? + piece.len()))
}

/// Applies the source's `CHECK`, `CHECK-NEXT` and `CHECK-NOT` lines to the output.
pub fn check_text(source: &str, output: &str) -> Result<(), String> {
    let mut lines: Vec<&str> = [""].into_iter().chain(output.lines()).collect();
    let mut current = 0;
    let mut forbidden: Vec<&str> = Vec::new();
    let refuse = |forbidden: &[&str], lines: &[&str]| {
        let found = lines.iter().find(|line| forbidden.iter().any(|pattern| find_in(line, pattern).is_some()));
        found.map_or(Ok(()), |line| Err(format!("CHECK-NOT matches: {line}\n{output}")))
    };
    for (kind, pattern) in source.lines().filter_map(|line| line.trim_start().strip_prefix("; CHECK")?.split_once(':'))
    {
        let pattern = pattern.trim();
        let mut candidates = match kind {
            "" => current..lines.len(),
            "-NEXT" => current + 1..lines.len().min(current + 2),
            "-NOT" => {
                forbidden.push(pattern);
                continue;
            }
            _ => return Err(format!("there is no directive CHECK{kind}")),
        };
        let (line, end) = candidates
            .find_map(|line| Some((line, find_in(lines[line], pattern)?)))
            .ok_or_else(|| format!("CHECK{kind} not found: {pattern}\n{output}"))?;
        refuse(&std::mem::take(&mut forbidden), &lines[current..line])?;
        (current, lines[line]) = (line, &lines[line][end..]);
    }
    refuse(&forbidden, &lines[current..])
}

/// Each `ERROR` and `WARNING` comment must match a diagnostic, and each error must be expected.
pub fn check_diagnostics(source: &str, diagnostics: &[Diagnostic]) -> Result<(), String> {
    let all = || diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect::<String>();
    let mut is_expected = vec![false; diagnostics.len()];
    for (line, number) in source.lines().zip(1..) {
        for (marker, is_error) in [("; ERROR:", true), ("; WARNING:", false)] {
            let Some((code, words)) = line.split_once(marker) else { continue };
            let is_placed = |diagnostic: &Diagnostic| {
                code.trim().is_empty()
                    || diagnostic.location.is_some_and(|at| (at.line..=at.end_line).contains(&number))
            };
            let mut is_met = false;
            for (diagnostic, is_expected) in diagnostics.iter().zip(&mut is_expected) {
                let said = format!("{} {}", diagnostic.message, diagnostic.help.as_deref().unwrap_or_default());
                if diagnostic.is_error() == is_error && is_placed(diagnostic) && find_in(&said, words.trim()).is_some()
                {
                    (is_met, *is_expected) = (true, true);
                }
            }
            if !is_met {
                return Err(format!("line {number} expects{words}, but got:\n{}", all()));
            }
        }
    }
    let has_surprise =
        diagnostics.iter().zip(is_expected).any(|(diagnostic, expected)| diagnostic.is_error() && !expected);
    if has_surprise { Err(format!("unexpected error:\n{}", all())) } else { Ok(()) }
}

#[test]
fn checks_can_fail() {
    let output = "a b\nc\nd";
    assert_eq!(check_text("; CHECK: a\n; CHECK: b\n; CHECK-NEXT: c\n; CHECK-NOT: a", output), Ok(()));
    for failing in ["; CHECK: b...a", "; CHECK: b\n; CHECK-NEXT: d", "; CHECK-NOT: c\n; CHECK: d", "; CHECK-DAG: a"] {
        assert!(check_text(failing, output).is_err(), "{failing}");
    }
    assert!(check_diagnostics("; ERROR: anything", &[]).is_err());
}
