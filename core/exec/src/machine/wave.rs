//! A wave: lanes that take each step together, part at branches and meet again.

use super::{Byte, Machine, quick};
use crate::code::{Action, Code, LaneAction, Slot, Stage, Step};
use crate::error::{Error, Result};
use crate::scalar::{Origin, Pure, Scalar, Taint, mask};

/// A set of lanes, one to a bit.
pub type Lanes = u128;

/// Lanes that have taken an edge or reached a barrier, and wait to go on at the step `target`.
struct Waiting {
    rank: u32,
    target: u32,
    lanes: Lanes,
}

struct Caller {
    callee: u32,
    resume: u32,
    lanes: Lanes,
    rank: u32,
    waiting: Vec<Waiting>,
    at_barrier: Vec<Waiting>,
}

pub struct Wave {
    /// The number of its first thread in the group.
    pub first_thread: u32,
    /// Each lane's memory.
    pub private: Vec<Vec<Byte>>,
    /// The lanes that have a thread.
    pub all: Lanes,
    /// The pixels that run only for their neighbours' sake.
    pub helpers: Lanes,
    /// The lanes of quads that have only helpers left, and so need not go on.
    dropped: Lanes,
    pub watched: Option<usize>,
    /// A set of lanes and their numbers, which last as long as it is the active one.
    listed: (Lanes, Vec<usize>),
    registers: Vec<Scalar>,
    next: u32,
    rank: u32,
    active: Lanes,
    /// By falling rank.
    waiting: Vec<Waiting>,
    at_barrier: Vec<Waiting>,
    callers: Vec<Caller>,
}

impl Wave {
    pub fn new(code: &Code, lanes: usize) -> Self {
        Self {
            first_thread: 0,
            all: 0,
            helpers: 0,
            dropped: 0,
            watched: None,
            listed: (0, Vec::new()),
            private: vec![code.private.clone(); lanes],
            registers: vec![Scalar::default(); code.registers as usize * lanes],
            next: 0,
            rank: 0,
            active: 0,
            waiting: Vec::new(),
            at_barrier: Vec::new(),
            callers: Vec::new(),
        }
    }

    pub fn restart(&mut self, code: &Code, first_thread: u32, threads: u32) {
        self.first_thread = first_thread;
        self.private.iter_mut().for_each(|memory| memory.copy_from_slice(&code.private));
        (self.next, self.rank) = (0, 0);
        self.all = mask(threads as u8);
        (self.active, self.helpers, self.dropped) = (self.all, 0, 0);
    }

    pub fn is_active(&self, lane: usize) -> bool {
        self.active >> lane & 1 == 1
    }

    pub fn is_helper(&self, lane: usize) -> bool {
        self.helpers != 0 && self.helpers >> lane & 1 == 1
    }

    pub fn discard(&mut self, lane: usize) {
        self.helpers |= 1 << lane;
        let quad = 0b1111 << (lane & !3) & self.all;
        if self.helpers & quad == quad {
            self.dropped |= quad;
        }
    }

    pub fn registers_of(&self, lane: usize) -> Vec<Scalar> {
        self.registers.iter().skip(lane).step_by(self.private.len()).copied().collect()
    }

    fn list_active_lanes(&mut self) {
        if self.listed.0 != self.active {
            self.listed.0 = self.active;
            self.listed.1.clear();
            self.listed.1.extend(each_lane(self.active, false));
        }
    }

    /// Sets a step's result in each active lane to a function of the low words of its first two operands.
    pub fn map_words(&mut self, code: &Code, step: &Step, formula: impl Fn(u32, u32) -> u32) {
        let (width, registers) = (self.private.len(), &mut self.registers[..]);
        let [a, b] = [step.operands[0], step.operands[1]].map(|slot| match slot {
            Slot::Register(register) => Ok(register as usize * width),
            Slot::Constant(constant) => Err(code.constants[constant as usize].word()),
        });
        let result = step.result as usize * width;
        for &lane in &self.listed.1 {
            let x = a.map_or_else(|constant| constant, |start| registers[start + lane].word());
            let y = b.map_or_else(|constant| constant, |start| registers[start + lane].word());
            // Only this step sets the register, so the rest of it is as plain as it began.
            registers[result + lane].bits = formula(x, y).into();
        }
    }

