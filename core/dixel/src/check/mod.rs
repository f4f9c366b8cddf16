//! Finds the first pass after which a shader computes something else.
//!
//! The input is run on made-up buffers, and so is every later stage and the container. A later stage may give any
//! value where the input gives undef or poison, and may round differently where fast-math flags or an expansion
//! allow it.
//!
//! ```
//! use dixel::check::{Inputs, Verdict, check};
//!
//! let source = r#"target triple = "dxil-pc-shadermodel6.6-compute"
//!     define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
//!       %data = call target("dx.RawBuffer", float, 1, 0)
//!           @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, i1 false, ptr null)
//!       %first = call ptr @llvm.dx.resource.getpointer(target("dx.RawBuffer", float, 1, 0) %data, i32 0)
//!       %x = load float, ptr %first
//!       %y = call float @llvm.exp(float %x)
//!       store float %y, ptr %first
//!       ret void
//!     }"#;
//! let report = check(source, &dixel::Options::default(), &Inputs::default())?;
//! assert_eq!(report.verdict, Verdict::Same);
//! # Ok::<(), Box<dixel::Diagnostic>>(())
//! ```

mod against;
mod trial;
mod views;

use dixel_exec::{Error, ErrorKind, Program};
use dixel_ir::Module;

pub use self::against::check_against;
use self::trial::{Disagreement, Trial, Trials};
pub use self::views::*;
use crate::inspect::Container;
use crate::run::{Shader, explain, unplaced};
use crate::trace::Trace;
use crate::{Diagnostic, Input, Options};

/// Checks the compilation of IR, or the stages of a `-print-after-all` log.
///
/// # Errors
///
/// If the input or `inputs` cannot be read. A stage that cannot be run is no error, but [`Verdict::NotRun`].
pub fn check(source: &str, options: &Options, inputs: &Inputs) -> Result<Report, Box<Diagnostic>> {
    check_with_progress(source, options, inputs, &mut |_| {})
}

/// As [`check`], calling `starting` with the name of each stage.
///
/// # Errors
///
/// As for [`check`].
pub fn check_with_progress(
    source: &str,
    options: &Options,
    inputs: &Inputs,
    starting: &mut dyn FnMut(&str),
) -> Result<Report, Box<Diagnostic>> {
    check_input(&Input::ir(source), options, inputs, starting)
}

/// As [`check_with_progress`], for HLSL too. Its first IR stands for the input, and is the report's first stage.
///
/// # Errors
///
/// As for [`check`].
pub fn check_input(
    input: &Input,
    options: &Options,
    inputs: &Inputs,
    starting: &mut dyn FnMut(&str),
) -> Result<Report, Box<Diagnostic>> {
    let trace = Trace::of(input, options);
    starting("input");
    let trials = Trials::prepare(&*input_module(&trace)?, last_module(&trace).as_deref(), inputs, trial::MOST_TRIALS)?;
    let mut checker = Checker { trials: &trials, stages: Vec::new(), first: None };
    for (index, stage) in trace.summary().stages.iter().enumerate().skip(trace.first_ir_stage()) {
        starting(&stage.name);
        match checker.stages.last().cloned() {
            None => checker.add(&stage.name, trials.verdict_on_input()),
            Some(_) if stage.failed => checker.add(&stage.name, (Verdict::NotRun, first_error(&trace).message)),
            Some(previous) if !stage.changed => checker.add(&stage.name, (previous.verdict, previous.detail)),
            Some(_) => {
                let module = trace.module(index);
                checker.run(&stage.name, module.as_deref().ok_or_else(|| "its text is not valid IR".to_owned()));
            }
        }
    }
    checker.run_container(&trace);
    Ok(checker.report())
}

/// Runs the input alone, on the buffers that [`check`] would try first.
///
/// # Errors
///
/// As for [`check`].
pub fn preview(source: &str, options: &Options, inputs: &Inputs) -> Result<Preview, Box<Diagnostic>> {
    preview_input(&Input::ir(source), options, inputs)
}

/// As [`preview`], for HLSL too.
///
/// # Errors
///
/// As for [`check`].
pub fn preview_input(input: &Input, options: &Options, inputs: &Inputs) -> Result<Preview, Box<Diagnostic>> {
    let trace = Trace::of(input, options);
    let trials = Trials::prepare(&*input_module(&trace)?, last_module(&trace).as_deref(), inputs, 1)?;
    Ok(trials.preview(0, None))
}

fn first_error(trace: &Trace) -> Diagnostic {
    let diagnostics = &trace.summary().diagnostics;
    let error = diagnostics.iter().find(|diagnostic| diagnostic.is_error()).cloned();
    error.unwrap_or_else(|| *unplaced("the log's first dump is not a whole module; print it with -print-module-scope"))
}

fn input_module(trace: &Trace) -> Result<std::rc::Rc<Module>, Box<Diagnostic>> {
    trace.module(trace.first_ir_stage()).ok_or_else(|| first_error(trace).into())
}

