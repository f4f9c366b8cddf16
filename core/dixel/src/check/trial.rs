//! Chooses the buffers to compare stages on, and runs the input on them.

use dixel_exec::limits::DEFAULT_STEPS;
use dixel_exec::{Difference, Error, ErrorKind, Options, Outcome, Pipeline, Program};
use dixel_ir::Module;

use super::{Edit, Inputs, Preview, Table, Verdict};
use crate::Diagnostic;
use crate::run::{explain, place_root_parameters, root_signature_of, unplaced};

pub const MOST_TRIALS: usize = 6;
const ROUNDS: u32 = 18;
/// The round of the smallest values, on which a loop is likeliest to end.
const MILDEST_ROUND: u32 = 5;
/// Made-up values can make a loop very long, so a round gets few steps; and once the trials have taken this many
/// together, there are enough of them.
const QUICK_STEPS: u64 = 2_000_000;
/// A later stage may take this many times the input's steps, and `QUICK_STEPS` more.
const GROWTH: u64 = 64;
const LONGEST_TABLE: usize = 4096;

/// Buffers, and what the input makes of them.
pub struct Trial {
    round: u32,
    pub pipeline: Pipeline,
    options: Options,
    outcome: Outcome,
    /// The outcome, with the values that depend on the order of threads left open, if there are any.
    without_races: Option<Outcome>,
}

/// How a stage's results differ from the input's.
pub struct Disagreement {
    /// An index into `Trials::runs`.
    pub trial: usize,
    pub message: String,
    /// Absent if the stage stopped with a fault.
    pub values: Option<(Difference, Outcome)>,
}

impl Trial {
    fn new(program: &Program, round: u32, pipeline: &Pipeline, options: Options) -> Result<Self, Error> {
        let outcome = program.run(pipeline, options)?;
        let mut without_races = None;
        if program.has_many_threads(pipeline) {
            without_races = outcome.without_races(&program.run(pipeline, Options { reversed: true, ..options })?);
        }
        Ok(Self { round, pipeline: pipeline.clone(), options, outcome, without_races })
    }

    pub fn doubt(&self) -> Option<&str> {
        self.outcome.doubt.as_ref().map(|doubt| doubt.message.as_str())
    }

    fn reference(&self) -> &Outcome {
        self.without_races.as_ref().unwrap_or(&self.outcome)
    }

    fn shows_something(&self) -> bool {
        self.reference().wrote_something(&self.pipeline)
    }

    pub fn rerun(&self, program: &Program) -> Result<Outcome, Error> {
        let max_steps = (self.outcome.steps * GROWTH + QUICK_STEPS).min(4 * self.options.max_steps.max(DEFAULT_STEPS));
        program.run(&self.pipeline, Options { max_steps, ..self.options })
    }

    pub fn disagreement(&self, trial: usize, later: Outcome) -> Option<Disagreement> {
        let difference = self.reference().difference(&later, &self.pipeline)?;
        let message = format!("{} is {}, not {}", difference.name, difference.actual, difference.expected);
        Some(Disagreement { trial, message, values: Some((difference, later)) })
    }
}

#[derive(Default)]
pub struct Trials {
    /// The most telling ones first.
    pub runs: Vec<Trial>,
    /// The first round on which the input failed, its buffers, and why.
    failure: Option<(u32, Pipeline, String)>,
    entry: Option<String>,
    /// The last stage, which knows the registers of implicitly bound resources.
    last: Option<Program>,
    /// The keys of the given pipeline that have no effect.
    ignored: Vec<String>,
}

impl Trials {
    pub fn prepare(
        module: &Module,
        last: Option<&Module>,
        inputs: &Inputs,
        wanted: usize,
    ) -> Result<Self, Box<Diagnostic>> {
        let given = inputs.pipeline.as_deref().map(crate::run::Pipeline::parse_with_warnings);
        let (given, ignored) = given.transpose()?.unzip();
        let given = given.map(|given| place_root_parameters(&given, root_signature_of(module).as_ref())).transpose()?;
        let entry = given.as_ref().and_then(|given| given.entry.clone());
        let last = last.and_then(|last| Program::new(last, entry.as_deref()).ok());
        let ignored = ignored.into_iter().flatten().map(|warning| warning.message).collect();
        let mut trials = Self { entry, last, ignored, ..Self::default() };
        match trials.program(module) {
            Ok(program) => trials.gather(&Subject { module, program, inputs, given }, wanted)?,
            Err(error) => trials.failure = Some((0, Pipeline::default(), explain(module, error))),
        }
        Ok(trials)
    }

    fn gather(&mut self, subject: &Subject, wanted: usize) -> Result<(), Box<Diagnostic>> {
        let all_steps = subject.inputs.max_steps.map_or(DEFAULT_STEPS, u64::from);
        if let Some(round) = subject.inputs.round.or(subject.given.as_ref().map(|_| 0)) {
            return self.attempt(subject, round, all_steps).map(drop);
        }
        let (mut spent, mut was_cut_short) = (0, false);
        for round in 0..ROUNDS {
            match self.attempt(subject, round, all_steps.min(QUICK_STEPS))? {
                Some(ErrorKind::Unsupported) => break,
                Some(ErrorKind::Limit) => (spent, was_cut_short) = (spent + QUICK_STEPS / 6, true),
                Some(ErrorKind::Fault) => {}
                None => spent += self.runs.last().map_or(0, |trial| trial.outcome.steps),
            }
            let telling = self.runs.iter().filter(|trial| trial.doubt().is_none() && trial.shows_something());
            if spent >= QUICK_STEPS || telling.count() == wanted {
                break;
            }
        }
        if self.runs.is_empty() && was_cut_short && all_steps > QUICK_STEPS {
            self.failure = None;
            self.attempt(subject, MILDEST_ROUND, all_steps)?;
        }
        self.runs.sort_by_cached_key(|trial| (!trial.shows_something(), trial.doubt().is_some()));
        // A trial in doubt can raise only a suspicion, which is of no use beside one that can settle the matter.
        if self.runs.first().is_some_and(|best| best.doubt().is_none()) {
            self.runs.retain(|trial| trial.doubt().is_none());
        }
        self.runs.truncate(wanted);
        Ok(())
    }

