//! Runs two compilers' shaders on the same made-up inputs.

use dixel_exec::limits::DEFAULT_STEPS;
use dixel_exec::{Coverage, Error, ErrorKind, Inventor, Options, Outcome, Pipeline, Program};
use dixel_ir::Module;

use super::trial::lost_stores;
use super::{Agreement, Inputs, Verdict};
use crate::run::{Shader, explain};

const MOST_ROUNDS: u32 = 64;
/// The rounds that must settle something, if they reach every instruction and if they do not.
const ENOUGH_ROUNDS: [usize; 2] = [24, 64];
/// What one round may take, and all of them together. Made-up values can make a loop very long.
const ROUND_STEPS: u64 = 6_000_000;
const ALL_STEPS: u64 = 18_000_000;
/// The rounds after these try the numbers that the code compares with, and only while they are cheap.
const PLAIN_ROUNDS: [usize; 2] = [13, 24];
const SEARCH_STEPS: u64 = 2_000_000;
/// The rounds of the smallest integers, on which a loop is likeliest to end.
const MILDEST_ROUNDS: [u32; 2] = [0, 4];

/// Compares what `shader` and `reference` compute. Resources are matched by register, and inputs and outputs by
/// semantic. Of `inputs`, the seed, the round, the wave size and the limit of steps count.
///
/// Neither is taken for exact: floats may differ as far as the rounding of both allows.
pub fn check_against(shader: &Shader, reference: &Shader, inputs: &Inputs) -> Agreement {
    match Contest::new(shader, reference, inputs) {
        Ok(contest) => contest.judge(),
        Err(summary) => Agreement::new(Verdict::NotRun, summary),
    }
}

impl Agreement {
    fn new(verdict: Verdict, summary: String) -> Self {
        Self { verdict, summary, reached: [0; 2], instructions: [0; 2], rounds: 0, notes: Vec::new() }
    }
}

struct Side<'a> {
    noun: &'static str,
    module: &'a Module,
    program: Program,
}

impl<'a> Side<'a> {
    fn new(noun: &'static str, module: &'a Module) -> Result<Self, String> {
        let program = Program::lenient(module, None).map_err(|error| format!("{noun}: {}", explain(module, error)))?;
        Ok(Self { noun, module, program })
    }

    fn run(&self, pipeline: &Pipeline, options: Options) -> Result<Outcome, Round> {
        self.program.run(pipeline, options).map_err(|error: Error| {
            Round::Failed(error.kind, format!("{}: {}", self.noun, explain(self.module, error)))
        })
    }
}

/// What came of one set of inputs.
enum Round {
    /// Whether there was anything to compare.
    Agreed(bool),
    Differed(String),
    /// The results differ, but rest on something that the source leaves open.
    Doubted(String),
    Failed(ErrorKind, String),
}

struct Contest<'a> {
    own: Side<'a>,
    other: Side<'a>,
    /// The shader before it was optimized, which shows what the source leaves undefined.
    source: Option<Side<'a>>,
    inputs: &'a Inputs,
}

#[derive(Default)]
struct Tally {
    coverage: [Coverage; 2],
    steps: u64,
    agreed: usize,
    telling: usize,
    /// The first round that agreed only in that it had nothing defined, the first in doubt, and the first error.
    setbacks: [Option<String>; 3],
    is_source_vaguer: bool,
}

impl<'a> Contest<'a> {
    fn new(shader: &'a Shader, reference: &'a Shader, inputs: &'a Inputs) -> Result<Self, String> {
        let (own, other) = (
            Side::new("the shader", shader.written.as_ref().unwrap_or(&shader.module))?,
            Side::new("the reference", &reference.module)?,
        );
        let mut source = shader.first.as_ref().map(|first| Side::new("the first IR", first)).transpose()?;
        if let Some(source) = &mut source {
            source.program.bind_like(&Side::new("the shader", &shader.module)?.program);
        }
        Ok(Self { own, other, source, inputs })
    }

