//! The pipeline's buffers as a shader sees them, under Direct3D's rules: a read out of bounds gives zero, and a
//! write there is dropped.

use rustc_hash::FxHashMap;

use super::Byte;
use crate::code::Shape;
use crate::error::{Error, Result};
use crate::pipeline::{Buffer, Class, Format, Pipeline, Place};
use crate::scalar::{Float, Origin, Promises, Pure, Scalar};

/// One resource: a buffer, or an element of an array of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Contents {
    pub bytes: Vec<Byte>,
    pub counter: u32,
}

/// What a handle stands for.
#[derive(Clone, Copy)]
struct View {
    place: Place,
    shape: Shape,
    /// Indices of a buffer and of a resource in it. A handle may be made for an empty place, but not used.
    bound: Option<(usize, usize)>,
}

pub struct Buffers<'a> {
    pipeline: &'a Pipeline,
    pub contents: Vec<Vec<Contents>>,
    bound: FxHashMap<Place, (usize, usize)>,
    views: Vec<View>,
    view_indices: FxHashMap<(Place, Shape), u16>,
}

/// The largest element of a typed buffer: four 64-bit values.
const TYPED_BYTES: usize = 32;

impl<'a> Buffers<'a> {
    pub fn new(pipeline: &'a Pipeline) -> Self {
        let track =
            |bytes: &Vec<u8>| Contents { bytes: bytes.iter().map(|&bits| Byte::new(bits)).collect(), counter: 0 };
        let contents: Vec<Vec<_>> =
            pipeline.buffers.iter().map(|buffer| buffer.contents.iter().map(track).collect()).collect();
        let mut bound = FxHashMap::default();
        for binding in &pipeline.bindings {
            for index in 0..contents.get(binding.buffer).map_or(0, Vec::len) {
                bound.insert(binding.place.advanced(index as u32), (binding.buffer, index));
            }
        }
        Self { pipeline, contents, bound, views: Vec::new(), view_indices: FxHashMap::default() }
    }

    pub fn handle(&mut self, place: Place, shape: Shape) -> Result<Origin> {
        if let Some(&index) = self.view_indices.get(&(place, shape)) {
            return Ok(Origin::Handle(index));
        }
        let index = u16::try_from(self.views.len())
            .map_err(|_| Error::limit(format!("the shader exceeds the limit of {} different handles", u16::MAX)))?;
        self.views.push(View { place, shape, bound: self.bound.get(&place).copied() });
        self.view_indices.insert((place, shape), index);
        Ok(Origin::Handle(index))
    }

    pub fn reshape(&mut self, view: u16, shape: Shape) -> Result<Origin> {
        self.handle(self.views[usize::from(view)].place, shape)
    }

    pub fn shape(&self, view: u16) -> Shape {
        self.views[usize::from(view)].shape
    }

    fn open(&mut self, view: u16) -> Result<(Shape, &'a Buffer, &mut Contents)> {
        let View { place, shape, bound } = self.views[usize::from(view)];
        if shape == Shape::Other {
            return Err(Error::unsupported("textures and samplers"));
        }
        let (buffer, index) = bound.ok_or_else(|| Error::fault(format!("no buffer is bound at {place}")))?;
        Ok((shape, &self.pipeline.buffers[buffer], &mut self.contents[buffer][index]))
    }

    pub fn length(&mut self, view: u16) -> Result<u32> {
        let (shape, buffer, contents) = self.open(view)?;
        Ok((contents.bytes.len() as u64 / element_bytes(shape, buffer)) as u32)
    }

    /// Counts up and returns the old value, or counts down and returns the new one.
    pub fn update_counter(&mut self, view: u16, up: bool) -> Result<u32> {
        let counter = &mut self.open(view)?.2.counter;
        let old = *counter;
        *counter = if up { old.wrapping_add(1) } else { old.wrapping_sub(1) };
        Ok(if up { old } else { *counter })
    }

    pub fn read(&mut self, view: u16, index: u32, offset: u32, out: &mut [Byte]) -> Result<()> {
        let (shape, buffer, contents) = self.open(view)?;
        let converted;
        let source = match (element(shape, buffer, &mut contents.bytes, index), shape) {
            (Some(element), Shape::Typed { component_bytes }) => {
                converted = Texel::new(buffer, component_bytes)?.unpack(element);
                &converted[..]
            }
            (element, _) => element.map_or(&[][..], |element| element),
        };
        match source.get(offset as usize..).and_then(|rest| rest.get(..out.len())) {
            Some(bytes) => out.copy_from_slice(bytes),
            None => out.fill(Byte::default()),
        }
        Ok(())
    }