    /// Runs the input on one round's buffers, and returns what kind of error it met, if any.
    fn attempt(&mut self, subject: &Subject, round: u32, max_steps: u64) -> Result<Option<ErrorKind>, Box<Diagnostic>> {
        let pipeline = subject.pipeline(round)?;
        let options = Options { wave_size: subject.inputs.wave_size, max_steps, ..Options::default() };
        Ok(match Trial::new(&subject.program, round, &pipeline, options) {
            Ok(trial) => {
                self.runs.push(trial);
                None
            }
            Err(error) => {
                let kind = error.kind;
                self.failure.get_or_insert_with(|| (round, pipeline, explain(subject.module, error)));
                Some(kind)
            }
        })
    }

    pub fn program(&self, module: &Module) -> Result<Program, Error> {
        let mut program = Program::new(module, self.entry.as_deref())?;
        self.last.iter().for_each(|last| program.bind_like(last));
        Ok(program)
    }

    /// The verdict on the input, and on any stage that agrees with it.
    pub fn verdict_on_input(&self) -> (Verdict, String) {
        match (self.runs.first(), &self.failure) {
            (Some(best), _) if best.shows_something() => (Verdict::Same, String::new()),
            (None, Some((.., reason))) => (Verdict::NotRun, reason.clone()),
            _ => (
                Verdict::NotRun,
                "the shader changes no buffer in a defined way, so there is nothing to compare".into(),
            ),
        }
    }

    pub fn preview(&self, trial: usize, wrong: Option<&Outcome>) -> Preview {
        let (round, pipeline, error) = match (self.runs.get(trial), &self.failure) {
            (Some(trial), _) => (trial.round, &trial.pipeline, None),
            (None, Some((round, pipeline, reason))) => (*round, pipeline, Some(reason.clone())),
            (None, None) => return Preview::default(),
        };
        let trial = self.runs.get(trial);
        let tables = tables(pipeline, trial.map(|trial| &trial.outcome), wrong);
        let warnings = trial.into_iter().flat_map(warnings).chain(self.ignored.iter().cloned()).collect();
        Preview { round, groups: pipeline.groups, tables, error, warnings }
    }
}

struct Subject<'a> {
    module: &'a Module,
    program: Program,
    inputs: &'a Inputs,
    given: Option<Pipeline>,
}

impl Subject<'_> {
    fn pipeline(&self, round: u32) -> Result<Pipeline, Box<Diagnostic>> {
        let made_up = || self.program.make_up_inputs(self.inputs.seed, round).map_err(|error| unplaced(error.message));
        let mut pipeline = self.given.clone().map_or_else(made_up, Ok)?;
        self.program.complete_attributes(&mut pipeline, self.inputs.seed);
        pipeline.groups = self.inputs.groups.unwrap_or(pipeline.groups);
        for Edit { buffer: name, index, value } in &self.inputs.edits {
            let Some(buffer) = pipeline.buffers.iter_mut().find(|buffer| buffer.name == *name) else { continue };
            let format = buffer.format.name();
            let misspelled = || unplaced(format!("'{value}' in {name} is not a value of format {format}"));
            buffer.set(*index, buffer.format.parse(value.trim()).ok_or_else(misspelled)?);
        }
        Ok(pipeline)
    }
}

fn warnings(trial: &Trial) -> Vec<String> {
    let race =
        trial.without_races.as_ref().map(|_| "some results depend on the order of threads, and are not compared");
    let after = trial.outcome.buffers(&trial.pipeline);
    let failures =
        trial.pipeline.rules.iter().filter_map(|rule| Some(format!("{} fails: {}", rule.name, rule.failure(&after)?)));
    trial.doubt().into_iter().chain(race).map(str::to_owned).chain(failures).collect()
}

fn tables(pipeline: &Pipeline, after: Option<&Outcome>, wrong: Option<&Outcome>) -> Vec<Table> {
    let table = |(index, buffer): (usize, &dixel_exec::Buffer)| {
        let spell = |outcome: &Outcome| outcome.spell(index, buffer.format).take(LONGEST_TABLE).collect();
        let values = buffer.contents.iter().flat_map(|bytes| buffer.format.values(bytes));
        let place =
            pipeline.bindings.iter().find(|binding| binding.buffer == index).map(|binding| binding.place.to_string());
        let attribute = pipeline.attributes.iter().find(|attribute| attribute.buffer == index);
        let side = attribute.map(|attribute| if attribute.is_output { "output" } else { "input" }.to_owned());
        Some(Table {
            name: buffer.name.clone(),
            binding: place.or(side)?,
            format: buffer.format.name(),
            before: values.take(LONGEST_TABLE).map(|value| buffer.format.show(value)).collect(),
            after: after.filter(|_| pipeline.is_writable(index)).map(spell),
            wrong: wrong.filter(|_| pipeline.is_writable(index)).map(spell),
        })
    };
    pipeline.buffers.iter().enumerate().filter_map(table).collect()
}
