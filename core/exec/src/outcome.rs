//! What a run leaves in the buffers, and whether another run agrees with it.

use dixel_ir::InstId;
use rustc_hash::FxHashMap;

use crate::machine::{Byte, Contents, Landing, Watch};
use crate::pipeline::{Buffer, Format, Pipeline};
use crate::scalar::{Kind, Origin, Scalar, Taint};

#[derive(Clone, Debug)]
pub struct Outcome {
    /// Each resource of each of the pipeline's buffers.
    pub(crate) contents: Vec<Vec<Contents>>,
    /// Set if another correct compilation could have taken another course.
    pub doubt: Option<Doubt>,
    pub steps: u64,
    /// Whether a lenient run read or wrote past the end of one of a thread's own variables.
    pub has_strayed: bool,
    /// Whether any index lay outside its vector or array, or was undefined. Another stage may then stray.
    pub has_wild_index: bool,
    /// Whether a write outside its variable was forgiven, and put the whole run in doubt.
    pub has_stray_write: bool,
    /// Whether any lane took each step.
    pub(crate) reached: Vec<bool>,
    /// The best that became of each step's writes to resources.
    pub(crate) landings: Vec<Landing>,
    /// How the values at each buffer's offsets were used, if the run was a survey.
    pub(crate) readings: FxHashMap<(usize, u32), Kind>,
    pub(crate) watch: Option<Watch>,
}

/// A decision that rested on a value which the IR does not pin down.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub is_undefined_behaviour: bool,
    pub message: String,
    pub instruction: Option<InstId>,
}

/// The first value in which two runs disagree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// An index into `Pipeline::buffers`.
    pub buffer: usize,
    /// Such as `Out[3]`.
    pub name: String,
    /// The index of the value, counted through the whole resource array. A counter has none.
    pub index: Option<usize>,
    pub expected: String,
    pub actual: String,
}

/// Finds the byte offset of the first value that is not allowed, and the format to show it in.
type Judge = fn(&[Byte], &[Byte], Format) -> Option<(usize, Format)>;

impl Outcome {
    /// The pipeline's buffers, as the run left them.
    pub fn buffers(&self, pipeline: &Pipeline) -> Vec<Buffer> {
        let mut after = Pipeline { buffers: pipeline.buffers.clone(), ..Pipeline::default() };
        self.write_back(&mut after);
        after.buffers
    }

    /// Puts what the run left into the buffers and their counters.
    pub fn write_back(&self, pipeline: &mut Pipeline) {
        for (buffer, array) in pipeline.buffers.iter_mut().zip(&self.contents) {
            buffer.counters = array.iter().map(|contents| contents.counter).collect();
            for (bytes, contents) in buffer.contents.iter_mut().zip(array) {
                bytes.iter_mut().zip(&contents.bytes).for_each(|(bits, byte)| *bits = byte.bits);
            }
        }
    }

    /// The 32-bit words of the first resource in a buffer that can be written.
    pub fn words(&self, buffer: usize) -> impl Iterator<Item = u32> {
        let words = self.contents[buffer].iter().take(1).flat_map(|contents| contents.bytes.chunks_exact(4));
        words.map(|word| u32::from_le_bytes([word[0].bits, word[1].bits, word[2].bits, word[3].bits]))
    }

    pub fn counters(&self, buffer: usize) -> Vec<u32> {
        self.contents[buffer].iter().map(|contents| contents.counter).collect()
    }

    fn values(&self, buffer: usize, format: Format) -> impl Iterator<Item = Scalar> {
        let values = self.contents[buffer].iter().flat_map(move |contents| contents.bytes.chunks(format.bytes()));
        values.map(move |bytes| Byte::join(bytes, format.bits()))
    }

    /// The indices of a buffer's values that are undef or poison.
    pub fn undefined_values(&self, buffer: usize, format: Format) -> Vec<usize> {
        let values = self.values(buffer, format).enumerate();
        values.filter(|(_, value)| value.undef != 0 || value.taint == Taint::Poison).map(|(index, _)| index).collect()
    }

    pub fn spell(&self, buffer: usize, format: Format) -> impl Iterator<Item = String> {
        let spell = move |value: Scalar| if value.undef == 0 { format.show(value.bits as u64) } else { "undef".into() };
        self.values(buffer, format).map(spell)
    }