    pub fn write(&mut self, view: u16, index: u32, offset: u32, bytes: &[Byte]) -> Result<()> {
        let place = self.views[usize::from(view)].place;
        if matches!(place, Place::Register { class, .. } if class != Class::Writable) {
            return Err(Error::fault(format!("a write to {place}, which is read-only")));
        }
        let (shape, buffer, contents) = self.open(view)?;
        let Some(element) = element(shape, buffer, &mut contents.bytes, index) else { return Ok(()) };
        let overwrite = |target: &mut [Byte]| {
            if let Some(target) = target.get_mut(offset as usize..).and_then(|rest| rest.get_mut(..bytes.len())) {
                target.copy_from_slice(bytes);
            }
        };
        if let Shape::Typed { component_bytes } = shape {
            let texel = Texel::new(buffer, component_bytes)?;
            let mut converted = texel.unpack(element);
            overwrite(&mut converted);
            texel.pack(&converted, element);
        } else {
            overwrite(element);
        }
        Ok(())
    }
}

fn element_bytes(shape: Shape, buffer: &Buffer) -> u64 {
    match shape {
        Shape::Bytes | Shape::Other => 1,
        Shape::Structured { stride } if buffer.stride == 0 => stride.max(1).into(),
        Shape::Structured { .. } => buffer.stride.into(),
        Shape::Typed { .. } => u64::from(buffer.channels.max(1)) * buffer.format.bytes() as u64,
    }
}

/// The bytes that an index reaches. Only a typed element has an end of its own.
fn element<'a>(shape: Shape, buffer: &Buffer, bytes: &'a mut [Byte], index: u32) -> Option<&'a mut [Byte]> {
    let size = element_bytes(shape, buffer);
    let rest = bytes.get_mut(usize::try_from(u64::from(index) * size).ok()?..)?;
    if matches!(shape, Shape::Typed { .. }) { rest.get_mut(..size as usize) } else { Some(rest) }
}

/// Converts an element of a typed buffer between its format and the components that the shader declares.
struct Texel {
    format: Format,
    channel_bytes: usize,
    component_bytes: usize,
}

impl Texel {
    fn new(buffer: &Buffer, component_bytes: u8) -> Result<Self> {
        let format = buffer.format;
        let texel = Self { format, channel_bytes: format.bytes().min(4), component_bytes: component_bytes.into() };
        if texel.channel_bytes != texel.component_bytes && (format.bits() == 64 || matches!(format, Format::Hex(_))) {
            let bits = component_bytes * 8;
            return Err(Error::unsupported(&format!("{bits}-bit components on a typed buffer of {}", format.name())));
        }
        Ok(texel)
    }

    fn convert(&self, from: &[Byte], to: &mut [Byte]) {
        if from.len() == to.len() {
            return to.copy_from_slice(from);
        }
        let (from_bits, to_bits) = (from.len() as u8 * 8, to.len() as u8 * 8);
        let conversion = match (self.format, Float::of_width(from_bits), Float::of_width(to_bits)) {
            (Format::Float(_), Some(from), Some(to)) => Pure::RealResize { from, to },
            _ => {
                let signed = matches!(self.format, Format::Int(_));
                Pure::Resize { from: from_bits, to: to_bits, signed, promises: Promises::NONE }
            }
        };
        let none = Scalar::default();
        Byte::split(&conversion.apply(&Byte::join(from, from_bits), &none, &none), to);
    }

    /// The components of an element. Those that the format lacks are 0, 0, 0, 1.
    fn unpack(&self, element: &[Byte]) -> [Byte; TYPED_BYTES] {
        let mut components = [Byte::default(); TYPED_BYTES];
        let one = match (self.format, Float::of_width(self.component_bytes as u8 * 8)) {
            (Format::Float(Float::Half | Float::Single), Some(float)) => float.encode(1.0),
            _ => 1,
        };
        Byte::split(&Scalar::new(one), &mut components[3 * self.component_bytes..4 * self.component_bytes]);
        for (channel, component) in element.chunks(self.channel_bytes).zip(components.chunks_mut(self.component_bytes))
        {
            self.convert(channel, component);
        }
        components
    }

    fn pack(&self, components: &[Byte], element: &mut [Byte]) {
        for (channel, component) in element.chunks_mut(self.channel_bytes).zip(components.chunks(self.component_bytes))
        {
            self.convert(component, channel);
        }
    }
}
