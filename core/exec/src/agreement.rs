//! Whether two compilers' shaders agree. Neither is the measure of the other, so each may stray within its own bounds.

use crate::machine::Byte;
use crate::outcome::{Difference, Outcome, value_at};
use crate::pipeline::{Format, Pipeline};
use crate::scalar::{Origin, Taint};

/// A bound holds for one order of the operations. This many times their sum leaves room for the other orders.
const REORDERING: f64 = 4.0;

fn is_open(byte: &Byte) -> bool {
    byte.taint != Taint::None || byte.undef != 0
}

fn slack(origin: Origin) -> f32 {
    if let Origin::Rounded { slack, .. } = origin { slack } else { 0.0 }
}

impl Outcome {
    pub(crate) fn bytes(&self) -> impl Iterator<Item = &Byte> {
        self.contents.iter().flatten().flat_map(|contents| &contents.bytes)
    }

    /// The bytes that the run does not pin down.
    pub fn open_bytes(&self) -> usize {
        self.bytes().filter(|byte| byte.taint != Taint::None).count()
    }

    pub(crate) fn bytes_mut(&mut self) -> impl Iterator<Item = &mut Byte> {
        self.contents.iter_mut().flatten().flat_map(|contents| &mut contents.bytes)
    }

    /// This run with its undefined values taken at face value, wherever `other` has bits to compare them with.
    pub fn taken_literally(&self, other: &Self) -> Self {
        let mut literal = self.clone();
        for (own, _) in literal.bytes_mut().zip(other.bytes()).filter(|(_, other)| other.undef == 0) {
            (own.undef, own.taint) = (0, if own.taint == Taint::Poison { Taint::None } else { own.taint });
        }
        literal
    }

    /// Leaves open whatever `source`, a run of the other shader before it was optimized, leaves open. Says whether
    /// that took a value which this run had set and which the source never does.
    pub fn relax(&mut self, source: &Self) -> bool {
        let mut took_a_value = false;
        for (own, source) in self.bytes_mut().zip(source.bytes()) {
            took_a_value |= source.undef != 0 && !is_open(own) && own.bits != 0;
            if is_open(source) {
                own.taint = Taint::Poison;
            } else if slack(source.origin) > slack(own.origin) {
                own.origin = source.origin;
            }
        }
        took_a_value
    }

    /// Leaves open what [`Self::without_races`] took from `run` to give `racy`. A race decides which value is written,
    /// and does not excuse writing where this run leaves the pipeline's words as they were.
    pub fn relax_races(&mut self, run: &Self, racy: &Self, pipeline: &Pipeline) {
        let given = pipeline.buffers.iter().flat_map(|buffer| &buffer.contents);
        let runs = run.contents.iter().flatten().zip(racy.contents.iter().flatten());
        for ((own, given), (run, racy)) in self.contents.iter_mut().flatten().zip(given).zip(runs) {
            let words = own.bytes.chunks_mut(4).zip(given.chunks(4)).zip(run.bytes.chunks(4).zip(racy.bytes.chunks(4)));
            for ((own, given), (before, _)) in words.filter(|(_, (before, after))| before != after) {
                let is_untouched = |word: &[Byte]| word.iter().map(|byte| byte.bits).eq(given.iter().copied());
                if is_untouched(before) || !is_untouched(own) {
                    own.iter_mut().for_each(|byte| byte.taint = Taint::Poison);
                }
            }
        }
    }

    /// Where `other` has a value that neither this run's bounds nor its own rounding account for.
    pub fn mismatch(&self, other: &Self, pipeline: &Pipeline) -> Option<Difference> {
        self.difference_by(other, pipeline, first_mismatch)
    }
}

fn first_mismatch(expected: &[Byte], actual: &[Byte], format: Format) -> Option<(usize, Format)> {
    let mut at = 0;
    while let (Some(own), Some(other)) = (expected.get(at), actual.get(at)) {
        if let (Origin::Rounded { float, .. }, _) | (_, Origin::Rounded { float, .. }) = (own.origin, other.origin) {
            let format = Format::Float(float);
            let bound = REORDERING * f64::from(slack(own.origin) + slack(other.origin));
            let [own, other] = [expected, actual].map(|bytes| value_at(bytes, at, format));
            let [x, y] = [own, other].map(|value| float.decode(value.bits as u64));
            let is_close = x == y || (x - y).abs() <= bound || bound.is_infinite() || (x.is_nan() && y.is_nan());
            let is_pinned = own.taint == Taint::None && own.undef == 0 && other.taint != Taint::Rounding;
            if is_pinned && (!is_close || other.undef != 0) {
                return Some((at, format));
            }
            at += format.bytes();
        } else if !is_open(own) && other.taint != Taint::Rounding && (own.bits != other.bits || other.undef != 0) {
            return Some((at - at % format.bytes(), format));
        } else {
            at += 1;
        }
    }
    None
}
