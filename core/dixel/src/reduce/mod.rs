//! Shrinks an input while it keeps a fault.
//!
//! ```
//! use dixel::reduce::{Goal, Reducer};
//!
//! let source = "define void @f(i32 %x) {\n  %y = add i32 %x, 1\n  %z = fadd i32 %y, %y\n  ret void\n}";
//! let goal = Goal::Error { text: "'fadd' takes".into() };
//! let mut reducer = Reducer::new(source, goal, &dixel::Options::default()).unwrap();
//! while !reducer.step().done {}
//! assert!(reducer.text().contains("fadd") && !reducer.text().contains("%y"));
//! ```

mod control_flow;
mod cuts;
mod goal;
mod hazards;
mod hlsl;
mod schedule;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use dixel_ir::Module;
use dixel_ir::parse::{ParseOptions, parse};
use dixel_ir::print::print;
use dixel_ir::verify::verify;
use rustc_hash::FxHashSet;
use serde::Serialize;

use self::cuts::CUTS;
pub use self::goal::Goal;
use self::goal::Test;
use self::hazards::{Hazards, clean_run};
use self::hlsl::{Edit, Outline};
use self::schedule::Schedule;
use crate::session::{Opened, Reports};
use crate::{Diagnostic, Emit, File, Input, Language, Options, compile_input};

/// How far a reduction has come.
#[derive(Clone, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(export, export_to = "reduce.ts", rename = "ReduceProgress"))]
#[non_exhaustive]
pub struct Progress {
    /// No single cut keeps the fault any more.
    pub done: bool,
    pub lines: u32,
    pub original_lines: u32,
    /// How many candidates have been tested.
    pub tests: u32,
    /// What is being tried, such as "removing instructions".
    pub activity: &'static str,
}

/// A reduction that goes one candidate at a time, so that its caller can show progress and stop at any point.
///
/// No candidate has undefined behaviour that the input lacks, as far as reading and running it can tell.
pub struct Reducer<'t> {
    has_fault: Test<'t>,
    smallest: Input<'static>,
    form: Form,
    /// Whether candidates must verify, as the input does.
    stays_valid: bool,
    hazards: Option<Hazards>,
    /// If the input runs cleanly, so must every candidate. These are the steps that it takes.
    steps: Option<u64>,
    schedule: Schedule,
    /// Digests of the candidates so far, as later rounds make many of them again.
    tried: FxHashSet<u64>,
    progress: Progress,
}

/// What the input is cut as.
enum Form {
    Ir(Box<Module>),
    /// An outline of each file.
    Hlsl(Vec<Outline>),
    /// The fault is in the spelling of IR.
    Lines,
}

impl Form {
    fn hlsl(input: &Input) -> Self {
        Self::Hlsl(input.files().map(|file| Outline::of(&file.text)).collect())
    }

    /// For HLSL, the front end's IR.
    fn module(&self, input: &Input) -> Option<Module> {
        match self {
            Self::Ir(module) => Some(Module::clone(module)),
            Self::Hlsl(_) => {
                Some(Opened::new(input, &Options::default(), false, &mut Reports::default()).session?.module)
            }
            Self::Lines => None,
        }
    }

    fn activities(&self) -> Vec<&'static str> {
        match self {
            Self::Ir(_) => CUTS.iter().map(|cut| cut.activity).collect(),
            Self::Hlsl(_) => hlsl::CUTS.iter().map(|cut| cut.activity).collect(),
            Self::Lines => vec!["removing lines"],
        }
    }
}

impl<'t> Reducer<'t> {
    /// Starts a reduction that keeps `goal` when the input is compiled with `options`.
    ///
    /// # Errors
    ///
    /// If the input does not meet the goal to begin with.
    pub fn new(source: &str, goal: Goal, options: &Options) -> Result<Self, Box<Diagnostic>> {
        Self::of(&Input::ir(source), goal, options)
    }

    /// As [`Self::new`], for HLSL too. Its includes are folded into the main file, unless that loses the fault.
    ///
    /// # Errors
    ///
    /// If the input does not meet the goal to begin with.
    pub fn of(input: &Input, goal: Goal, options: &Options) -> Result<Self, Box<Diagnostic>> {
        let input = if input.language() == Language::Hlsl { input.with_settled_target() } else { input.clone() };
        let test = goal.into_test(&input, options).map_err(|error| Diagnostic::locate(error, ""))?;
        Ok(Self::of_with_test(&input, test))
    }

    /// Starts a reduction that keeps whatever `has_fault` looks for, which `source` must have.
    pub fn with_test(source: &str, mut has_fault: impl FnMut(&str) -> bool + 't) -> Self {
        Self::of_with_test(&Input::ir(source), move |candidate| has_fault(candidate.text()))
    }

