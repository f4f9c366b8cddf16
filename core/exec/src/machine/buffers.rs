//! The pipeline's resources as a shader sees them, under Direct3D's rules: a read out of bounds gives zero, and a
//! write there is dropped.

use std::ops::Range;

use dixel_dxil::ResourceKind;
use rustc_hash::FxHashMap;

use super::Byte;
use super::texel::Texel;
use crate::code::Shape;
use crate::error::{Error, Result};
use crate::pipeline::{Buffer, Class, Pipeline, Place};
use crate::scalar::Origin;
use crate::scene::Instance;
use crate::texture::{Extent, Texture};

/// One resource: a buffer, or an element of an array of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    /// Empty if no shader can write it, since its bytes then stay those of the pipeline.
    pub bytes: Vec<Byte>,
    pub counter: u32,
}

/// What became of a write to a resource. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Landing {
    Inside,
    /// It was dropped, and would not have been if the pipeline's buffer at this index had `needed` bytes.
    Outside {
        needed: u32,
        buffer: u32,
    },
    /// There was none.
    Untried,
}

/// What a handle stands for.
#[derive(Clone, Copy)]
struct View {
    place: Place,
    shape: Shape,
    /// Indices of a buffer and of a resource in it, or that of a sampler or a scene. A handle may be made for an
    /// empty place, but not used.
    bound: Option<(usize, usize)>,
}

pub struct Buffers<'a> {
    pipeline: &'a Pipeline,
    pub contents: Vec<Vec<Contents>>,
    bound: FxHashMap<Place, (usize, usize)>,
    views: Vec<View>,
    view_indices: FxHashMap<(Place, Shape), u16>,
}

/// Finds what is bound at a place, or else one of the spares that follow the bound ones.
fn find_or_spare<T>(list: &[(Option<Place>, T)], place: Place) -> Option<usize> {
    list.iter().position(|item| item.0 == Some(place)).or_else(|| {
        let first = list.iter().position(|item| item.0.is_none())?;
        Some(first + place.number() as usize % (list.len() - first))
    })
}

impl<'a> Buffers<'a> {
    pub fn new(pipeline: &'a Pipeline) -> Self {
        let starts = pipeline.starting_states();
        let track = |(buffer, start): (&Buffer, Option<bool>)| {
            let resource = |(index, bytes): (usize, &Vec<u8>)| Contents {
                bytes: match start {
                    None => Vec::new(),
                    Some(true) => bytes.iter().map(|&bits| Byte::new(bits)).collect(),
                    Some(false) => vec![Byte::UNDEF; bytes.len()],
                },
                counter: buffer.counters.get(index).copied().unwrap_or(0),
            };
            buffer.contents.iter().enumerate().map(resource).collect()
        };
        let contents: Vec<Vec<_>> = pipeline.buffers.iter().zip(starts).map(track).collect();
        let mut bound = FxHashMap::default();
        for binding in &pipeline.bindings {
            for index in 0..contents.get(binding.buffer).map_or(0, Vec::len) {
                bound.insert(binding.place.advanced(index as u32), (binding.buffer, index));
            }
        }
        Self { pipeline, contents, bound, views: Vec::new(), view_indices: FxHashMap::default() }
    }

    fn find(&self, place: Place, shape: Shape) -> Option<(usize, usize)> {
        let pipeline = self.pipeline;
        match shape {
            Shape::Sampler => return Some((find_or_spare(&pipeline.samplers, place)?, 0)),
            Shape::Scene => return Some((find_or_spare(&pipeline.scenes, place)?, 0)),
            _ => {}
        }
        let open = pipeline.open_arrays.iter().filter(|open| open.shape == shape);
        let nearest = open.filter_map(|open| Some((place.distance_from(open.place)?, open.buffer))).min();
        let repeated = nearest.and_then(|(distance, buffer)| {
            Some((buffer, (distance as usize).checked_rem(self.contents[buffer].len())?))
        });
        let bound = self.bound.get(&place).copied();
        // Views of any shape share the heap's indices.
        if matches!(place, Place::Heap(_)) { repeated.or(bound) } else { bound.or(repeated) }
    }

