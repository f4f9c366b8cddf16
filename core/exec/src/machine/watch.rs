//! Follows one thread: which steps it takes, what they give, and where its NaNs come from.

use rustc_hash::FxHashMap;

use super::wave::Wave;
use super::{Byte, Machine};
use crate::code::{Action, LaneAction, Slot, Step};
use crate::scalar::{Float, Kind, Origin, Pure, Scalar};

/// What the watched thread did.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// How often it took each step.
    pub counts: Vec<u32>,
    /// Its registers and its memory when it ended.
    pub registers: Vec<Scalar>,
    pub private: Vec<Byte>,
    /// The step at which its first NaN arose, and the one whose NaN first left the shader.
    pub first_nan: Option<usize>,
    pub escaped_nan: Option<usize>,
    /// For each register that holds a NaN, the step at which it arose.
    nans: FxHashMap<u32, usize>,
    /// The same for the variables, by number and byte offset.
    stored_nans: FxHashMap<(u32, u32), usize>,
}

impl Watch {
    pub fn new(steps: usize) -> Self {
        Self { counts: vec![0; steps], ..Self::default() }
    }

    fn source(&self, slot: Slot) -> Option<usize> {
        if let Slot::Register(register) = slot { self.nans.get(&register).copied() } else { None }
    }

    fn set(&mut self, register: u32, source: Option<usize>) {
        self.first_nan = self.first_nan.or(source);
        match source {
            Some(source) => self.nans.insert(register, source),
            None => self.nans.remove(&register),
        };
    }

    pub fn note_moves(&mut self, moves: &[(u32, Slot)]) {
        let sources: Vec<_> = moves.iter().map(|&(_, slot)| self.source(slot)).collect();
        moves.iter().zip(sources).for_each(|(&(register, _), source)| self.set(register, source));
    }
}

fn is_nan(float: Float, value: &Scalar) -> bool {
    float.decode(value.bits as u64).is_nan()
}

impl Machine<'_> {
    /// Notes the step that the watched lane has just taken.
    pub(super) fn observe(&mut self, wave: &Wave, lane: usize, step: &Step) {
        let (code, here) = (self.code, self.step);
        let Some(watch) = &mut self.watch else { return };
        watch.counts[here] = watch.counts[here].saturating_add(1);
        let get = |slot| wave.get(code, slot, lane);
        let [a, b, c] = step.operands;
        let place = |offset: u32| match get(a).origin {
            Origin::Variable(variable) => Some((variable, get(a).word().wrapping_add(offset))),
            _ => None,
        };
        let inherited = step.operands.into_iter().find_map(|slot| watch.source(slot));
        let arising = |float, register| is_nan(float, get(Slot::Register(register))).then_some(here);
        // A constant NaN arises where it is first used.
        let leaving = |float, slot| is_nan(float, get(slot)).then(|| watch.source(slot).unwrap_or(here));
        match step.action {
            Action::Lane(LaneAction::Pure(pure)) | Action::Fold(pure) => {
                let source = match pure {
                    Pure::Real(_, float, _) | Pure::RealResize { to: float, .. } => {
                        arising(float, step.result).map(|here| inherited.unwrap_or(here))
                    }
                    Pure::Select => watch.source(if get(a).bits == 1 { b } else { c }),
                    Pure::Copy | Pure::Freeze => inherited,
                    _ => None,
                };
                watch.set(step.result, source);
            }
            Action::Lane(LaneAction::Load { kind: Kind::Float(float), offset }) => {
                let stored = place(offset).and_then(|place| watch.stored_nans.get(&place).copied());
                let source = arising(float, step.result).map(|here| stored.unwrap_or(here));
                // A row of a constant buffer is loaded whole, also where it holds integers.
                watch.nans.remove(&step.result);
                watch.nans.extend(source.map(|source| (step.result, source)));
            }
            Action::Lane(LaneAction::Store { kind: Kind::Float(float), offset }) => match place(offset) {
                Some(place) => watch.stored_nans.extend(leaving(float, b).map(|source| (place, source))),
                None => watch.escaped_nan = watch.escaped_nan.or(leaving(float, b)),
            },
            Action::Lane(LaneAction::Output(rows))
                if code.rows.get(rows[0] as usize).is_some_and(|row| row.is_float) =>
            {
                watch.escaped_nan = watch.escaped_nan.or(leaving(Float::Single, c));
            }
            _ => {}
        }
    }
}
