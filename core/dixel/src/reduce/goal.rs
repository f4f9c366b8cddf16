//! The faults that a reduction can keep without outside help.

use dixel_ir::Diagnostic;
use serde::Deserialize;

use crate::check::{Inputs, check};
use crate::{Emit, Options, compile};

/// What every smaller input must still do. In a text, `...` stands for anything within one line.
#[derive(Clone, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "camelCase", tag = "kind")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "reduce.ts"))]
#[non_exhaustive]
pub enum Goal {
    /// Give an error or a warning that contains `text`. If that is empty, give the input's first error.
    Error { text: String },
    /// Compile to IR that contains `text`, or log it.
    Output { text: String },
    /// Compute another result after the same pass as the input does, on the buffers that `seed` makes up.
    Difference { seed: u32 },
}

type Test = Box<dyn FnMut(&str) -> bool>;

impl Goal {
    /// The test of this goal, which `source` must pass.
    pub(super) fn into_test(self, source: &str, options: &Options) -> Result<Test, Diagnostic> {
        let options = options.clone();
        let (mut test, complaint): (Test, _) = match self {
            Self::Error { text } if text.is_empty() => return same_error(source, options),
            Self::Difference { seed } => return same_difference(source, options, seed),
            Self::Error { text } => {
                let complaint = format!("no error or warning of this input contains '{text}'");
                let has_text = move |diagnostic: &crate::Diagnostic| contains(&diagnostic.message, &text);
                (Box::new(move |candidate| compile(candidate, &options).diagnostics.iter().any(&has_text)), complaint)
            }
            Self::Output { text } => {
                let complaint = format!("the output for this input does not contain '{text}'");
                let emit = if options.passes.is_some() { Emit::Ir } else { Emit::Assembly };
                let options = Options { emit, ..options };
                (Box::new(move |candidate| prints(candidate, &options, &text)), complaint)
            }
        };
        if test(source) { Ok(test) } else { Err(Diagnostic::error(complaint)) }
    }
}

fn prints(source: &str, options: &Options, pattern: &str) -> bool {
    let output = compile(source, options);
    contains(&output.log, pattern) || output.text.is_some_and(|text| contains(&text, pattern))
}

fn same_error(source: &str, options: Options) -> Result<Test, Diagnostic> {
    let errors = move |source: &str| {
        let errors = compile(source, &options).diagnostics.into_iter().filter(crate::Diagnostic::is_error);
        errors.map(|error| (error.pass, without_value_numbers(&error.message)))
    };
    let wanted = errors(source).next().ok_or_else(|| Diagnostic::error("this input compiles without an error"))?;
    Ok(Box::new(move |candidate| errors(candidate).any(|error| error == wanted)))
}

fn same_difference(source: &str, options: Options, seed: u32) -> Result<Test, Diagnostic> {
    /// A cut often makes a loop endless, so a shader is given few steps if few are enough for the input.
    const FEW_STEPS: u32 = 200_000;
    let mut inputs = Inputs { seed, ..Inputs::default() };
    let report = check(source, &options, &inputs).map_err(|error| Diagnostic::error(error.message))?;
    let wanted =
        report.finding.ok_or_else(|| Diagnostic::error(format!("no result differs: {}", report.summary)))?.pass;
    if super::read(source).is_none() {
        return Err(Diagnostic::error(
            "a log cannot be reduced; reduce its input, with a script that makes the log anew",
        ));
    }
    let differs = move |candidate: &str, inputs: &Inputs| {
        check(candidate, &options, inputs).is_ok_and(|report| report.finding.is_some_and(|found| found.pass == wanted))
    };
    inputs.max_steps = Some(FEW_STEPS);
    if !differs(source, &inputs) {
        inputs.max_steps = None;
    }
    Ok(Box::new(move |candidate| differs(candidate, &inputs)))
}

/// Unnamed values and metadata get other numbers as their neighbours go.
fn without_value_numbers(message: &str) -> String {
    let mut plain = String::new();
    for character in message.chars() {
        if !(character.is_ascii_digit() && plain.ends_with(['%', '@', '!', '#'])) {
            plain.push(character);
        }
    }
    plain
}

fn contains(text: &str, pattern: &str) -> bool {
    let in_line =
        |line: &str| pattern.split("...").try_fold(line, |rest, part| Some(rest.split_once(part)?.1)).is_some();
    text.contains(pattern) || text.lines().any(in_line)
}
