//! Converts an element of a typed buffer or a texture between its format and the components that the shader declares.

use super::Byte;
use crate::error::{Error, Result};
use crate::pipeline::{Format, Packed};
use crate::scalar::{Float, Promises, Pure, Real, Scalar, Taint, mask, sign_extend};

/// The largest element: four 64-bit values.
const TYPED_BYTES: usize = 32;

pub struct Texel {
    format: Format,
    channel_bytes: usize,
    component_bytes: usize,
}

impl Texel {
    pub fn new(format: Format, component_bytes: u8) -> Result<Self> {
        let texel = Self { format, channel_bytes: format.bytes().min(4), component_bytes: component_bytes.into() };
        if texel.channel_bytes != texel.component_bytes && (format.bits() == 64 || matches!(format, Format::Hex(_))) {
            let bits = component_bytes * 8;
            return Err(Error::unsupported(&format!("{bits}-bit components on a typed buffer of {}", format.name())));
        }
        Ok(texel)
    }

    /// Whether components are the channels' own bytes.
    pub fn is_direct(&self) -> bool {
        self.channel_bytes == self.component_bytes
            && !self.format.is_normalized()
            && !matches!(self.format, Format::Packed(_))
    }

    fn float(&self) -> Float {
        if self.component_bytes == 2 { Float::Half } else { Float::Single }
    }

    fn load(&self, format: Format, channel: &Scalar) -> Scalar {
        let (from, to, none) = (format.bits(), self.component_bytes as u8 * 8, Scalar::default());
        match format {
            Format::Float(from) => Pure::RealResize { from, to: self.float() }.apply(channel, &none, &none),
            _ if format.is_normalized() => {
                Scalar::derived(self.float().encode(format.number(channel.bits as u64)).into(), to, &[channel])
            }
            _ => {
                let signed = matches!(format, Format::Int(_));
                Pure::Resize { from, to, signed, promises: Promises::NONE }.apply(channel, &none, &none)
            }
        }
    }

    /// A store clamps to what the format can hold.
    fn store(&self, format: Format, component: &Scalar) -> Scalar {
        let (from, to, none) = (self.component_bytes as u8 * 8, format.bits(), Scalar::default());
        let bits = match format {
            Format::Float(Float::Half) => return Pure::ToHalfBits.apply(component, &none, &none),
            Format::Float(to) => return Pure::RealResize { from: self.float(), to }.apply(component, &none, &none),
            _ if format.is_normalized() => {
                return Real::new(self.float(), component).decide(to, component, |value| format.quantize(value).into());
            }
            Format::Int(_) => {
                let greatest = mask(to - 1) as i128;
                sign_extend(component.bits, from).clamp(!greatest, greatest) as u128
            }
            _ => component.bits.min(mask(to)),
        };
        Scalar::derived(bits, to, &[component])
    }

    fn convert(&self, from: &[Byte], to: &mut [Byte], channel: usize, way: fn(&Self, Format, &Scalar) -> Scalar) {
        if self.is_direct() {
            return to.copy_from_slice(from);
        }
        Byte::split(&way(self, self.format.in_channel(channel), &Byte::join(from, from.len() as u8 * 8)), to);
    }

    fn pack(&self, packed: Packed, components: &[Byte]) -> Scalar {
        let size = self.component_bytes;
        let scalars = [0, 1, 2, 3].map(|index| Byte::join(&components[index * size..][..size], size as u8 * 8));
        let reals = scalars.map(|scalar| match packed.holds_floats() {
            true => Real::new(self.float(), &scalar),
            false => Real { value: scalar.bits as f64, slack: 0.0, taint: scalar.bit_taint() },
        });
        let [low, word, high] = [-1.0, 0.0, 1.0].map(|side| {
            packed.pack(reals.map(|real| if side == 0.0 { real.value } else { real.value + side * real.slack }))
        });
        let taint = reals.iter().map(|real| real.taint).max().unwrap_or_default();
        let derived = Scalar::derived(word.into(), packed.bits(), &scalars.each_ref()[..packed.channels()]);
        Scalar { taint, ..derived }.tainted_if(low != high, Taint::Rounding)
    }

    /// The components of an element. Those that the format lacks are 0, 0, 0, 1.
    pub fn unpack(&self, element: &[Byte]) -> [Byte; TYPED_BYTES] {
        let mut components = [Byte::default(); TYPED_BYTES];
        if let Format::Packed(packed) = self.format {
            let word = Byte::join(element, packed.bits());
            for (component, number) in components.chunks_mut(self.component_bytes).zip(packed.unpack(word.bits as u64))
            {
                let bits = if packed.holds_floats() { self.float().encode(number) } else { number as u64 };
                Byte::split(&Scalar::derived(bits.into(), self.component_bytes as u8 * 8, &[&word]), component);
            }
            return components;
        }
        let one = if self.format.holds_floats() && self.format.bits() < 64 { self.float().encode(1.0) } else { 1 };
        Byte::split(&Scalar::new(one), &mut components[3 * self.component_bytes..4 * self.component_bytes]);
        let pairs = element.chunks(self.channel_bytes).zip(components.chunks_mut(self.component_bytes));
        pairs.enumerate().for_each(|(index, (channel, component))| self.convert(channel, component, index, Self::load));
        components
    }

    /// Overwrites the components of an element from a byte offset on.
    pub fn write(&self, element: &mut [Byte], offset: usize, bytes: &[Byte]) {
        let mut components = self.unpack(element);
        let Some(target) = components.get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len())) else { return };
        target.copy_from_slice(bytes);
        if let Format::Packed(packed) = self.format {
            return Byte::split(&self.pack(packed, &components), element);
        }
        let written = offset / self.component_bytes..(offset + bytes.len()).div_ceil(self.component_bytes);
        let pairs = element.chunks_mut(self.channel_bytes).zip(components.chunks(self.component_bytes)).enumerate();
        for (index, (channel, component)) in pairs.filter(|(index, _)| written.contains(index)) {
            self.convert(component, channel, index, Self::store);
        }
    }
}
