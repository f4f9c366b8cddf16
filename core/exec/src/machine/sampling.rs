//! The steps that read a texture through a sampler.

use super::Machine;
use super::lane::view_of;
use super::wave::Wave;
use crate::code::{Level, Lookup, Purpose, Slot};
use crate::error::Result;
use crate::pipeline::Format;
use crate::scalar::{Float, Kind, Origin, Real, Scalar, Taint, mask, rounded};
use crate::texture::{Point, Texture, axes};

/// Reads a lane's operands, and keeps the worst taint among them.
struct Operands<'a> {
    machine: &'a Machine<'a>,
    wave: &'a Wave,
    lane: usize,
    taint: Taint,
}

impl Operands<'_> {
    fn get(&self, slot: Slot) -> &Scalar {
        self.wave.get(self.machine.code, slot, self.lane)
    }

    /// A float and its slack, in any lane.
    fn real_in(&mut self, slot: Slot, lane: usize) -> [f64; 2] {
        let scalar = self.wave.get(self.machine.code, slot, lane);
        let real = Real::new(Float::Single, scalar);
        self.taint = self.taint.max(if scalar.undef == 0 { real.taint } else { Taint::Poison });
        [real.value, real.slack]
    }

    fn real(&mut self, slot: Slot) -> [f64; 2] {
        self.real_in(slot, self.lane)
    }

    /// DXIL passes `undef` for an operand that is absent.
    fn is_absent(&self, slot: Slot) -> bool {
        self.get(slot).undef != 0
    }

    fn point(&mut self, lookup: &Lookup, texture: &Texture) -> Point {
        let mut point = Point { reference: lookup.reference.map(|slot| self.real(slot)), ..Point::default() };
        for axis in 0..texture.kind.coordinate_count() as usize {
            [point.coordinates[axis], point.slack[axis]] = self.real(lookup.coordinates[axis]);
        }
        for (axis, &slot) in lookup.offsets.iter().enumerate().take(texture.kind.offset_count() as usize) {
            if !self.is_absent(slot) {
                // Direct3D reads six bits of a gather's offset, and four of a sample's.
                let spare = if matches!(lookup.purpose, Purpose::Gather(_) | Purpose::GatherRaw) { 26 } else { 28 };
                point.offsets[axis] = (self.get(slot).word() as i32) << spare >> spare;
                self.taint = self.taint.max(self.get(slot).doubt());
            }
        }
        point
    }

    /// The change of a coordinate from the first lane of the quad to the one `step` further on.
    fn derivative(&mut self, coordinate: Slot, step: usize) -> [f64; 2] {
        let first = self.lane & !3;
        if !self.wave.is_active(first) || !self.wave.is_active(first + step) {
            self.taint = Taint::Poison;
            if !self.machine.reads_idle_lane(self.wave, first + step) {
                return [0.0; 2];
            }
        }
        let ([from, slack], [to, other_slack]) =
            (self.real_in(coordinate, first), self.real_in(coordinate, first + step));
        [to - from, slack + other_slack]
    }

    /// The level of detail and its slack, before the sampler's clamps.
    fn level(&mut self, lookup: &Lookup, texture: &Texture, point: &Point) -> [f64; 2] {
        let (mut gradients, mut slacks) = ([[0.0; 3]; 2], [[0.0; 3]; 2]);
        for (direction, axis) in (0..2).flat_map(|direction| (0..axes(texture.kind)).map(move |axis| (direction, axis)))
        {
            [gradients[direction][axis], slacks[direction][axis]] = match lookup.level {
                Level::Given(level) => {
                    let [level, slack] = self.real(level);
                    return [level + texture.sampler.bias, slack];
                }
                Level::Gradients(given) => self.real(given[direction][axis]),
                Level::Implicit { .. } => self.derivative(lookup.coordinates[axis], 1 + direction),
            };
        }
        let [level, length] = texture.level_of_detail(point, gradients);
        let is_exact = slacks == [[0.0; 3]; 2];
        let moved = if is_exact { 0.0 } else { texture.level_of_detail(point, slacks)[1] };
        let slack = if is_exact { 0.0 } else { 2.0 * moved / length.max(moved) };
        let [bias, bias_slack] = if let Level::Implicit { bias } = lookup.level { self.real(bias) } else { [0.0; 2] };
        [level + bias + texture.sampler.bias, slack + bias_slack]
    }
}

fn encode(kind: Kind, value: f64, slack: f64) -> Scalar {
    match kind {
        Kind::Float(float) if value.is_nan() => Scalar::new(float.encode(value)),
        Kind::Float(float) => rounded(float, value, slack, slack > 0.0),
        Kind::Int(width) => Scalar::new(value as i64 as u128 & mask(width)),
    }
}

impl Machine<'_> {
    /// The four values that a lookup gives in a lane.
    pub(super) fn look_up(&self, wave: &Wave, lane: usize, lookup: &Lookup) -> Result<[Scalar; 4]> {
        let mut operands = Operands { machine: self, wave, lane, taint: Taint::None };
        let handles = [lookup.texture, lookup.sampler].map(|slot| *operands.get(slot));
        if self.options.forgives && handles.iter().any(|handle| handle.origin == Origin::Plain) {
            return Ok([Scalar::poison(lookup.kind.bits()); 4]);
        }
        let texture = self.buffers.texture(view_of(&handles[0])?, view_of(&handles[1])?)?;
        let (point, mut wavers) = (operands.point(lookup, &texture), false);
        let values = match lookup.purpose {
            Purpose::Gather(channel) => texture.gather(&point, &mut wavers).map(|texel| {
                encode(lookup.kind, texture.read(texel, &point, &mut wavers)[usize::from(channel & 3)], 0.0)
            }),
            Purpose::GatherRaw => texture.gather(&point, &mut wavers).map(|texel| {
                let bits = Format::Hex(64).values(texture.texel_bytes(texel)).next().unwrap_or(0);
                Scalar::new(u128::from(bits) & mask(lookup.kind.bits()))
            }),
            Purpose::Level { is_clamped } => {
                let [level, slack] = operands.level(lookup, &texture, &point);
                [encode(lookup.kind, if is_clamped { texture.clamp_level(level) } else { level }, slack); 4]
            }
            Purpose::Sample => {
                let [mut level, slack] = operands.level(lookup, &texture, &point);
                if let Some(least) = lookup.clamp.filter(|&clamp| !operands.is_absent(clamp)) {
                    level = level.max(operands.real(least)[0]);
                }
                let footprint = texture.sample(&point, level, slack);
                wavers = footprint.wavers;
                footprint.values.map(|value| encode(lookup.kind, value, footprint.slack))
            }
        };
        let taint = operands.taint.max(handles[0].taint).max(handles[1].taint);
        Ok(values.map(|value| value.tainted_if(true, taint).tainted_if(wavers, Taint::Rounding)))
    }
}
