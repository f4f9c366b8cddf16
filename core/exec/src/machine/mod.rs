//! Runs decoded steps: the groups of a dispatch one after another, and a group's waves from barrier to barrier.

mod attributes;
mod buffers;
mod bytes;
mod lane;
mod quick;
mod rays;
mod sampling;
mod texel;
mod watch;
mod wave;

use buffers::Buffers;
pub use buffers::{Contents, Landing};
pub use bytes::Byte;
use rustc_hash::FxHashMap;
pub use watch::Watch;
use wave::{Lanes, Wave};

use crate::code::{Code, Stage};
use crate::error::{Error, Result};
use crate::limits::{DEFAULT_STEPS, MAX_STATE_BYTES};
use crate::outcome::{Doubt, Outcome};
use crate::pipeline::{Attribute, Class, Pipeline};
use crate::scalar::{Kind, Scalar, Taint};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Lanes in a wave. By default, what the shader asks for, or else 32.
    pub wave_size: Option<u32>,
    pub max_steps: u64,
    /// Lets the last group, wave and lane go first wherever Direct3D leaves the order open.
    pub reversed: bool,
    /// Gives the same bits sooner, but loses track of rounding and of what is undefined.
    pub quick: bool,
    /// The thread to follow: its place in the dispatch, or the number of a vertex or a pixel and two zeros.
    /// Only its group runs.
    pub watched: Option<[u32; 3]>,
    /// Notes what kind of value is read from where, for making up better inputs.
    pub surveys: bool,
    /// Makes an access outside a variable or a resource array give an undefined result, and not an error.
    pub forgives: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            wave_size: None,
            max_steps: DEFAULT_STEPS,
            reversed: false,
            quick: false,
            watched: None,
            surveys: false,
            forgives: false,
        }
    }
}

struct Machine<'a> {
    code: &'a Code,
    pipeline: &'a Pipeline,
    options: Options,
    wave_size: u32,
    /// A wave of vertices or pixels counts as a group.
    group_size: [u32; 3],
    /// One for each of `Code::rows`.
    attributes: Vec<Option<&'a Attribute>>,
    /// By thread and by the query's number.
    queries: FxHashMap<(u32, u32), rays::Query<'a>>,
    /// Whether a lane's course shows only in the outputs of its quad.
    are_quads_independent: bool,
    /// The lanes of such a wave whose course rested on rounding, and on an undefined value.
    lanes_in_doubt: [Lanes; 2],
    has_strayed: bool,
    has_wild_index: bool,
    has_stray_write: bool,
    reached: Vec<bool>,
    landings: Vec<Landing>,
    readings: FxHashMap<(usize, u32), Kind>,
    /// How each register is used, in a survey.
    uses: Vec<Option<Kind>>,
    watch: Option<Watch>,
    buffers: Buffers<'a>,
    shared: Vec<Byte>,
    group: [u32; 3],
    /// The index of the step that is running.
    step: usize,
    steps_spent: u64,
    doubt: Option<Doubt>,
    phi_values: Vec<Scalar>,
}

