//! Sampling and gathering, with a bound on how far a result moves when its coordinates do.

use dixel_dxil::ResourceKind;

use super::{Extent, Filter, Sampler, axes, cube, is_array, is_cube};
use crate::pipeline::{Buffer, Format};

/// A texture as a sampler sees it.
pub struct Texture<'a> {
    pub kind: ResourceKind,
    pub extent: Extent,
    pub buffer: &'a Buffer,
    pub bytes: &'a [u8],
    pub sampler: &'a Sampler,
}

/// Where to sample.
#[derive(Clone, Copy, Default)]
pub struct Point {
    /// Followed by the slice, if the texture is an array.
    pub coordinates: [f64; 4],
    /// How far each coordinate may be off.
    pub slack: [f64; 4],
    pub offsets: [i32; 3],
    /// The value that each texel is compared with, and its slack.
    pub reference: Option<[f64; 2]>,
}

/// What was read around a point.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub values: [f64; 4],
    pub slack: f64,
    /// Within their slack, the coordinates could have chosen other texels, or a comparison gone the other way.
    pub wavers: bool,
}

/// A point within one slice, with coordinates from 0 to 1.
struct Site<'a> {
    point: &'a Point,
    slice: u32,
    axes: usize,
    coordinates: [f64; 3],
    slack: [f64; 3],
}

/// Coordinates past this are as good as infinite, and leave room to add offsets.
const FARTHEST: f64 = 1e15;

/// Rounds down, and notes whether `slack` could change the result.
fn floor(value: f64, slack: f64, wavers: &mut bool) -> f64 {
    *wavers |= slack > 0.0 && libm::floor(value - slack) != libm::floor(value + slack);
    libm::floor(value)
}

