//! Makes up buffers for a shader's resources from a seed.

use rustc_hash::FxHashSet;

use crate::code::{Code, Resource, Shape};
use crate::error::{Error, Result};
use crate::limits::{MAX_BUFFERS, MAX_MADE_UP_BYTES};
use crate::pipeline::{Binding, Buffer, Class, Format, Pipeline, Place};
use crate::scalar::{Float, Kind};

/// The resources that an unbounded array, or the descriptor heap, gets.
const OPEN_ARRAY: u32 = 8;
const LONGEST_ARRAY: u32 = 64;
const FEWEST_ELEMENTS: u32 = 32;
/// A buffer of large elements has fewer of them.
const PLENTY_OF_BYTES: u32 = 1 << 16;

/// The values that a round draws. A shader uses some inputs as indices and counts, which must be small, and others
/// as data, where only different values show a mix-up; nothing says which is which.
#[derive(Clone, Copy)]
enum Range {
    /// Small and larger values, at random.
    Mixed,
    /// Small values in the first elements and larger ones after them.
    SmallFirst,
    Below(u64),
    /// Any integer, and floats with all their digits.
    Wide,
}

const ROUNDS: [Range; 6] =
    [Range::Mixed, Range::Wide, Range::SmallFirst, Range::Below(4), Range::Below(16), Range::Below(2)];

/// SplitMix64.
struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    fn value(&mut self, kind: Kind, range: Range, position: usize) -> u64 {
        let (choice, bits) = (self.next() % 8, self.next());
        match (kind, range) {
            (Kind::Float(float), Range::Wide) => float.encode(f64::from(bits as i32) / f64::from(1 << 28)),
            (Kind::Float(float), Range::Below(_)) => float.encode((1 + bits % 15) as f64 / 16.0),
            (Kind::Float(float), _) => float.encode(((bits % 160) as f64 - 63.0) / 8.0),
            (_, Range::Below(end)) => bits % end,
            (_, Range::Mixed) if choice < 4 => bits % 4,
            (_, Range::SmallFirst) if position < 2 => bits % 3,
            (Kind::Int(width), Range::Wide) if choice == 0 => {
                let sign = 1 << (width.min(64) - 1);
                [0, u64::MAX, sign, sign - 1][bits as usize % 4]
            }
            (_, Range::Wide) => bits,
            _ => 4 + bits % 252,
        }
    }
}

pub fn make_up(code: &Code, seed: u32, round: u32) -> Result<Pipeline> {
    let mut random = Random(u64::from(seed) << 32 | u64::from(round));
    let range = ROUNDS[round as usize % ROUNDS.len()];
    let mut resources: Vec<&Resource> =
        code.resources.iter().filter(|resource| resource.shape != Shape::Other).collect();
    resources.sort_by_key(|resource| resource.place);
    resources.dedup_by_key(|resource| resource.place);
    let (mut pipeline, mut names, mut total) = (Pipeline::default(), FxHashSet::default(), 0);
    for resource in resources {
        let (count, size) = (resource.count.unwrap_or(OPEN_ARRAY).min(LONGEST_ARRAY), byte_size(resource, code));
        total += u64::from(count) * u64::from(size);
        if total > MAX_MADE_UP_BYTES || pipeline.buffers.len() == MAX_BUFFERS {
            let limit = format!("{MAX_BUFFERS} buffers or {} MiB", MAX_MADE_UP_BYTES >> 20);
            return Err(Error::limit(format!("made-up inputs would exceed the limit of {limit}; give a pipeline")));
        }
        let is_named = !resource.name.is_empty() && names.insert(&resource.name);
        let format = format_of(resource);
        pipeline.bindings.push(Binding { buffer: pipeline.buffers.len(), place: resource.place });
        pipeline.buffers.push(Buffer {
            name: if is_named { resource.name.clone() } else { default_name(resource.place) },
            format,
            channels: if matches!(resource.shape, Shape::Typed { .. }) {
                resource.fields.len().clamp(1, 4) as u32
            } else {
                1
            },
            stride: if let Shape::Structured { stride } = resource.shape { stride } else { 0 },
            contents: (0..count).map(|_| contents(resource, size, range, &mut random)).collect(),
        });
    }
    Ok(pipeline)
}

fn default_name(place: Place) -> String {
    if matches!(place, Place::Heap(_)) { "Heap".to_owned() } else { place.to_string().replace(", ", "_") }
}

/// The bytes after which the fields repeat.
fn period(resource: &Resource) -> u32 {
    match resource.shape {
        _ if resource.class == Class::Constant => resource.size.clamp(1, PLENTY_OF_BYTES).next_multiple_of(16),
        Shape::Structured { stride } => stride.max(1),
        Shape::Typed { .. } => resource.fields.iter().take(4).map(|field| field.1.bytes()).sum::<u32>().max(1),
        Shape::Bytes | Shape::Other => 16,
    }
}

fn byte_size(resource: &Resource, code: &Code) -> u32 {
    let (period, threads) = (period(resource), code.group_size.iter().product::<u32>());
    let elements = if resource.class == Class::Constant { 1 } else { FEWEST_ELEMENTS.max(threads) };
    let plenty = if resource.count == Some(1) { PLENTY_OF_BYTES } else { PLENTY_OF_BYTES / OPEN_ARRAY };
    period * elements.min(plenty / period).max(1)
}

fn format_of(resource: &Resource) -> Format {
    // Single bytes are padding.
    let mut kinds = resource.fields.iter().map(|field| field.1).filter(|kind| kind.bits() > 8);
    let first = kinds.next().unwrap_or(Kind::WORD);
    match first {
        _ if kinds.any(|kind| kind != first) => Format::Hex(32),
        Kind::Float(float) => Format::Float(float),
        Kind::Int(bits @ (16 | 64)) => Format::Int(bits),
        Kind::Int(_) => Format::Int(32),
    }
}

fn contents(resource: &Resource, size: u32, range: Range, random: &mut Random) -> Vec<u8> {
    let mut bytes = vec![0; size as usize];
    let period = period(resource) as usize;
    let mut position = 0;
    let mut put = |element: &mut [u8], offset: u32, kind: Kind| {
        let value = random.value(kind, range, position).to_le_bytes();
        element
            .iter_mut()
            .skip(offset as usize)
            .zip(&value[..kind.bytes().min(8) as usize])
            .for_each(|(to, from)| *to = *from);
        position += 1;
    };
    for element in bytes.chunks_mut(period) {
        if resource.fields.is_empty() {
            // Words of unknown type are integers, except that one round in a while tries them as floats.
            let kind = if matches!(range, Range::Below(16)) { Kind::Float(Float::Single) } else { Kind::WORD };
            (0..period as u32).step_by(4).for_each(|offset| put(element, offset, kind));
        }
        resource
            .fields
            .iter()
            .filter(|field| field.1.bits() != 8)
            .for_each(|&(offset, kind)| put(element, offset, kind));
    }
    bytes
}