    fn judge(&self) -> Agreement {
        let shape = |side: &Side| (side.program.stage(), side.program.group_size());
        if shape(&self.own) != shape(&self.other) {
            return Agreement::new(Verdict::Differs, "the stages or the sizes of the groups differ".to_owned());
        }
        let mut tally = Tally::default();
        let difference = self.find_difference(&mut tally);
        let [own, other] = [tally.coverage[0].counts(&self.own.program), tally.coverage[1].counts(&self.other.program)];
        let sides = tally.coverage.iter().zip([&self.own, &self.other]);
        let lost = lost_stores(sides.map(|(coverage, side)| coverage.lost_stores(&side.program)).max().unwrap_or(0));
        let (verdict, summary) = match (difference, &tally.setbacks) {
            (Some(difference), _) => (Verdict::Differs, difference),
            _ if tally.telling > 0 => {
                (Verdict::Same, format!("the results are the same on {} sets of inputs", tally.agreed))
            }
            (_, [None, None, _]) if tally.agreed > 0 && [own, other].iter().all(|[reached, all]| reached == all) => {
                (Verdict::Same, format!("neither shader changed anything on {} sets of inputs", tally.agreed))
            }
            (_, [None, None, None]) if tally.agreed > 0 => {
                let why = lost.as_deref().unwrap_or("the inputs did not reach all of the code");
                (Verdict::NotRun, format!("nothing was written, and {why}"))
            }
            (_, setbacks) => (Verdict::NotRun, setbacks.iter().rev().flatten().next().cloned().unwrap_or_default()),
        };
        let vaguer =
            tally.is_source_vaguer.then(|| "the source leaves values undefined that the reference sets".to_owned());
        let lost = lost.filter(|lost| !summary.ends_with(lost));
        let set_aside = tally.setbacks[1..].iter().flatten().filter(|&reason| *reason != summary);
        Agreement {
            reached: [own[0], other[0]],
            instructions: [own[1], other[1]],
            rounds: tally.agreed,
            notes: set_aside
                .map(|reason| format!("some inputs were set aside: {reason}"))
                .chain(vaguer)
                .chain(lost)
                .collect(),
            ..Agreement::new(verdict, summary)
        }
    }

    fn find_difference(&self, tally: &mut Tally) -> Option<String> {
        let sides = self.source.iter().chain([&self.own, &self.other]);
        let mut inventor = Inventor::thorough(&sides.map(|side| &side.program).collect::<Vec<_>>());
        let all_steps = self.inputs.max_steps.map_or(DEFAULT_STEPS, u64::from);
        if let Some(round) = self.inputs.round {
            return self.count_round(&mut inventor, round, all_steps, tally);
        }
        for round in 0..MOST_ROUNDS {
            if let Some(difference) = self.count_round(&mut inventor, round, all_steps.min(ROUND_STEPS), tally) {
                return Some(difference);
            }
            let [reached, all] = tally.coverage[1].counts(&self.other.program);
            let (plain, most) = (PLAIN_ROUNDS[usize::from(reached < all)], ENOUGH_ROUNDS[usize::from(reached < all)]);
            if tally.telling >= most || tally.steps >= if tally.telling < plain { ALL_STEPS } else { SEARCH_STEPS } {
                break;
            }
        }
        let mut long_rounds = MILDEST_ROUNDS.into_iter().filter(|_| all_steps > ROUND_STEPS);
        while let Some(round) = long_rounds.next().filter(|_| tally.telling == 0 && tally.steps >= ALL_STEPS) {
            if let Some(difference) = self.count_round(&mut inventor, round, all_steps, tally) {
                return Some(difference);
            }
        }
        None
    }

    fn count_round(&self, inventor: &mut Inventor, round: u32, max_steps: u64, tally: &mut Tally) -> Option<String> {
        let options = Options { wave_size: self.inputs.wave_size, max_steps, ..Options::default() };
        let (rank, reason) = match self.play(inventor, round, options, tally).unwrap_or_else(|failure| failure) {
            Round::Differed(difference) => return Some(difference),
            Round::Agreed(is_telling) => {
                tally.agreed += 1;
                tally.telling += usize::from(is_telling);
                return None;
            }
            Round::Doubted(reason) => (1, reason),
            Round::Failed(kind, reason) => {
                tally.steps += if kind == ErrorKind::Limit { max_steps / 2 } else { 0 };
                (2, reason)
            }
        };
        tally.setbacks[rank].get_or_insert(reason);
        None
    }

