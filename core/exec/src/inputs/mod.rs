//! Makes up what a shader's interface asks for, from a seed.

mod attributes;
mod objects;
mod survey;
mod values;

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

pub use self::survey::uses;
use self::values::{ROUNDS, Random, Range, THOROUGH_ROUNDS};
use crate::code::{Code, Resource, Shape, Stage};
use crate::error::{Error, Result};
use crate::limits::{MAX_BUFFERS, MAX_MADE_UP_BYTES};
use crate::machine::Landing;
use crate::pipeline::{Binding, Buffer, Class, Format, OpenArray, Pipeline, Place};
use crate::scalar::{Float, Kind};
use crate::{Outcome, Program};

/// The resources that an unbounded array, or the descriptor heap, gets.
const OPEN_ARRAY: u32 = 8;
const LONGEST_ARRAY: u32 = 64;
const LONGEST_TEXTURE_ARRAY: u32 = 5;
/// A buffer of large elements has fewer of them.
const PLENTY_OF_BYTES: u32 = 1 << 16;
/// A buffer grows up to this size to hold a store.
const MOST_GROWN_BYTES: u32 = 1 << 18;

const GROUPS: [[u32; 3]; 5] = [[1, 1, 1], [2, 1, 1], [1, 2, 1], [2, 2, 1], [1, 1, 2]];

/// Makes up inputs for one shader, or the same ones for several that have one interface.
pub struct Inventor<'a> {
    codes: Vec<&'a Code>,
    /// One for each buffer, in the pipeline's order.
    resources: Vec<Resource>,
    /// How runs have used the values of each buffer, by offset.
    learned: Vec<BTreeMap<u32, Kind>>,
    /// The bytes that runs have shown each buffer to need.
    needed: Vec<u32>,
    compared: Vec<u64>,
    is_thorough: bool,
}

impl<'a> Inventor<'a> {
    /// Small inputs, which a person can read.
    pub fn plain(program: &'a Program) -> Self {
        Self { is_thorough: false, ..Self::thorough(&[program]) }
    }