impl Texture<'_> {
    /// The level of detail for the changes of the coordinates along x and y, before bias and clamps. Also the length
    /// in texels that it is the logarithm of.
    pub fn level_of_detail(&self, point: &Point, gradients: [[f64; 3]; 2]) -> [f64; 2] {
        let [x, y, z, _] = point.coordinates;
        let square = |mut change: [f64; 3]| {
            if is_cube(self.kind) {
                change = cube::project_change(cube::face([x, y, z]), [x, y, z], change);
            }
            let texels = change.into_iter().zip(self.extent.size).map(|(change, size)| change * f64::from(size));
            texels.take(axes(self.kind)).map(|length| length * length).sum::<f64>()
        };
        let length = libm::sqrt(square(gradients[0]).max(square(gradients[1])));
        [libm::log2(length), length]
    }

    /// A level within the sampler's range and the texture's mips.
    pub fn clamp_level(&self, level: f64) -> f64 {
        level.min(self.sampler.max_lod).max(self.sampler.min_lod).clamp(0.0, f64::from(self.extent.mips - 1))
    }

    pub fn sample(&self, point: &Point, level: f64, level_slack: f64) -> Footprint {
        let (sampler, mut result) = (self.sampler, Footprint::default());
        let site = self.site(point, &mut result.wavers);
        let is_minified = level.min(sampler.max_lod).max(sampler.min_lod) > 0.0;
        result.wavers |= sampler.min_filter != sampler.mag_filter && level.abs() < level_slack;
        let filter = match is_minified {
            _ if !self.buffer.format.holds_floats() => Filter::Nearest,
            true => sampler.min_filter,
            false => sampler.mag_filter,
        };
        let level_slack = self.clamp_level(level + level_slack) - self.clamp_level(level - level_slack);
        let level = self.clamp_level(level);
        if sampler.mip_filter == Filter::Nearest || !self.buffer.format.holds_floats() {
            let mip = floor(level + 0.5, level_slack, &mut result.wavers) as u32;
            self.add_mip(&site, mip, filter, 1.0, &mut result);
        } else {
            let (mip, fraction) = (level as u32, level - libm::floor(level));
            result.slack = level_slack;
            self.add_mip(&site, mip, filter, 1.0 - fraction, &mut result);
            if fraction > 0.0 {
                self.add_mip(&site, mip + 1, filter, fraction, &mut result);
            }
        }
        // So far the slack is in texels and mips. Neighbours differ by about their own size.
        result.slack *= 2.0 * result.values.into_iter().map(f64::abs).fold(1.0, f64::max);
        result
    }

    /// The four texels that a bilinear filter would read, counterclockwise from the lower left. The border is none.
    pub fn gather(&self, point: &Point, wavers: &mut bool) -> [Option<u32>; 4] {
        let site = self.site(point, wavers);
        let [x, y] = [0, 1].map(|axis| {
            let size = f64::from(self.extent.size[axis]);
            floor(site.coordinates[axis] * size - 0.5, site.slack[axis] * size, wavers) as i64
        });
        [[x, y + 1, 0], [x + 1, y + 1, 0], [x + 1, y, 0], [x, y, 0]].map(|texel| self.locate(&site, 0, texel))
    }

    fn site<'a>(&self, point: &'a Point, wavers: &mut bool) -> Site<'a> {
        let axes = axes(self.kind);
        let tame = |value: f64| if value.is_nan() { 0.0 } else { value.clamp(-FARTHEST, FARTHEST) };
        let [x, y, z, _] = point.coordinates.map(tame);
        let [slack @ .., _] = point.slack;
        let layers = (self.extent.slices / if is_cube(self.kind) { 6 } else { 1 }).max(1);
        let mut layer = 0;
        if is_array(self.kind) {
            floor(point.coordinates[axes] + 0.5, point.slack[axes], wavers);
            layer = (libm::rint(point.coordinates[axes]) as u32).min(layers - 1);
        }
        if !is_cube(self.kind) {
            return Site { point, slice: layer, axes, coordinates: [x, y, z], slack };
        }
        let face = cube::face([x, y, z]);
        let moved = slack.into_iter().sum::<f64>() / [x, y, z][face / 2].abs().max(f64::MIN_POSITIVE);
        let coordinates = cube::project(face, [x, y, z]).map(tame);
        Site { point, slice: 6 * layer + face as u32, axes: 2, coordinates, slack: [moved; 3] }
    }

    fn add_mip(&self, site: &Site, mip: u32, filter: Filter, weight: f64, result: &mut Footprint) {
        let (sizes, mut first, mut fractions) = (self.extent.mip_size(mip), [0; 3], [0.0; 3]);
        for axis in 0..site.axes {
            let size = f64::from(sizes[axis]);
            let (position, slack) =
                ((site.coordinates[axis] * size).clamp(-FARTHEST, FARTHEST), site.slack[axis] * size);
            if filter == Filter::Nearest {
                first[axis] = floor(position, slack, &mut result.wavers) as i64;
            } else {
                let below = libm::floor(position - 0.5);
                (first[axis], fractions[axis]) = (below as i64, position - 0.5 - below);
                result.slack += slack;
            }
        }
        for corner in 0..1usize << site.axes {
            let (mut texel, mut share) = (first, weight);
            for axis in 0..site.axes {
                let is_far = corner >> axis & 1 == 1;
                texel[axis] += i64::from(is_far);
                share *= if is_far { fractions[axis] } else { 1.0 - fractions[axis] };
            }
            if share > 0.0 {
                let values = self.read(self.locate(site, mip, texel), site.point, &mut result.wavers);
                result.values.iter_mut().zip(values).for_each(|(sum, value)| *sum += share * value);
            }
        }
    }

    fn locate(&self, site: &Site, mip: u32, texel: [i64; 3]) -> Option<u32> {
        let (sizes, mut slice, mut at) = (self.extent.mip_size(mip), site.slice, [0; 3]);
        if is_cube(self.kind) {
            let (face, [x, y]) = cube::across_edge(slice as usize % 6, [texel[0], texel[1]], sizes[0]);
            (slice, at) = (slice - slice % 6 + face as u32, [x, y.min(sizes[1] - 1), 0]);
        } else {
            for axis in 0..site.axes {
                let index = texel[axis].saturating_add(site.point.offsets[axis].into());
                at[axis] = self.sampler.addressing[axis].resolve(index, sizes[axis])?;
            }
        }
        Some(self.extent.first_texel(slice, mip) + (at[2] * sizes[1] + at[1]) * sizes[0] + at[0])
    }

    pub fn texel_bytes(&self, texel: Option<u32>) -> &[u8] {
        let size = self.buffer.channels as usize * self.buffer.format.bytes();
        let start = texel.and_then(|texel| (texel as usize).checked_mul(size));
        start.and_then(|start| self.bytes.get(start..)?.get(..size)).unwrap_or_default()
    }

    /// A texel's channels, or the outcome of comparing each with the point's reference.
    pub fn read(&self, texel: Option<u32>, point: &Point, wavers: &mut bool) -> [f64; 4] {
        let format: Format = self.buffer.format;
        let values = if texel.is_some() { format.read_element(self.texel_bytes(texel)) } else { self.sampler.border };
        let Some([reference, slack]) = point.reference else { return values };
        let is_unorm =
            matches!(format, Format::UNorm(_)) || matches!(format, Format::Packed(packed) if packed.is_unorm());
        let reference = if is_unorm { reference.clamp(0.0, 1.0) } else { reference };
        *wavers |= (reference - values[0]).abs() < slack;
        values.map(|value| u8::from(self.sampler.comparison.holds(reference.partial_cmp(&value))).into())
    }
}