    fn play(&self, inventor: &mut Inventor, round: u32, options: Options, tally: &mut Tally) -> Result<Round, Round> {
        let make_up = |inventor: &Inventor| {
            inventor.make_up(self.inputs.seed, round).map_err(|error| Round::Failed(error.kind, error.message))
        };
        let survey = Options { surveys: true, ..options };
        if tally.steps == 0
            && let Ok(first_look) = self.other.run(&make_up(inventor)?, survey)
        {
            inventor.learn(&first_look);
            inventor.make_room(&first_look);
        }
        let pipeline = make_up(inventor)?;
        let theirs = self.other.run(&pipeline, survey)?;
        inventor.learn(&theirs);
        tally.steps += theirs.steps;
        // Unoptimized code takes many times the steps.
        let roomy = Options { max_steps: (theirs.steps * 64 + ROUND_STEPS).min(8 * options.max_steps), ..options };
        let ours = match self.own.run(&pipeline, roomy) {
            Err(Round::Failed(ErrorKind::Fault, fault)) if theirs.doubt.is_none() => return Ok(Round::Differed(fault)),
            ours => ours?,
        };
        let literal = theirs.taken_literally(&ours);
        let result = match literal.mismatch(&ours, &pipeline) {
            None => agreed(&literal, &pipeline, tally),
            Some(_) if self.holds_to_source(&theirs) => {
                self.examine(&pipeline, literal, [&ours, &theirs], roomy, tally)?
            }
            Some(_) => self.examine(&pipeline, theirs.clone(), [&ours, &theirs], roomy, tally)?,
        };
        if matches!(result, Round::Agreed(_) | Round::Differed(_)) {
            tally.coverage[0].add(&ours);
            tally.coverage[1].add(&theirs);
        }
        Ok(result)
    }

    /// Whether the reference may leave undefined only what the source does. An index past the end of a vector or a
    /// matrix is undefined in HLSL, although the first IR may give it a meaning.
    fn holds_to_source(&self, theirs: &Outcome) -> bool {
        self.source.is_some() && !theirs.has_strayed
    }

    /// Looks for what excuses a mismatch: a value that the source leaves open, a race, or a decision in doubt.
    fn examine(
        &self,
        pipeline: &Pipeline,
        mut expected: Outcome,
        [ours, theirs]: [&Outcome; 2],
        options: Options,
        tally: &mut Tally,
    ) -> Result<Round, Round> {
        let from_source = self.source.as_ref().map(|source| source.run(pipeline, options)).transpose()?;
        let source = from_source.as_ref().unwrap_or(ours);
        tally.is_source_vaguer |= expected.relax(source);
        if self.other.program.has_many_threads(pipeline) && expected.mismatch(ours, pipeline).is_some() {
            for (side, outcome) in [(&self.other, theirs), (&self.own, ours)] {
                if let Some(racy) = outcome.without_races(&side.run(pipeline, Options { reversed: true, ..options })?) {
                    expected.relax_races(outcome, &racy, pipeline);
                }
            }
        }
        let Some(difference) = expected.mismatch(ours, pipeline) else { return Ok(agreed(&expected, pipeline, tally)) };
        let message =
            format!("{} is {}, but {} in the reference", difference.name, difference.actual, difference.expected);
        // Undefined behaviour excuses a difference only if it is the source's own.
        let doubts = [(source, true), (theirs, !self.holds_to_source(theirs)), (ours, false)];
        let doubt = doubts.into_iter().find_map(|(run, may_be_undefined)| {
            run.doubt.as_ref().filter(|doubt| may_be_undefined || !doubt.is_undefined_behaviour)
        });
        Ok(match doubt {
            Some(doubt) => Round::Doubted(format!("{message}; but {}", doubt.message)),
            None => Round::Differed(message),
        })
    }
}

fn agreed(expected: &Outcome, pipeline: &Pipeline, tally: &mut Tally) -> Round {
    if expected.open_bytes() > 0 {
        tally.setbacks[0].get_or_insert("every value that the shaders write is undefined".to_owned());
    }
    Round::Agreed(expected.wrote_something(pipeline))
}