    /// Larger and more varied inputs, to reach as much code as can be. The first to describe a resource is believed.
    pub fn thorough(programs: &[&'a Program]) -> Self {
        let codes: Vec<&Code> = programs.iter().map(|program| &program.code).collect();
        let all = codes.iter().flat_map(|code| &code.resources);
        let mut seen = rustc_hash::FxHashMap::default();
        let mut resources: Vec<Resource> = Vec::new();
        for resource in all.filter(|resource| !matches!(resource.shape, Shape::Sampler | Shape::Scene)) {
            let key = (resource.place, matches!(resource.place, Place::Heap(_)).then_some(resource.shape));
            let index = *seen.entry(key).or_insert(resources.len());
            match resources.get_mut(index) {
                Some(known) => known.size = known.size.max(resource.size),
                None => resources.push(resource.clone()),
            }
        }
        resources.sort_by_key(|resource| resource.place);
        let (learned, needed) = (vec![BTreeMap::new(); resources.len()], vec![0; resources.len()]);
        Self { compared: survey::compared_constants(&codes), codes, resources, learned, needed, is_thorough: true }
    }

    /// What each of the first buffers of a pipeline stands for.
    pub fn resources(&self) -> &[Resource] {
        &self.resources
    }

    /// Takes from a survey which values are floats and which are integers. DXIL's metadata does not say.
    pub fn learn(&mut self, survey: &Outcome) {
        for (&(buffer, offset), &kind) in &survey.readings {
            if let Some(learned) = self.learned.get_mut(buffer) {
                learned.entry(offset).or_insert(kind);
            }
        }
    }

    /// Enlarges the buffers that one of a run's stores always missed.
    pub fn make_room(&mut self, run: &Outcome) {
        for &landing in &run.landings {
            if let Landing::Outside { needed: bytes @ ..=MOST_GROWN_BYTES, buffer } = landing
                && self.resources.get(buffer as usize).is_some_and(|resource| resource.count == Some(1))
                && self.needed.iter().map(|&bytes| u64::from(bytes)).sum::<u64>() < MAX_MADE_UP_BYTES / 8
            {
                self.needed[buffer as usize] = bytes.max(self.needed[buffer as usize]);
            }
        }
    }

    /// Each `round` draws from another range of values.
    pub fn make_up(&self, seed: u32, round: u32) -> Result<Pipeline> {
        let ranges: &[Range] = if self.is_thorough { &THOROUGH_ROUNDS } else { &ROUNDS };
        let is_searching = self.is_thorough && round as usize >= ranges.len() && round.is_multiple_of(2);
        let range = if is_searching { Range::Compared } else { ranges[round as usize % ranges.len()] };
        let mut random = Random::new(seed, round, range, &self.compared);
        let (mut pipeline, mut names, mut total) = (Pipeline::default(), FxHashSet::default(), 0);
        if self.is_thorough && self.codes[0].stage == Stage::Compute {
            pipeline.groups = GROUPS[round as usize % GROUPS.len()];
        }
        pipeline.wraps = self.is_thorough && round % 3 == 2;
        for ((resource, learned), &needed) in self.resources.iter().zip(&self.learned).zip(&self.needed) {
            let mut buffer = self.empty_buffer(resource);
            let longest = if buffer.extent.is_some() { LONGEST_TEXTURE_ARRAY } else { LONGEST_ARRAY };
            let (count, size) =
                (resource.count.unwrap_or(OPEN_ARRAY).min(longest), self.byte_size(resource, &buffer, needed));
            total += u64::from(count) * u64::from(size);
            if total > MAX_MADE_UP_BYTES || pipeline.buffers.len() == MAX_BUFFERS {
                let limit = format!("{MAX_BUFFERS} buffers or {} MiB", MAX_MADE_UP_BYTES >> 20);
                return Err(Error::limit(format!("made-up inputs would exceed the limit of {limit}; give a pipeline")));
            }
            if resource.name.is_empty() || !names.insert(&resource.name) {
                buffer.name = default_name(resource.place);
            }
            let (index, place, shape) = (pipeline.buffers.len(), resource.place, resource.shape);
            buffer.contents = (0..count).map(|_| contents(resource, learned, size, &mut random)).collect();
            pipeline.bindings.push(Binding { buffer: index, place });
            pipeline.open_arrays.extend((resource.count != Some(count)).then_some(OpenArray {
                buffer: index,
                place,
                shape,
            }));
            pipeline.buffers.push(buffer);
        }
        attributes::make_up(&self.codes, &mut pipeline, &mut random);
        pipeline.samplers = objects::samplers().into_iter().map(|sampler| (None, sampler)).collect();
        pipeline.scenes = (0..2).map(|_| (None, objects::scene(&mut random))).collect();
        Ok(pipeline)
    }

    fn threads(&self) -> u32 {
        self.codes[0].group_size.iter().product()
    }

    fn empty_buffer(&self, resource: &Resource) -> Buffer {
        let mut buffer = Buffer::new(resource.name.clone(), format_of(resource), Vec::new());
        match resource.shape {
            // Two shaders that disagree on a stride must not be made to agree.
            Shape::Structured { stride } if !self.is_thorough => buffer.stride = stride,
            Shape::Structured { .. } if resource.class == Class::Writable => buffer.counters = vec![8],
            Shape::Texture { kind, .. } => buffer.extent = Some(objects::extent(kind, resource)),
            _ => {}
        }
        if resource.shape.component_bytes().is_some() {
            buffer.channels = resource.fields.len().clamp(1, 4) as u32;
        }
        buffer
    }

    fn byte_size(&self, resource: &Resource, buffer: &Buffer, needed: u32) -> u32 {
        let period = period(resource);
        let elements = match buffer.extent {
            Some(extent) => return extent.texels() as u32 * period,
            None if resource.class == Class::Constant => 1,
            None if self.is_thorough => (4 * self.threads()).max(256),
            None => self.threads().max(32),
        };
        let plenty = if resource.count == Some(1) { PLENTY_OF_BYTES } else { PLENTY_OF_BYTES / OPEN_ARRAY };
        // `needed` holds only the first of a store's lanes, so the usual elements follow it.
        period * (elements.min(plenty / period).max(1) + needed.div_ceil(period))
    }
}

pub fn complete_attributes(code: &Code, pipeline: &mut Pipeline, seed: u32) {
    attributes::make_up(&[code], pipeline, &mut Random::new(seed, 0, Range::Positive, &[]));
}

fn default_name(place: Place) -> String {
    if matches!(place, Place::Heap(_)) { "Heap".to_owned() } else { place.to_string().replace(", ", "_") }
}

/// The bytes after which the fields repeat.
fn period(resource: &Resource) -> u32 {
    match resource.shape {
        _ if resource.class == Class::Constant => resource.size.clamp(1, PLENTY_OF_BYTES).next_multiple_of(16),
        Shape::Structured { stride } => stride.max(1),
        Shape::Typed { .. } | Shape::Texture { .. } if resource.fields.is_empty() => 4,
        Shape::Typed { .. } | Shape::Texture { .. } => {
            resource.fields.iter().take(4).map(|field| field.1.bytes()).sum()
        }
        _ => 16,
    }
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

fn contents(resource: &Resource, learned: &BTreeMap<u32, Kind>, size: u32, random: &mut Random) -> Vec<u8> {
    let (mut bytes, period, mut position) = (vec![0; size as usize], period(resource), 0);
    let is_structured = matches!(resource.shape, Shape::Structured { .. });
    // Words of unknown type are integers, except that one round in a while tries them as floats.
    let unknown = if matches!(random.range, Range::Below(16)) { Kind::Float(Float::Single) } else { Kind::WORD };
    let mut put = |offset: u32, kind: Kind, position: usize| {
        let value = random.value(kind, position).to_le_bytes();
        let target = bytes.iter_mut().skip(offset as usize);
        target.zip(&value[..kind.bytes().min(8) as usize]).for_each(|(to, from)| *to = *from);
    };
    // What was not seen in use is taken for more of the same array: like the word a row earlier.
    let mut in_column = [learned.values().next().copied().filter(|kind| kind.bits() == 32).unwrap_or(unknown); 4];
    for start in (0..size).step_by(period as usize) {
        let word = |offset: u32| {
            let column = &mut in_column[(offset / 4 % 4) as usize];
            let seen = learned.get(&if is_structured { offset } else { start + offset });
            *column = seen.copied().filter(|kind| kind.bits() == 32).unwrap_or(*column);
            (offset, *column)
        };
        let words = (0..if resource.fields.is_empty() { period } else { 0 }).step_by(4).map(word);
        for (offset, kind) in words.chain(resource.fields.iter().copied().filter(|field| field.1.bits() != 8)) {
            put(start + offset, kind, position);
            position += 1;
        }
    }
    if !matches!(format_of(resource), Format::Float(_)) || resource.shape.component_bytes().is_none() {
        for start in (0..size).step_by(if is_structured { period } else { size.max(1) } as usize) {
            let seen = learned.range(..if is_structured { period } else { size });
            seen.for_each(|(&offset, &kind)| put(start + offset, kind, ((start + offset) / 4) as usize));
        }
    }
    bytes
}