    pub fn handle(&mut self, place: Place, shape: Shape) -> Result<Origin> {
        if let Some(&index) = self.view_indices.get(&(place, shape)) {
            return Ok(Origin::Handle(index));
        }
        let index = u16::try_from(self.views.len())
            .map_err(|_| Error::limit(format!("the shader exceeds the limit of {} different handles", u16::MAX)))?;
        self.views.push(View { place, shape, bound: self.find(place, shape) });
        self.view_indices.insert((place, shape), index);
        Ok(Origin::Handle(index))
    }

    pub fn reshape(&mut self, view: u16, shape: Shape) -> Result<Origin> {
        self.handle(self.views[usize::from(view)].place, shape)
    }

    pub fn shape(&self, view: u16) -> Shape {
        self.views[usize::from(view)].shape
    }

    /// The shape of a view of memory, its buffer, and its index there.
    pub fn open(&self, view: u16) -> Result<(Shape, usize, usize)> {
        let View { place, shape, bound } = self.views[usize::from(view)];
        if matches!(shape, Shape::Sampler | Shape::Scene) {
            return Err(Error::fault(format!("{place} is neither a buffer nor a texture")));
        }
        let noun = if matches!(shape, Shape::Texture { .. }) { "texture" } else { "buffer" };
        let (buffer, index) = bound.ok_or_else(|| Error::fault(format!("no {noun} is bound at {place}")))?;
        Ok((shape, buffer, index))
    }

    fn bound_as(&self, view: u16, wanted: Shape, noun: &str) -> Result<usize> {
        let View { place, shape, bound } = self.views[usize::from(view)];
        let bound = bound.filter(|_| shape == wanted).map(|bound| bound.0);
        bound.ok_or_else(|| Error::fault(format!("no {noun} is bound at {place}")))
    }