fn last_module(trace: &Trace) -> Option<std::rc::Rc<Module>> {
    trace.module(trace.summary().stages.len().checked_sub(1)?)
}

struct Checker<'a> {
    trials: &'a Trials,
    stages: Vec<StageCheck>,
    /// The first stage that differs, and how.
    first: Option<(usize, Disagreement)>,
}

impl Checker<'_> {
    fn add(&mut self, name: &str, (verdict, detail): (Verdict, String)) {
        self.stages.push(StageCheck { name: name.to_owned(), verdict, detail });
    }

    fn run_container(&mut self, trace: &Trace) {
        let has_failed = trace.summary().diagnostics.iter().any(Diagnostic::is_error);
        if let Some(bytes) = trace.container() {
            let shader =
                Container::open(bytes).map_err(unplaced).and_then(|container| Shader::from_container(&container));
            self.run("container", shader.as_ref().map(|shader| &shader.module).map_err(|error| error.message.clone()));
        } else if has_failed && !trace.summary().stages.iter().any(|stage| stage.failed) {
            self.add("container", (Verdict::NotRun, first_error(trace).message));
        }
    }

    fn run(&mut self, name: &str, module: Result<&Module, String>) {
        let outcome = match module {
            _ if self.trials.runs.is_empty() => (Verdict::NotRun, "the input could not be run".to_owned()),
            Ok(module) => match self.trials.program(module) {
                Ok(program) => self.compare(module, &program),
                Err(error) => (Verdict::NotRun, explain(module, error)),
            },
            Err(reason) => (Verdict::NotRun, reason),
        };
        self.add(name, outcome);
    }

    fn compare(&mut self, module: &Module, program: &Program) -> (Verdict, String) {
        let mut verdict = self.trials.verdict_on_input();
        for (index, trial) in self.trials.runs.iter().enumerate() {
            let disagreement = match trial.rerun(program) {
                Ok(outcome) => trial.disagreement(index, outcome),
                Err(error @ Error { kind: ErrorKind::Fault, .. }) => {
                    Some(Disagreement { trial: index, message: explain(module, error), values: None })
                }
                Err(error) => return (Verdict::NotRun, explain(module, error)),
            };
            match (disagreement, Trial::doubt(trial)) {
                (None, _) => {}
                (Some(disagreement), Some(doubt)) => {
                    verdict = (Verdict::NotRun, format!("{}, but in the input {doubt}", disagreement.message));
                }
                (Some(disagreement), None) => {
                    let message = disagreement.message.clone();
                    self.first.get_or_insert((self.stages.len(), disagreement));
                    return (Verdict::Differs, message);
                }
            }
        }
        verdict
    }

    fn report(self) -> Report {
        let not_run = self.stages.iter().find(|stage| stage.verdict == Verdict::NotRun);
        let (verdict, summary) = match (&self.first, not_run) {
            (Some((stage, disagreement)), _) => {
                (Verdict::Differs, format!("{}: {}", self.blame(*stage), disagreement.message))
            }
            (None, Some(stage)) => {
                (Verdict::NotRun, format!("could not check {}: {}", stage_noun(&stage.name), stage.detail))
            }
            (None, None) if !self.trials.has_results => {
                let stages = self.stages.len();
                (
                    Verdict::Same,
                    format!("the shader has no output to compare, and all {stages} stages run to their end"),
                )
            }
            (None, None) => {
                let sets = if let [_] = self.trials.runs[..] {
                    "1 set".to_owned()
                } else {
                    format!("{} sets", self.trials.runs.len())
                };
                (Verdict::Same, format!("all {} stages give the same results on {sets} of inputs", self.stages.len()))
            }
        };
        let values = self.first.as_ref().and_then(|(_, disagreement)| disagreement.values.as_ref());
        let shown = self.first.as_ref().map_or(0, |(_, disagreement)| disagreement.trial);
        let finding = self.first.as_ref().map(|&(stage, _)| Finding {
            stage,
            pass: self.stages[stage].name.clone(),
            value: values.map(|(difference, _)| WrongValue {
                buffer: self.trials.runs[shown].pipeline.buffers[difference.buffer].name.clone(),
                index: difference.index,
                expected: difference.expected.clone(),
                actual: difference.actual.clone(),
            }),
        });
        let preview = self.trials.preview(shown, values.map(|(_, outcome)| outcome));
        Report { verdict, summary, stages: self.stages, finding, preview }
    }

    /// A pass is to blame only if the stage before it could be run.
    fn blame(&self, stage: usize) -> String {
        let earlier = self.stages[1..stage].iter().rev();
        let name = stage_noun(&self.stages[stage].name);
        match earlier.take_while(|stage| stage.verdict == Verdict::NotRun).last() {
            Some(first) if self.stages[0].verdict == Verdict::Same => {
                format!("a pass from {} to {name} changes the result", first.name)
            }
            _ => format!("{name} changes the result"),
        }
    }
}

fn stage_noun(name: &str) -> String {
    if matches!(name, "input" | "container") { format!("the {name}") } else { name.to_owned() }
}