    /// Whether the run left a value in any buffer that was not there before and that the IR pins down.
    pub fn wrote_something(&self, pipeline: &Pipeline) -> bool {
        let mut buffers = pipeline.buffers.iter().zip(&self.contents).zip(pipeline.starting_states());
        buffers.any(|((buffer, array), start)| {
            let is_new = |(&old, new): (&u8, &Byte)| {
                let changed = if start == Some(false) { u8::MAX } else { old ^ new.bits };
                changed & !new.undef != 0 && new.taint == Taint::None
            };
            buffer.contents.iter().zip(array).enumerate().any(|(index, (before, after))| {
                after.counter != buffer.counters.get(index).copied().unwrap_or(0)
                    || before.iter().zip(&after.bytes).any(is_new)
            })
        })
    }

    /// This outcome with the values left open in which a run with the threads in another order disagrees, if any does.
    pub fn without_races(&self, reordered: &Self) -> Option<Self> {
        let mut open = (self.contents != reordered.contents).then(|| self.clone())?;
        for (own, other) in open.contents.iter_mut().flatten().zip(reordered.contents.iter().flatten()) {
            for (own, _) in own.bytes.chunks_mut(4).zip(other.bytes.chunks(4)).filter(|(own, other)| own != other) {
                own.iter_mut().for_each(|byte| byte.taint = Taint::Poison);
            }
        }
        Some(open)
    }

    /// Whether any value was written that another correct compilation could round to anything.
    pub fn has_unbounded_value(&self) -> bool {
        self.bytes().any(|byte| matches!(byte.origin, Origin::Rounded { slack, .. } if slack.is_infinite()))
    }

    /// This outcome with every bit that was computed taken for the only right one.
    pub fn at_face_value(&self) -> Self {
        let mut literal = self.clone();
        for byte in literal.bytes_mut() {
            if let (Origin::Rounded { slack, .. }, true) = (&mut byte.origin, byte.taint != Taint::None) {
                *slack = 0.0;
            }
            byte.taint = Taint::None;
        }
        literal
    }

    /// Where `later`, a run of a later stage on the same pipeline, leaves a value that this run does not allow.
    pub fn difference(&self, later: &Self, pipeline: &Pipeline) -> Option<Difference> {
        self.difference_by(later, pipeline, first_disagreement)
    }

    pub(crate) fn difference_by(
        &self,
        later: &Self,
        pipeline: &Pipeline,
        first_disagreement: Judge,
    ) -> Option<Difference> {
        for (index, buffer) in pipeline.buffers.iter().enumerate() {
            let mut start = 0;
            for (own, other) in self.contents.get(index)?.iter().zip(later.contents.get(index)?) {
                if let Some((at, format)) = first_disagreement(&own.bytes, &other.bytes, buffer.format) {
                    let [expected, actual] = [own, other].map(|contents| value_at(&contents.bytes, at, format));
                    let (shown, other_shown) = format.show_both(expected.bits as u64, actual.bits as u64);
                    return Some(Difference {
                        buffer: index,
                        name: buffer.value_name(start + at),
                        index: Some((start + at) / buffer.format.bytes()),
                        expected: shown,
                        actual: if actual.undef & !expected.undef == 0 { other_shown } else { "undef".to_owned() },
                    });
                }
                if own.counter != other.counter {
                    let (name, expected) = (format!("the counter of {}", buffer.name), own.counter.to_string());
                    return Some(Difference {
                        buffer: index,
                        name,
                        index: None,
                        expected,
                        actual: other.counter.to_string(),
                    });
                }
                start += own.bytes.len();
            }
        }
        None
    }
}

pub(crate) fn value_at(bytes: &[Byte], at: usize, format: Format) -> Scalar {
    Byte::join(&bytes[at..bytes.len().min(at + format.bytes())], format.bits())
}

fn first_disagreement(expected: &[Byte], actual: &[Byte], format: Format) -> Option<(usize, Format)> {
    let mut at = 0;
    while let (Some(own), Some(other)) = (expected.get(at), actual.get(at)) {
        if let Origin::Rounded { float, slack } = own.origin {
            let format = Format::Float(float);
            let [own, other] = [expected, actual].map(|bytes| value_at(bytes, at, format));
            let [x, y] = [own, other].map(|value| float.decode(value.bits as u64));
            let is_close = x == y || (x - y).abs() <= slack.into() || slack.is_infinite() || (x.is_nan() && y.is_nan());
            let is_open = own.taint != Taint::None || own.undef != 0;
            if !is_open && (!is_close || other.undef != 0) {
                return Some((at, format));
            }
            // What is left of a partly overwritten float says nothing, but its neighbours do.
            at += if own.origin == Origin::Plain { 1 } else { format.bytes() };
        } else if own.taint == Taint::None && ((own.bits ^ other.bits) | other.undef) & !own.undef != 0 {
            return Some((at - at % format.bytes(), format));
        } else {
            at += 1;
        }
    }
    None
}
