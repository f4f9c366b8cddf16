//! Chooses the buffers to compare stages on, and runs the input on them.

use std::ops::Range;

use dixel_exec::limits::DEFAULT_STEPS;
use dixel_exec::{Class, Coverage, Difference, Error, ErrorKind, Inventor, Options, Outcome, Pipeline, Program};
use dixel_ir::Module;

use super::{Edit, Inputs, Preview, Table, Verdict};
use crate::Diagnostic;
use crate::run::{explain, place_root_parameters, root_signature_of, unplaced};

pub const MOST_TRIALS: usize = 6;
/// The rounds of small inputs. Those after them are as large as for comparing compilers, and are tried only if need be.
const ROUNDS: u32 = 18;
const LARGE_ROUNDS: u32 = 13;
/// The round that shows how large the buffers must be. Its indices are small.
const SIZING_ROUND: u32 = 3;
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
    /// The outcome as the machine left it, for a shader that pins down none of its results.
    at_face_value: Option<Outcome>,
    /// What the input did that it must not, if it was forgiven.
    fault: Option<String>,
    lost_stores: usize,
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
        let mut coverage = Coverage::default();
        coverage.add(&outcome);
        let lost_stores = coverage.lost_stores(program);
        Ok(Self {
            round,
            pipeline: pipeline.clone(),
            options,
            outcome,
            without_races,
            at_face_value: None,
            fault: None,
            lost_stores,
        })
    }

    pub fn doubt(&self) -> Option<&str> {
        let open =
            self.at_face_value.as_ref().map(|_| "no result is pinned down, so only equal bits count as the same");
        open.or(self.outcome.doubt.as_ref().map(|doubt| doubt.message.as_str()))
    }

    fn reference(&self) -> &Outcome {
        self.at_face_value.as_ref().or(self.without_races.as_ref()).unwrap_or(&self.outcome)
    }

    fn shows_something(&self) -> bool {
        self.reference().wrote_something(&self.pipeline)
    }

    /// Where the input's index was wild, a stage that keeps the vector or the array elsewhere may reach past it.
    pub fn rerun(&self, program: &Program) -> Result<Outcome, Error> {
        let max_steps = (self.outcome.steps * GROWTH + QUICK_STEPS).min(4 * self.options.max_steps.max(DEFAULT_STEPS));
        let options = Options { max_steps, forgives: self.outcome.has_wild_index, ..self.options };
        let later = program.run(&self.pipeline, options)?;
        // A wild write would have put the input in doubt, and a wild read excuses none.
        if later.has_stray_write && self.outcome.doubt.is_none() {
            let instruction = later.doubt.and_then(|doubt| doubt.instruction);
            let message = "a write lies outside its variable".to_owned();
            return Err(Error { kind: ErrorKind::Fault, message, instruction });
        }
        Ok(later)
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
    /// Whether the input has anywhere to put a result.
    pub has_results: bool,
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
            Ok(program) => {
                trials.has_results = program.has_results();
                trials.ignored.extend(given.as_ref().and_then(|given| program.misdescription(given)));
                trials.gather(&Subject::new(module, &program, inputs, given), wanted)?;
            }
            Err(error) => trials.failure = Some((0, Pipeline::default(), explain(module, error))),
        }
        Ok(trials)
    }

    fn gather(&mut self, subject: &Subject, wanted: usize) -> Result<(), Box<Diagnostic>> {
        let all_steps = subject.inputs.max_steps.map_or(DEFAULT_STEPS, u64::from);
        let (chosen, persists) = (subject.inputs.round.or(subject.given.as_ref().map(|_| 0)), wanted > 1);
        let mut setbacks = Vec::new();
        if let Some(round) = chosen {
            setbacks.extend(self.attempt(subject, round, all_steps)?.map(|kind| (round, kind)));
        } else {
            setbacks = self.try_rounds(subject, 0..ROUNDS, QUICK_STEPS, wanted)?;
            if persists && self.is_wanting() {
                setbacks.extend(self.try_rounds(subject, ROUNDS..ROUNDS + LARGE_ROUNDS, 4 * QUICK_STEPS, 2)?);
            }
            let was_cut_short = setbacks.iter().any(|&(_, kind)| kind == ErrorKind::Limit);
            if self.runs.is_empty() && was_cut_short && all_steps > QUICK_STEPS {
                self.failure = None;
                self.attempt(subject, MILDEST_ROUND, all_steps)?;
            }
        }
        if persists && self.is_wanting() {
            let faulty = setbacks.into_iter().filter(|&(_, kind)| kind == ErrorKind::Fault).take(wanted);
            let max_steps = if chosen.is_some() { all_steps } else { all_steps.min(QUICK_STEPS) };
            for (round, _) in faulty {
                self.runs.extend(subject.forgiven(round, max_steps)?);
            }
        }
        if persists && self.is_wanting() {
            for trial in &mut self.runs {
                trial.at_face_value =
                    Some(trial.outcome.at_face_value()).filter(|run| run.wrote_something(&trial.pipeline));
            }
        }
        self.runs.retain(|trial| trial.fault.is_none() || trial.shows_something());
        self.runs.sort_by_cached_key(|trial| (!trial.shows_something(), trial.doubt().is_some()));
        // A trial in doubt can raise only a suspicion, which is of no use beside one that can settle the matter.
        if self.runs.first().is_some_and(|best| best.doubt().is_none()) {
            self.runs.retain(|trial| trial.doubt().is_none());
        }
        self.runs.truncate(wanted);
        Ok(())
    }

    fn is_telling(&self, trial: &Trial) -> bool {
        !self.has_results || trial.shows_something()
    }

    fn is_wanting(&self) -> bool {
        !self.runs.iter().any(|trial| self.is_telling(trial))
    }

    /// Tries rounds until `wanted` trials can settle the matter or the steps are spent. Gives those that failed.
    fn try_rounds(
        &mut self,
        subject: &Subject,
        rounds: Range<u32>,
        budget: u64,
        wanted: usize,
    ) -> Result<Vec<(u32, ErrorKind)>, Box<Diagnostic>> {
        let max_steps = subject.inputs.max_steps.map_or(QUICK_STEPS, |steps| QUICK_STEPS.min(steps.into()));
        let (mut spent, mut setbacks) = (0, Vec::new());
        for round in rounds {
            let setback = match self.attempt(subject, round, max_steps) {
                // The small inputs may fit the limits where the large ones do not.
                Err(_) if round >= ROUNDS => break,
                setback => setback?,
            };
            setbacks.extend(setback.map(|kind| (round, kind)));
            match setback {
                Some(ErrorKind::Unsupported) => break,
                Some(ErrorKind::Limit) => spent += QUICK_STEPS / 6,
                Some(ErrorKind::Fault) => {}
                None => spent += self.runs.last().map_or(0, |trial| trial.outcome.steps),
            }
            let telling = self.runs.iter().filter(|trial| trial.doubt().is_none() && self.is_telling(trial));
            if spent >= budget || telling.count() == wanted {
                break;
            }
        }
        Ok(setbacks)
    }

    /// Runs the input on one round's buffers, and returns what kind of error it met, if any.
    fn attempt(&mut self, subject: &Subject, round: u32, max_steps: u64) -> Result<Option<ErrorKind>, Box<Diagnostic>> {
        let pipeline = subject.pipeline(round)?;
        Ok(match Trial::new(subject.program, round, &pipeline, subject.options(max_steps)) {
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
            (Some(best), _) if self.is_telling(best) => (Verdict::Same, String::new()),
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
        let warnings = trial.into_iter().flat_map(warnings).chain(self.blind_spots());
        let warnings = warnings.chain(self.ignored.iter().cloned()).collect();
        Preview { round, groups: pipeline.groups, tables, error, warnings }
    }

    /// What kept values from being compared in every trial, where no other warning tells of it.
    fn blind_spots(&self) -> impl Iterator<Item = String> {
        let always = |holds: fn(&Trial) -> bool| !self.runs.is_empty() && self.runs.iter().all(holds);
        let wild = always(|trial| trial.outcome.has_wild_index && trial.fault.is_none() && trial.doubt().is_none())
            .then_some("an index lies outside its array; what follows from that is not compared");
        let unbounded = always(|trial| trial.reference().has_unbounded_value())
            .then_some("fast math leaves some results without a bound on their error, so they are not compared");
        wild.into_iter().chain(unbounded).map(str::to_owned)
    }
}

struct Subject<'a> {
    module: &'a Module,
    program: &'a Program,
    inputs: &'a Inputs,
    given: Option<Pipeline>,
    /// For the rounds of small inputs, and of large ones.
    inventors: [Inventor<'a>; 2],
}

impl<'a> Subject<'a> {
    fn new(module: &'a Module, program: &'a Program, inputs: &'a Inputs, given: Option<Pipeline>) -> Self {
        let inventors = [Inventor::plain(program), Inventor::thorough(&[program])];
        let mut subject = Self { module, program, inputs, given, inventors };
        let sizing = Options { quick: true, forgives: true, ..subject.options(QUICK_STEPS / 4) };
        if subject.given.is_none()
            && program.resources().iter().any(|resource| resource.class == Class::Writable)
            && let Ok(run) =
                subject.inventors[0].make_up(inputs.seed, SIZING_ROUND).and_then(|made| program.run(&made, sizing))
        {
            subject.inventors.iter_mut().for_each(|inventor| inventor.make_room(&run));
        }
        subject
    }

    fn options(&self, max_steps: u64) -> Options {
        Options { wave_size: self.inputs.wave_size, max_steps, ..Options::default() }
    }

    /// A trial on a round in which the input reaches out of bounds. Some results may be defined all the same.
    fn forgiven(&self, round: u32, max_steps: u64) -> Result<Option<Trial>, Box<Diagnostic>> {
        let (pipeline, strict) = (self.pipeline(round)?, self.options(max_steps));
        let trial = Trial::new(self.program, round, &pipeline, Options { forgives: true, ..strict }).ok();
        let fault = self.program.run(&pipeline, strict).err().map(|error| explain(self.module, error));
        Ok(trial.map(|trial| Trial { fault, ..trial }))
    }

    fn pipeline(&self, round: u32) -> Result<Pipeline, Box<Diagnostic>> {
        let (inventor, round) = round.checked_sub(ROUNDS).map_or((0, round), |large| (1, large));
        let made_up =
            || self.inventors[inventor].make_up(self.inputs.seed, round).map_err(|error| unplaced(error.message));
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
    let race = trial
        .without_races
        .as_ref()
        .filter(|_| trial.at_face_value.is_none())
        .map(|_| "some results depend on the order of threads, and are not compared");
    let after = trial.outcome.buffers(&trial.pipeline);
    let failures =
        trial.pipeline.rules.iter().filter_map(|rule| Some(format!("{} fails: {}", rule.name, rule.failure(&after)?)));
    let fault = trial.fault.as_ref().map(|fault| format!("{fault}; what follows from that is not compared"));
    let doubts = trial.doubt().into_iter().chain(race).map(str::to_owned);
    fault.into_iter().chain(doubts).chain(lost_stores(trial.lost_stores)).chain(failures).collect()
}

pub fn lost_stores(count: usize) -> Option<String> {
    match count {
        0 => None,
        1 => Some("a store was always out of bounds, so its value was not compared".to_owned()),
        _ => Some(format!("{count} stores were always out of bounds, so their values were not compared")),
    }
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