    /// As [`Self::with_test`], for HLSL too. Each candidate holds all the files that it includes.
    pub fn of_with_test(input: &Input, mut has_fault: impl FnMut(&Input) -> bool + 't) -> Self {
        let (original_lines, smallest, form);
        if input.language() == Language::Hlsl {
            let files = input.gathered();
            original_lines = line_count(&files);
            let whole = compile_input(&files, &Options { emit: Emit::Preprocessed, ..Options::default() }).text;
            let folded = whole.map(|text| files.with_texts(text, Vec::new()));
            smallest = folded.filter(|folded| has_fault(folded)).unwrap_or(files);
            form = Form::hlsl(&smallest);
        } else {
            original_lines = line_count(input);
            let printed = read(input.text()).map(|module| (Input::ir(text_of(&module)), Form::Ir(module.into())));
            let as_written = || (Input::ir(input.text().to_owned()), Form::Lines);
            (smallest, form) = printed.filter(|(printed, _)| has_fault(printed)).unwrap_or_else(as_written);
        }
        let module = form.module(&smallest);
        let valid = module.as_ref().filter(|module| verify(module).is_ok());
        Self {
            has_fault: Box::new(has_fault),
            stays_valid: valid.is_some(),
            hazards: module.as_ref().map(Hazards::of),
            steps: valid.and_then(|module| clean_run(module, None)),
            schedule: Schedule::new(length(&smallest)),
            tried: [digest(&smallest)].into_iter().collect(),
            progress: Progress { done: false, lines: line_count(&smallest), original_lines, tests: 0, activity: "" },
            smallest,
            form,
        }
    }

    /// The smallest input so far that has the fault. For HLSL, its main file.
    pub fn text(&self) -> &str {
        self.smallest.text()
    }

    /// The same with its flags, and the files that it still includes.
    pub fn input(&self) -> &Input<'static> {
        &self.smallest
    }

    /// Tries one candidate.
    pub fn step(&mut self) -> Progress {
        if !self.progress.done {
            let activities = self.form.activities();
            self.progress.activity = activities[self.schedule.cut];
            match self.schedule.next_part(self.places()) {
                Some(part) => _ = self.try_cutting(part),
                None => self.progress.done = !self.schedule.next_cut(activities.len(), length(&self.smallest)),
            }
        }
        self.progress.clone()
    }

    fn places(&self) -> usize {
        match &self.form {
            Form::Ir(module) => (CUTS[self.schedule.cut].places)(module).len(),
            Form::Hlsl(outlines) => self.hlsl_places(outlines).count(),
            Form::Lines => self.text().lines().count(),
        }
    }

    /// Each with the index of its file. Included files come first, as what they declare is used later.
    fn hlsl_places(&self, outlines: &[Outline]) -> impl Iterator<Item = (usize, Vec<Edit>)> {
        let places = hlsl::CUTS[self.schedule.cut].places;
        let files = outlines.iter().enumerate().rev();
        files.flat_map(move |(file, outline)| places(outline).into_iter().map(move |edits| (file, edits)))
    }

    fn try_cutting(&mut self, part: Range<usize>) -> Option<()> {
        let (input, form) = self.candidate(part).filter(|(input, _)| self.tried.insert(digest(input)))?;
        let (mut hazards, mut steps) = (self.hazards, self.steps);
        if let Some(allowed) = self.hazards {
            let module = form.module(&input)?;
            hazards = Some(Some(Hazards::of(&module)).filter(|found| found.is_within(allowed))?);
            if self.steps.is_some() {
                steps = Some(clean_run(&module, self.steps)?);
            }
        }
        self.progress.tests += 1;
        (self.has_fault)(&input).then(|| {
            self.progress.lines = line_count(&input);
            self.schedule.note_success();
            (self.smallest, self.form, self.hazards, self.steps) = (input, form, hazards, steps);
        })
    }

    fn candidate(&self, part: Range<usize>) -> Option<(Input<'static>, Form)> {
        match &self.form {
            Form::Ir(module) => self.smaller_module(module, part),
            Form::Hlsl(outlines) => {
                let mut edits = vec![Vec::new(); outlines.len()];
                for (file, own) in self.hlsl_places(outlines).take(part.end).skip(part.start) {
                    edits[file].extend(own);
                }
                let edited = |(file, edits): (File, _)| File { text: hlsl::edited(&file.text, edits), ..file };
                let mut files = self.smallest.files().zip(edits).map(edited);
                let input = self.smallest.with_texts(files.next()?.text, files.collect());
                let form = (length(&input) < length(&self.smallest)).then(|| Form::hlsl(&input))?;
                Some((input, form))
            }
            Form::Lines => {
                let kept = self.text().split_inclusive('\n').enumerate().filter(|(index, _)| !part.contains(index));
                Some((Input::ir(kept.map(|(_, line)| line).collect::<String>()), Form::Lines))
            }
        }
    }

    fn smaller_module(&self, module: &Module, part: Range<usize>) -> Option<(Input<'static>, Form)> {
        let (cut, mut smaller) = (&CUTS[self.schedule.cut], module.clone());
        for &place in (cut.places)(module)[part].iter().rev() {
            (cut.apply)(&mut smaller, place);
        }
        if cut.changes_edges {
            control_flow::tidy(&mut smaller);
        }
        // Reading it back sheds all that was erased, so later copies are cheaper.
        let text = Some(text_of(&smaller)).filter(|text| text != self.text())?;
        let module = read(&text).filter(|module| !self.stays_valid || verify(module).is_ok())?;
        Some((Input::ir(text), Form::Ir(module.into())))
    }
}

fn read(text: &str) -> Option<Module> {
    parse(text, &ParseOptions::default()).ok().map(|parsed| parsed.module)
}

/// The module without the printer's lines of comment.
fn text_of(module: &Module) -> String {
    let text: String = print(module).split_inclusive('\n').filter(|line| !line.starts_with(';')).collect();
    text.trim_start().to_owned()
}

fn line_count(input: &Input) -> u32 {
    input.files().map(|file| file.text.lines().count() as u32).sum()
}

fn length(input: &Input) -> usize {
    input.files().map(|file| file.text.len()).sum()
}

fn digest(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.files().for_each(|file| file.text.hash(&mut hasher));
    hasher.finish()
}

#[cfg(test)]
mod tests;