    /// Whether a step gives every active lane the same handle, pointer or value from a resource.
    fn is_uniform(&self, code: &Code, step: &Step, action: LaneAction) -> bool {
        let first = self.listed.1[0];
        let is_shared = match action {
            LaneAction::Handle(_) | LaneAction::Reshape(_) | LaneAction::Element => true,
            LaneAction::Load { .. } => matches!(self.get(code, step.operands[0], first).origin, Origin::Element { .. }),
            _ => false,
        };
        let is_same =
            |slot| self.listed.1.iter().all(|&lane| self.get(code, slot, lane) == self.get(code, slot, first));
        is_shared && step.operands.into_iter().all(|slot| matches!(slot, Slot::Constant(_)) || is_same(slot))
    }

    fn broadcast(&mut self, register: u32, from: usize) {
        let lanes = &mut self.registers[register as usize * self.private.len()..];
        self.listed.1.iter().for_each(|&lane| lanes[lane] = lanes[from]);
    }

    pub fn is_finished(&self) -> bool {
        self.active == 0 && self.at_barrier.is_empty()
    }

    pub fn get<'a>(&'a self, code: &'a Code, slot: Slot, lane: usize) -> &'a Scalar {
        match slot {
            Slot::Register(register) => &self.registers[register as usize * self.private.len() + lane],
            Slot::Constant(constant) => &code.constants[constant as usize],
        }
    }

    pub fn set(&mut self, register: u32, lane: usize, value: Scalar) {
        self.registers[register as usize * self.private.len() + lane] = value;
    }

    fn wait(&mut self, new: Waiting) {
        match self.waiting.binary_search_by(|old| (new.rank, new.target).cmp(&(old.rank, old.target))) {
            Ok(index) => self.waiting[index].lanes |= new.lanes,
            Err(index) => self.waiting.insert(index, new),
        }
    }

    /// Goes on with the lanes that are furthest behind, or returns once no lane is left in the function.
    fn resume(&mut self) {
        self.active = 0;
        if let Some(waiting) = self.waiting.pop() {
            (self.next, self.rank, self.active) = (waiting.target, waiting.rank, waiting.lanes);
        } else if self.at_barrier.is_empty()
            && let Some(caller) = self.callers.pop()
        {
            (self.next, self.rank, self.active) = (caller.resume, caller.rank, caller.lanes);
            (self.waiting, self.at_barrier) = (caller.waiting, caller.at_barrier);
        }
    }

    fn pass_barrier(&mut self) {
        if self.active == 0 {
            std::mem::take(&mut self.at_barrier).into_iter().for_each(|lanes| self.wait(lanes));
            self.resume();
        }
    }
}

pub fn each_lane(mut lanes: Lanes, reversed: bool) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = if reversed { lanes.checked_ilog2()? } else { (lanes != 0).then(|| lanes.trailing_zeros())? };
        lanes ^= 1 << lane;
        Some(lane as usize)
    })
}