pub fn run(code: &Code, pipeline: &Pipeline, options: Options) -> Result<Outcome> {
    let wave_size = options.wave_size.or(code.wave_size).unwrap_or(32);
    if !(4..=128).contains(&wave_size) || !wave_size.is_power_of_two() {
        return Err(Error::unsupported(&format!("waves of {wave_size} lanes: a wave has 4, 8, 16, 32, 64 or 128")));
    }
    let is_compute = code.stage == Stage::Compute;
    let mut machine = Machine {
        code,
        pipeline,
        options: Options { forgives: options.forgives || code.is_lenient, ..options },
        wave_size,
        group_size: if is_compute { code.group_size } else { [wave_size, 1, 1] },
        attributes: attributes::match_rows(code, pipeline),
        queries: FxHashMap::default(),
        are_quads_independent: !is_compute
            && !code.has_wave_operations
            && code.resources.iter().all(|resource| resource.class != Class::Writable),
        lanes_in_doubt: [0; 2],
        has_strayed: false,
        has_wild_index: false,
        has_stray_write: false,
        landings: vec![Landing::Untried; code.steps.len()],
        reached: vec![false; code.steps.len()],
        readings: FxHashMap::default(),
        uses: if options.surveys { crate::inputs::uses(code) } else { Vec::new() },
        watch: options.watched.map(|_| Watch::new(code.steps.len())),
        buffers: Buffers::new(pipeline),
        shared: code.shared.clone(),
        group: [0; 3],
        step: 0,
        steps_spent: 0,
        doubt: None,
        phi_values: Vec::new(),
    };
    machine.spend(machine.buffers.contents.iter().flatten().map(|contents| contents.bytes.len() as u64 / 4).sum())?;
    let mut waves = machine.allocate_waves()?;
    let groups = if is_compute { pipeline.groups } else { [pipeline.invocations.div_ceil(wave_size), 1, 1] };
    let dispatched = machine.dispatch(groups, &mut waves);
    dispatched.map_err(|error| Error { instruction: code.sources[machine.step], ..error })?;
    Ok(Outcome {
        contents: machine.buffers.contents,
        doubt: machine.doubt,
        steps: machine.steps_spent,
        has_strayed: machine.has_strayed,
        has_wild_index: machine.has_wild_index,
        has_stray_write: machine.has_stray_write,
        reached: machine.reached,
        landings: machine.landings,
        readings: machine.readings,
        watch: machine.watch,
    })
}

