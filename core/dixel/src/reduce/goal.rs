//! The faults that a reduction can keep without outside help.

use dixel_ir::Diagnostic;
use serde::Deserialize;

use crate::check::{Inputs, check_input};
use crate::{Emit, Input, Language, Options, compile_input};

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
    /// The same, on buffers that may be given or edited.
    DifferenceOn { inputs: Inputs },
}

pub(super) type Test<'t> = Box<dyn FnMut(&Input) -> bool + 't>;

impl Goal {
    /// The test of this goal, which `input` must pass.
    pub(super) fn into_test(self, input: &Input, options: &Options) -> Result<Test<'static>, Diagnostic> {
        let options = options.clone();
        let (mut test, complaint): (Test, _) = match self {
            Self::Error { text } if text.is_empty() => return same_error(input, options),
            Self::Difference { seed } => return same_difference(input, options, Inputs { seed, ..Inputs::default() }),
            Self::DifferenceOn { inputs } => return same_difference(input, options, inputs),
            Self::Error { text } => {
                let complaint = format!("no error or warning of this input contains '{text}'");
                (keeping(input, options, move |diagnostic| contains(&diagnostic.message, &text)), complaint)
            }
            Self::Output { text } => {
                let complaint = format!("the output for this input does not contain '{text}'");
                let emit = if options.passes.is_some() { Emit::Ir } else { Emit::Assembly };
                let options = Options { emit, ..options };
                (Box::new(move |candidate| prints(candidate, &options, &text)), complaint)
            }
        };
        if test(input) { Ok(test) } else { Err(Diagnostic::error(complaint)) }
    }
}

fn prints(input: &Input, options: &Options, pattern: &str) -> bool {
    let output = compile_input(input, options);
    contains(&output.log, pattern) || output.text.is_some_and(|text| contains(&text, pattern))
}

/// The front end goes on after an error, so HLSL must also gain no error, or it would end up as nonsense.
fn keeping<'t>(input: &Input, options: Options, is_wanted: impl Fn(&crate::Diagnostic) -> bool + 't) -> Test<'t> {
    let errors = |diagnostics: &[crate::Diagnostic]| diagnostics.iter().filter(|found| found.is_error()).count();
    let is_hlsl = input.language() == Language::Hlsl;
    let most_errors = if is_hlsl { errors(&compile_input(input, &options).diagnostics) } else { usize::MAX };
    Box::new(move |candidate| {
        let diagnostics = compile_input(candidate, &options).diagnostics;
        errors(&diagnostics) <= most_errors && diagnostics.iter().any(&is_wanted)
    })
}

fn same_error<'t>(input: &Input, options: Options) -> Result<Test<'t>, Diagnostic> {
    let kind = |error: &crate::Diagnostic| (error.is_error(), error.pass, without_value_numbers(&error.message));
    let first = compile_input(input, &options).diagnostics.into_iter().find(crate::Diagnostic::is_error);
    let wanted = kind(&first.ok_or_else(|| Diagnostic::error("this input compiles without an error"))?);
    Ok(keeping(input, options, move |error| kind(error) == wanted))
}

fn same_difference<'t>(input: &Input, options: Options, inputs: Inputs) -> Result<Test<'t>, Diagnostic> {
    /// A cut often makes a loop endless, so a shader is given few steps if few are enough for the input.
    const FEW_STEPS: u32 = 200_000;
    let report =
        check_input(input, &options, &inputs, &mut |_| {}).map_err(|error| Diagnostic::error(error.message))?;
    let wanted =
        report.finding.ok_or_else(|| Diagnostic::error(format!("no result differs: {}", report.summary)))?.pass;
    if input.language() != Language::Hlsl && super::read(input.text()).is_none() {
        return Err(Diagnostic::error(
            "a log cannot be reduced; reduce its input, with a script that makes the log anew",
        ));
    }
    let differs = move |candidate: &Input, inputs: &Inputs| {
        check_input(candidate, &options, inputs, &mut |_| {})
            .is_ok_and(|report| report.finding.is_some_and(|found| found.pass == wanted))
    };
    let brief = Inputs { max_steps: Some(FEW_STEPS), ..inputs.clone() };
    let inputs = if differs(input, &brief) { brief } else { inputs };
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