impl Machine<'_> {
    /// Runs a wave until each of its lanes is at a barrier or has ended.
    pub(super) fn run_wave(&mut self, wave: &mut Wave) -> Result<()> {
        let code = self.code;
        wave.pass_barrier();
        while wave.active != 0 {
            wave.active &= !wave.dropped;
            if wave.active == 0 {
                wave.resume();
                continue;
            }
            wave.list_active_lanes();
            let watched = wave.watched.filter(|&lane| wave.is_active(lane));
            self.step = wave.next as usize;
            self.reached[self.step] = true;
            let step = &code.steps[self.step];
            wave.next += 1;
            let cost = if let Action::Lane(LaneAction::Pure(pure)) = step.action { pure.cost() } else { 2 };
            self.spend(cost * u64::from(wave.active.count_ones()))?;
            match step.action {
                Action::Lane(LaneAction::Pure(pure)) if self.options.quick && quick::run(wave, code, step, pure) => {}
                Action::Lane(LaneAction::Pure(pure)) => {
                    for index in 0..wave.listed.1.len() {
                        let lane = wave.listed.1[index];
                        let [a, b, c] = step.operands.map(|slot| wave.get(code, slot, lane));
                        wave.set(step.result, lane, pure.apply(a, b, c));
                    }
                }
                Action::Lane(action) if wave.is_uniform(code, step, action) => {
                    let lane = wave.listed.1[0];
                    self.run_lane(wave, lane, step, action).map_err(|error| self.in_thread(error, wave, lane))?;
                    wave.broadcast(step.result, lane);
                }
                Action::Lane(_) => self.run_serially(wave, std::slice::from_ref(step))?,
                Action::Serial(count) => {
                    let steps = &code.steps[wave.next as usize..][..count as usize];
                    wave.next += count;
                    self.spend(u64::from(count * wave.active.count_ones()))?;
                    self.run_serially(wave, steps)?;
                }
                Action::Fold(combine) => self.fold(wave, step, combine)?,
                Action::ReadLane(width) => self.read_lane(wave, step, width),
                Action::Match => self.match_lanes(wave, step)?,
                Action::Barrier => self.reach_barrier(wave),
                Action::Branch(branch) => self.branch(wave, step, branch)?,
                Action::Call(callee) => self.call(wave, callee)?,
                Action::Return => wave.resume(),
                Action::Fail(error) => return Err(code.errors[error as usize].clone()),
            }
            if let Some(lane) = watched {
                self.observe(wave, lane, step);
            }
        }
        Ok(())
    }

    fn run_serially(&mut self, wave: &mut Wave, steps: &[Step]) -> Result<()> {
        let count = wave.listed.1.len();
        for index in 0..count {
            let lane = wave.listed.1[if self.options.reversed { count - 1 - index } else { index }];
            for step in steps {
                if let Action::Lane(action) = step.action {
                    self.run_lane(wave, lane, step, action).map_err(|error| self.in_thread(error, wave, lane))?;
                }
            }
        }
        Ok(())
    }

    fn in_thread(&self, error: Error, wave: &Wave, lane: usize) -> Error {
        if self.code.stage != Stage::Compute {
            let noun = if self.code.stage == Stage::Vertex { "vertex" } else { "pixel" };
            return Error { message: format!("{} ({noun} {})", error.message, self.thread(wave, lane)[0]), ..error };
        }
        if self.code.group_size == [1; 3] && self.group == [0; 3] {
            return error;
        }
        let ([x, y, z], [i, j, k]) = (self.thread_in_group(wave, lane), self.group);
        Error { message: format!("{} (thread {x},{y},{z} of group {i},{j},{k})", error.message), ..error }
    }

    /// An optimizer may copy a barrier into the arms of a branch, so any barrier releases the lanes at any other.
    fn reach_barrier(&mut self, wave: &mut Wave) {
        if !wave.at_barrier.is_empty() {
            self.raise_doubt(true, "threads wait at different barriers, which Direct3D leaves undefined");
        }
        wave.at_barrier.push(Waiting { rank: wave.rank, target: wave.next, lanes: wave.active });
        wave.resume();
    }

    fn call(&mut self, wave: &mut Wave, callee: u32) -> Result<()> {
        self.spend(wave.callers.len() as u64 / 16)?;
        if wave.callers.iter().any(|caller| caller.callee == callee) {
            return Err(Error::unsupported("a recursive call"));
        }
        let (waiting, at_barrier) = (std::mem::take(&mut wave.waiting), std::mem::take(&mut wave.at_barrier));
        wave.callers.push(Caller {
            callee,
            resume: wave.next,
            lanes: wave.active,
            rank: wave.rank,
            waiting,
            at_barrier,
        });
        (wave.next, wave.rank) = (self.code.functions[callee as usize], 0);
        Ok(())
    }

    fn branch(&mut self, wave: &mut Wave, step: &Step, branch: u32) -> Result<()> {
        let code = self.code;
        let branch = &code.branches[branch as usize];
        for lane in each_lane(wave.active, false) {
            let selector = wave.get(code, step.operands[0], lane);
            self.note_doubt(lane, selector, "a branch");
            let case = branch.cases.binary_search_by_key(&selector.bits, |case| case.0);
            let edge = &code.edges[case.map_or(branch.default, |case| branch.cases[case].1) as usize];
            let moves = &code.moves[edge.moves.clone()];
            self.spend(moves.len() as u64)?;
            if let Some(watch) = self.watch.as_mut().filter(|_| wave.watched == Some(lane)) {
                watch.note_moves(moves);
            }
            // One phi may read another, so all are read before any is set.
            self.phi_values.clear();
            self.phi_values.extend(moves.iter().map(|&(_, slot)| *wave.get(code, slot, lane)));
            moves.iter().zip(&self.phi_values).for_each(|(&(register, _), &value)| wave.set(register, lane, value));
            wave.wait(Waiting { rank: edge.rank, target: edge.target, lanes: 1 << lane });
        }
        wave.resume();
        Ok(())
    }

    fn fold(&mut self, wave: &mut Wave, step: &Step, combine: Pure) -> Result<()> {
        let [value, among, identity] = step.operands;
        let mut last: Option<(Lanes, Scalar)> = None;
        for lane in each_lane(wave.active, false) {
            let among = wave.get(self.code, among, lane);
            let lanes = among.bits & wave.active & !wave.helpers;
            let folded = match last {
                Some((last_lanes, folded)) if last_lanes == lanes => folded,
                _ => {
                    self.spend(combine.cost() * u64::from(lanes.count_ones()))?;
                    let values = each_lane(lanes, false).map(|other| *wave.get(self.code, value, other));
                    let folded = values.reduce(|sum, value| combine.apply(&sum, &value, &Scalar::default()));
                    folded.unwrap_or(*wave.get(self.code, identity, lane))
                }
            };
            last = Some((lanes, folded));
            let folded = folded.tainted_if(wave.is_helper(lane), Taint::Poison);
            wave.set(step.result, lane, folded.tainted_if(true, among.doubt()));
        }
        Ok(())
    }

    /// DXC moves derivatives into branches, where they are undefined. They work since a GPU reads whatever the lanes
    /// that are not active hold, and so does a run that compares compilers.
    pub(super) fn reads_idle_lane(&self, wave: &Wave, lane: usize) -> bool {
        self.code.is_lenient && !self.options.quick && lane < wave.private.len()
    }

    fn read_lane(&self, wave: &mut Wave, step: &Step, width: u8) {
        for lane in each_lane(wave.active, false) {
            let source = wave.get(self.code, step.operands[1], lane);
            let value = match wave.active.unbounded_shr(source.word()) & 1 {
                0 if self.code.has_quads && self.reads_idle_lane(wave, source.word() as usize) => {
                    wave.get(self.code, step.operands[0], source.word() as usize).tainted_if(true, Taint::Poison)
                }
                0 => Scalar::undef(width),
                _ => *wave.get(self.code, step.operands[0], source.word() as usize),
            };
            wave.set(step.result, lane, value.tainted_if(true, source.doubt()));
        }
    }

    fn match_lanes(&mut self, wave: &mut Wave, step: &Step) -> Result<()> {
        self.spend(u64::from(wave.active.count_ones().pow(2)))?;
        for lane in each_lane(wave.active, false) {
            let own = wave.get(self.code, step.operands[0], lane).bits;
            let mut alike = Scalar::default();
            for other in each_lane(wave.active & !wave.helpers, false) {
                let value = wave.get(self.code, step.operands[0], other);
                alike.bits |= u128::from(value.bits == own) << other;
                alike.taint = alike.taint.max(value.doubt());
            }
            wave.set(step.result, lane, alike);
        }
        Ok(())
    }
}