impl Machine<'_> {
    fn threads(&self) -> u32 {
        match self.code.stage {
            Stage::Compute => self.group_size.iter().product(),
            _ => self.wave_size.min(self.pipeline.invocations - self.group[0] * self.wave_size),
        }
    }

    /// Without barriers, the waves of a group can take turns in one set of registers.
    fn allocate_waves(&self) -> Result<Vec<Wave>> {
        let count = if self.code.has_barrier { self.threads().div_ceil(self.wave_size) } else { 1 };
        let lanes = self.threads().min(self.wave_size);
        let lane_bytes = u64::from(self.code.registers) * size_of::<Scalar>() as u64
            + self.code.private.len() as u64 * size_of::<Byte>() as u64;
        if lane_bytes * u64::from(count * lanes) > MAX_STATE_BYTES {
            let limit = MAX_STATE_BYTES >> 20;
            return Err(Error::limit(format!(
                "the shader's threads exceed the executor's memory limit of {limit} MiB"
            )));
        }
        Ok((0..count).map(|_| Wave::new(self.code, lanes as usize)).collect())
    }

    fn in_order(&self, count: u32) -> impl Iterator<Item = u32> + use<> {
        let reversed = self.options.reversed;
        (0..count).map(move |index| if reversed { count - 1 - index } else { index })
    }

    fn dispatch(&mut self, groups: [u32; 3], waves: &mut [Wave]) -> Result<()> {
        if groups.contains(&0) {
            return Ok(());
        }
        if let Some(thread) = self.options.watched {
            self.group = [0, 1, 2].map(|axis| thread[axis] / self.group_size[axis]);
            let exists = self.group.iter().zip(groups).all(|(&index, count)| index < count);
            return if exists { self.run_group(waves) } else { Ok(()) };
        }
        for z in self.in_order(groups[2]) {
            for y in self.in_order(groups[1]) {
                for x in self.in_order(groups[0]) {
                    self.group = [x, y, z];
                    self.run_group(waves)?;
                }
            }
        }
        Ok(())
    }

    fn run_group(&mut self, waves: &mut [Wave]) -> Result<()> {
        let (code, threads) = (self.code, self.threads());
        self.spend((code.shared.len() as u64 + code.private.len() as u64 * u64::from(threads)) / 16)?;
        self.shared.copy_from_slice(&code.shared);
        let mut starts = self.in_order(threads.div_ceil(self.wave_size)).peekable();
        while starts.peek().is_some() {
            for (wave, index) in waves.iter_mut().zip(&mut starts) {
                let first = index * self.wave_size;
                wave.restart(code, first, self.wave_size.min(threads - first));
                self.mark_lanes(wave);
            }
            while !waves.iter().all(Wave::is_finished) {
                waves.iter_mut().try_for_each(|wave| self.run_wave(wave))?;
            }
            waves.iter_mut().for_each(|wave| self.finish_wave(wave));
        }
        Ok(())
    }

    /// Finds a new wave's helpers, and the watched thread if it has it.
    fn mark_lanes(&self, wave: &mut Wave) {
        if self.code.stage == Stage::Pixel {
            let helpers = self.pipeline.helpers.iter().skip((self.group[0] * self.wave_size) as usize);
            let lanes = (0..self.wave_size).zip(helpers).map(|(lane, &is_helper)| Lanes::from(is_helper) << lane);
            wave.helpers = lanes.sum::<Lanes>() & wave.all;
        }
        if let Some(thread) = self.options.watched {
            wave.watched = wave::each_lane(wave.all, false).find(|&lane| self.thread(wave, lane) == thread);
        }
    }

    fn finish_wave(&mut self, wave: &mut Wave) {
        if self.code.stage != Stage::Compute {
            self.finish_outputs(wave);
        }
        if let (Some(lane), Some(watch)) = (wave.watched.take(), &mut self.watch) {
            (watch.registers, watch.private) = (wave.registers_of(lane), wave.private[lane].clone());
        }
    }

    /// A lane's place in the dispatch.
    fn thread(&self, wave: &Wave, lane: usize) -> [u32; 3] {
        let in_group = self.thread_in_group(wave, lane);
        [0, 1, 2].map(|axis| self.group[axis].wrapping_mul(self.group_size[axis]).wrapping_add(in_group[axis]))
    }

    /// Threads fill waves row by row, unless quads are in use: those are 2 by 2 wherever the group allows.
    fn thread_in_group(&self, wave: &Wave, lane: usize) -> [u32; 3] {
        let [width, height, _] = self.group_size;
        let thread = wave.first_thread + lane as u32;
        let (z, in_plane) = (thread / (width * height), thread % (width * height));
        if self.code.has_quads && width % 2 == 0 && height % 2 == 0 {
            let (quad, per_row) = (in_plane / 4, width / 2);
            return [quad % per_row * 2 + (thread & 1), quad / per_row * 2 + (thread >> 1 & 1), z];
        }
        [in_plane % width, in_plane / width, z]
    }

    fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps_spent = self.steps_spent.saturating_add(steps);
        if self.steps_spent > self.options.max_steps {
            let limit = self.options.max_steps;
            return Err(Error::limit(format!("the shader did not end within the limit of {limit} steps")));
        }
        Ok(())
    }

    /// Notes a decision that was taken on `value`, if the IR does not pin that value down.
    fn note_doubt(&mut self, lane: usize, value: &Scalar, decision: &str) {
        let taint = value.doubt();
        let cause = if taint == Taint::Poison { "an undefined value" } else { "how a float was rounded" };
        if taint != Taint::None && self.are_quads_independent {
            let affected: Lanes = if self.code.has_quads { 0b1111 << (lane & !3) } else { 1 << lane };
            self.lanes_in_doubt[usize::from(taint == Taint::Poison)] |= affected;
        } else if taint != Taint::None {
            self.raise_doubt(taint == Taint::Poison, format_args!("{decision} depends on {cause}"));
        }
    }

    /// Keeps the first of the worst doubts.
    fn raise_doubt(&mut self, is_undefined_behaviour: bool, message: impl std::fmt::Display) {
        if self.doubt.as_ref().is_none_or(|doubt| is_undefined_behaviour && !doubt.is_undefined_behaviour) {
            self.doubt = Some(Doubt {
                is_undefined_behaviour,
                message: message.to_string(),
                instruction: self.code.sources[self.step],
            });
        }
    }
}