    pub fn scene(&self, view: u16) -> Result<&'a [Instance]> {
        Ok(&self.pipeline.scenes[self.bound_as(view, Shape::Scene, "acceleration structure")?].1)
    }

    pub fn extent(&self, view: u16) -> Result<(ResourceKind, Extent)> {
        let (shape, buffer, _) = self.open(view)?;
        match (shape, &self.pipeline.buffers[buffer]) {
            (Shape::Texture { kind, .. }, Buffer { extent: Some(extent), .. }) => Ok((kind, *extent)),
            (_, Buffer { name, .. }) => Err(Error::fault(format!("{name} is used as a texture, but is none"))),
        }
    }

    pub fn texture(&self, view: u16, sampler: u16) -> Result<Texture<'a>> {
        let ((kind, extent), (_, buffer, index)) = (self.extent(view)?, self.open(view)?);
        let sampler = &self.pipeline.samplers[self.bound_as(sampler, Shape::Sampler, "sampler")?].1;
        let buffer = &self.pipeline.buffers[buffer];
        Ok(Texture { kind, extent, buffer, bytes: &buffer.contents[index], sampler })
    }

    /// What `GetDimensions` gives. For a buffer, that is the number of its elements.
    pub fn dimensions(&self, view: u16, mip: u32) -> Result<[Option<u32>; 4]> {
        let (shape, buffer, index) = self.open(view)?;
        if let Shape::Texture { .. } = shape {
            return self.extent(view).map(|(kind, extent)| extent.dimensions(kind, mip).map(Some));
        }
        let buffer = &self.pipeline.buffers[buffer];
        Ok([Some((buffer.contents[index].len() as u64 / element_bytes(shape, buffer)) as u32), None, None, None])
    }

    /// Counts up and returns the old value, or counts down and returns the new one.
    pub fn update_counter(&mut self, view: u16, up: bool) -> Result<u32> {
        let (_, buffer, index) = self.open(view)?;
        let counter = &mut self.contents[buffer][index].counter;
        let old = *counter;
        *counter = if up { old.wrapping_add(1) } else { old.wrapping_sub(1) };
        Ok(if up { old } else { *counter })
    }

    pub fn read(&self, view: u16, index: u32, offset: u32, out: &mut [Byte]) -> Result<()> {
        let (shape, number, resource) = self.open(view)?;
        let (buffer, tracked) = (&self.pipeline.buffers[number], &self.contents[number][resource].bytes);
        let given = &buffer.contents[resource];
        let repeats =
            self.pipeline.wraps && tracked.is_empty() && !matches!(shape, Shape::Bytes | Shape::Texture { .. });
        let index =
            if repeats { index % (given.len() as u64 / element_bytes(shape, buffer)).max(1) as u32 } else { index };
        let copy = |start: usize, out: &mut [Byte]| match tracked.get(start..start + out.len()) {
            Some(bytes) => out.copy_from_slice(bytes),
            None => out.iter_mut().zip(&given[start..]).for_each(|(byte, &bits)| *byte = Byte::new(bits)),
        };
        let wanted = offset as usize..(offset as usize).saturating_add(out.len());
        let texel = shape.component_bytes().map(|bytes| Texel::new(buffer.format, bytes)).transpose()?;
        match (element(shape, buffer, given.len(), index), texel) {
            (Some(element), None) if wanted.end <= element.len() => copy(element.start + wanted.start, out),
            (Some(element), Some(texel)) if texel.is_direct() && wanted.end <= element.len() => {
                copy(element.start + wanted.start, out);
            }
            (Some(element), Some(texel)) => {
                let mut channels = [Byte::default(); 32];
                copy(element.start, &mut channels[..element.len()]);
                match texel.unpack(&channels[..element.len()]).get(wanted) {
                    Some(bytes) => out.copy_from_slice(bytes),
                    None => out.fill(Byte::default()),
                }
            }
            _ => out.fill(Byte::default()),
        }
        Ok(())
    }

    pub fn write(&mut self, view: u16, index: u32, offset: u32, bytes: &[Byte]) -> Result<Landing> {
        let place = self.views[usize::from(view)].place;
        if matches!(place, Place::Register { class, .. } if class != Class::Writable) {
            return Err(Error::fault(format!("a write to {place}, which is read-only")));
        }
        let (shape, number, resource) = self.open(view)?;
        let (buffer, tracked) = (&self.pipeline.buffers[number], &mut self.contents[number][resource].bytes);
        let size = element_bytes(shape, buffer);
        let within = if shape.component_bytes().is_some() { size } else { u64::from(offset) + bytes.len() as u64 };
        let needed = u64::from(index) * size + within;
        let Some(element) = element(shape, buffer, tracked.len(), index).filter(|_| needed <= tracked.len() as u64)
        else {
            return Ok(Landing::Outside { needed: needed.try_into().unwrap_or(u32::MAX), buffer: number as u32 });
        };
        let element = &mut tracked[element];
        match shape.component_bytes().map(|bytes| Texel::new(buffer.format, bytes)).transpose()? {
            Some(texel) if !texel.is_direct() => texel.write(element, offset as usize, bytes),
            _ => {
                if let Some(target) = element.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..bytes.len())) {
                    target.copy_from_slice(bytes);
                }
            }
        }
        Ok(Landing::Inside)
    }
}

pub fn element_bytes(shape: Shape, buffer: &Buffer) -> u64 {
    match shape {
        Shape::Bytes | Shape::Sampler | Shape::Scene => 1,
        Shape::Structured { stride } if buffer.stride == 0 => stride.max(1).into(),
        Shape::Structured { .. } => buffer.stride.into(),
        Shape::Typed { .. } | Shape::Texture { .. } => {
            u64::from(buffer.channels.clamp(1, 4)) * buffer.format.bytes() as u64
        }
    }
}

/// The bytes that an index reaches in a resource of `length` bytes. Only a typed element has an end of its own.
fn element(shape: Shape, buffer: &Buffer, length: usize, index: u32) -> Option<Range<usize>> {
    let size = element_bytes(shape, buffer);
    let start = u64::from(index) * size;
    let end = if shape.component_bytes().is_some() { start + size } else { length as u64 };
    (start <= end && end <= length as u64).then_some(start as usize..end as usize)
}
