//! Runs decoded steps: the groups of a dispatch one after another, and a group's waves from barrier to barrier.

mod buffers;
mod bytes;
mod lane;
mod wave;

use buffers::Buffers;
pub use buffers::Contents;
pub use bytes::Byte;
use wave::Wave;

use crate::code::Code;
use crate::error::{Error, Result};
use crate::limits::{DEFAULT_STEPS, MAX_STATE_BYTES};
use crate::outcome::{Doubt, Outcome};
use crate::pipeline::Pipeline;
use crate::scalar::{Scalar, Taint};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Lanes in a wave. By default, what the shader asks for, or else 32.
    pub wave_size: Option<u32>,
    pub max_steps: u64,
    /// Lets the last group, wave and lane go first wherever Direct3D leaves the order open.
    pub reversed: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { wave_size: None, max_steps: DEFAULT_STEPS, reversed: false }
    }
}

struct Machine<'a> {
    code: &'a Code,
    options: Options,
    wave_size: u32,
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
    let mut machine = Machine {
        code,
        options,
        wave_size,
        buffers: Buffers::new(pipeline),
        shared: code.shared.clone(),
        group: [0; 3],
        step: 0,
        steps_spent: 0,
        doubt: None,
        phi_values: Vec::new(),
    };
    machine.spend(pipeline.buffers.iter().map(|buffer| buffer.size() as u64 / 4).sum())?;
    let mut waves = machine.allocate_waves()?;
    let dispatched = machine.dispatch(pipeline.groups, &mut waves);
    dispatched.map_err(|error| Error { instruction: code.sources[machine.step], ..error })?;
    Ok(Outcome { contents: machine.buffers.contents, doubt: machine.doubt, steps: machine.steps_spent })
}

impl Machine<'_> {
    fn threads(&self) -> u32 {
        self.code.group_size.iter().product()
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
            }
            while !waves.iter().all(Wave::is_finished) {
                waves.iter_mut().try_for_each(|wave| self.run_wave(wave))?;
            }
        }
        Ok(())
    }

    /// Threads fill waves row by row, unless quads are in use: those are 2 by 2 wherever the group allows.
    fn thread_in_group(&self, wave: &Wave, lane: usize) -> [u32; 3] {
        let [width, height, _] = self.code.group_size;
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
    fn note_doubt(&mut self, value: &Scalar, decision: &str) {
        let taint = value.doubt();
        let cause = if taint == Taint::Poison { "an undefined value" } else { "how a float was rounded" };
        if taint != Taint::None {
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
