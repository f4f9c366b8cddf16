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
mod hlsl;

use std::ops::Range;

use dixel_ir::Module;
use dixel_ir::parse::{ParseOptions, parse};
use dixel_ir::print::print;
use dixel_ir::verify::verify;
use serde::Serialize;

use self::cuts::CUTS;
pub use self::goal::Goal;
use self::hlsl::Outline;
use crate::{Diagnostic, Emit, Input, Language, Options, compile_input};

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
/// Each kind of cut is tried on all the places that it applies to, then on halves of them, and so on down to single
/// places. The kinds take turns until none of them helps.
pub struct Reducer<'t> {
    has_fault: Box<dyn FnMut(&str) -> bool + 't>,
    text: String,
    form: Form,
    /// Whether candidates must verify, as the input does.
    stays_valid: bool,
    cut: usize,
    window: Window,
    round_has_helped: bool,
    progress: Progress,
}

/// What the text is cut as.
enum Form {
    Ir(Box<Module>),
    Hlsl(Box<Outline>),
    /// The fault is in the spelling of IR.
    Lines,
}

/// The places that the next candidate cuts. It moves from the end, so users go before what they use.
#[derive(Clone, Copy)]
struct Window {
    end: usize,
    size: usize,
}

impl Window {
    fn over(count: usize) -> Self {
        Self { end: count, size: count }
    }

    /// The next range among `count` places, or `None` when each has been tried alone.
    fn next(&mut self, count: usize) -> Option<Range<usize>> {
        self.end = self.end.min(count);
        if self.end == 0 {
            *self = Self { end: count, size: self.size.min(count).div_ceil(2) * usize::from(self.size > 1) };
        }
        let range = self.end.saturating_sub(self.size)..self.end;
        self.end = range.start;
        (!range.is_empty()).then_some(range)
    }
}

impl<'t> Reducer<'t> {
    /// Starts a reduction that keeps `goal` when the input is compiled with `options`.
    ///
    /// # Errors
    ///
    /// If the input does not meet the goal to begin with.
    pub fn new(source: &str, goal: Goal, options: &Options) -> Result<Self, Box<Diagnostic>> {
        Self::of(&Input::ir(source.to_owned()), goal, options)
    }

    /// As [`Self::new`], for HLSL too. Its includes are folded into the main file, unless that loses the fault.
    ///
    /// # Errors
    ///
    /// If the input does not meet the goal to begin with.
    pub fn of(input: &Input<'t>, goal: Goal, options: &Options) -> Result<Self, Box<Diagnostic>> {
        let input = if input.language() == Language::Hlsl { input.with_settled_target() } else { input.clone() };
        let test = goal.into_test(&input, options).map_err(|error| Diagnostic::locate(error, ""))?;
        Ok(Self::of_with_test(&input, test))
    }

    /// Starts a reduction that keeps whatever `has_fault` looks for, which `source` must have.
    pub fn with_test(source: &str, has_fault: impl FnMut(&str) -> bool + 't) -> Self {
        Self::of_with_test(&Input::ir(source), has_fault)
    }

    /// As [`Self::with_test`], for HLSL too. `has_fault` is given texts for the main file.
    pub fn of_with_test(input: &Input, mut has_fault: impl FnMut(&str) -> bool + 't) -> Self {
        let source = input.text();
        let (text, form) = if input.language() == Language::Hlsl {
            let whole = compile_input(input, &Options { emit: Emit::Preprocessed, ..Options::default() }).text;
            let text = whole.filter(|text| has_fault(text)).unwrap_or_else(|| source.to_owned());
            let outline = Outline::of(&text);
            (text, Form::Hlsl(outline.into()))
        } else {
            let printed = read(source).map(|module| (text_of(&module), module)).filter(|(text, _)| has_fault(text));
            printed.map_or((source.to_owned(), Form::Lines), |(text, module)| (text, Form::Ir(module.into())))
        };
        let (lines, original_lines) = (line_count(&text), line_count(source));
        let mut reducer = Self {
            has_fault: Box::new(has_fault),
            stays_valid: matches!(&form, Form::Ir(module) if verify(module).is_ok()),
            text,
            form,
            cut: 0,
            window: Window::over(0),
            round_has_helped: false,
            progress: Progress { done: false, lines, original_lines, tests: 0, activity: "" },
        };
        reducer.start_cut(0);
        reducer
    }

    /// The smallest input so far that has the fault.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Tries one candidate.
    pub fn step(&mut self) -> Progress {
        if !self.progress.done {
            match self.window.next(self.places()) {
                Some(range) => self.try_cutting(range),
                None => self.next_cut(),
            }
        }
        self.progress.clone()
    }

    fn places(&self) -> usize {
        match &self.form {
            Form::Ir(module) => (CUTS[self.cut].places)(module).len(),
            Form::Hlsl(outline) => (hlsl::CUTS[self.cut].places)(outline).len(),
            Form::Lines => self.text.lines().count(),
        }
    }

    /// `None` past the last kind of cut.
    fn activity(&self, cut: usize) -> Option<&'static str> {
        match self.form {
            Form::Ir(_) => Some(CUTS.get(cut)?.activity),
            Form::Hlsl(_) => Some(hlsl::CUTS.get(cut)?.activity),
            Form::Lines => (cut == 0).then_some("removing lines"),
        }
    }

    fn start_cut(&mut self, cut: usize) {
        self.cut = cut;
        self.window = Window::over(self.places());
        self.progress.activity = self.activity(cut).unwrap_or_default();
    }

    fn next_cut(&mut self) {
        if self.activity(self.cut + 1).is_some() {
            self.start_cut(self.cut + 1);
        } else if std::mem::take(&mut self.round_has_helped) {
            self.start_cut(0);
        } else {
            self.progress.done = true;
        }
    }

    fn try_cutting(&mut self, range: Range<usize>) {
        let Some((text, form)) = self.candidate(range).filter(|(text, _)| *text != self.text) else { return };
        self.progress.tests += 1;
        if (self.has_fault)(&text) {
            self.progress.lines = line_count(&text);
            (self.text, self.form, self.round_has_helped) = (text, form, true);
        }
    }

    fn candidate(&self, range: Range<usize>) -> Option<(String, Form)> {
        match &self.form {
            Form::Ir(module) => self.smaller_module(module, range),
            Form::Hlsl(outline) => {
                let text = hlsl::edited(&self.text, (hlsl::CUTS[self.cut].places)(outline)[range].concat());
                let outline = (text.len() < self.text.len()).then(|| Outline::of(&text))?;
                Some((text, Form::Hlsl(outline.into())))
            }
            Form::Lines => {
                let kept = self.text.split_inclusive('\n').enumerate().filter(|(index, _)| !range.contains(index));
                Some((kept.map(|(_, line)| line).collect(), Form::Lines))
            }
        }
    }

    fn smaller_module(&self, module: &Module, range: Range<usize>) -> Option<(String, Form)> {
        let (cut, mut smaller) = (&CUTS[self.cut], module.clone());
        for &place in (cut.places)(module)[range].iter().rev() {
            (cut.apply)(&mut smaller, place);
        }
        if cut.changes_edges {
            control_flow::tidy(&mut smaller);
        }
        // Reading it back sheds all that was erased, so later copies are cheaper.
        let text = text_of(&smaller);
        let module = read(&text).filter(|module| !self.stays_valid || verify(module).is_ok())?;
        Some((text, Form::Ir(module.into())))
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

fn line_count(text: &str) -> u32 {
    text.lines().count() as u32
}

#[cfg(test)]
mod tests;
