//! Textures: where each texel lies, and what a sampler makes of them.

mod cube;
mod filter;
mod sampler;

use dixel_dxil::ResourceKind;

pub use filter::{Point, Texture};
pub use sampler::{Addressing, Filter, Sampler};

/// The size of a texture. Its bytes hold each slice in turn, and a slice each of its mips, as Direct3D numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Width, height and depth.
    pub size: [u32; 3],
    pub mips: u32,
    /// A cube takes six.
    pub slices: u32,
    pub samples: u32,
}

impl Extent {
    pub fn flat(width: u32, height: u32) -> Self {
        Self { size: [width, height, 1], mips: 1, slices: 1, samples: 1 }
    }

    /// The same size with every mip down to one texel.
    pub fn with_all_mips(self) -> Self {
        Self { mips: self.size.into_iter().fold(1, u32::max).ilog2() + 1, ..self }
    }

    pub fn mip_size(&self, mip: u32) -> [u32; 3] {
        self.size.map(|size| size.unbounded_shr(mip).max(1))
    }

    /// The texels of a slice that come before a mip.
    fn mip_start(&self, mip: u32) -> u64 {
        let texels = |mip| self.mip_size(mip).into_iter().fold(1u64, |count, size| count.saturating_mul(size.into()));
        (0..mip).map(texels).fold(0, u64::saturating_add)
    }

    pub fn texels(&self) -> u64 {
        self.mip_start(self.mips).saturating_mul(self.slices.into()).saturating_mul(self.samples.into())
    }

    /// The number of the texel at integer coordinates, if there is one. `level` is its mip, or else its sample.
    pub fn texel(&self, kind: ResourceKind, coordinates: [u32; 3], level: u32) -> Option<u32> {
        let axes = if is_cube(kind) { 2 } else { axes(kind) };
        let [x, y, z] = [0, 1, 2].map(|axis| if axis < axes { coordinates[axis] } else { 0 });
        let slice = if is_array(kind) || is_cube(kind) { coordinates[axes] } else { 0 };
        let (mip, sample) = if kind.is_multisampled() { (0, level) } else { (level, 0) };
        let [width, height, depth] = self.mip_size(mip);
        let is_inside =
            x < width && y < height && z < depth && slice < self.slices && mip < self.mips && sample < self.samples;
        is_inside.then(|| (self.first_texel(slice, mip) + (z * height + y) * width + x) * self.samples + sample)
    }

    fn first_texel(&self, slice: u32, mip: u32) -> u32 {
        let earlier_slices = if slice == 0 { 0 } else { u64::from(slice) * self.mip_start(self.mips) };
        (earlier_slices + self.mip_start(mip)) as u32
    }

    /// What `GetDimensions` gives: the sizes and the length of the array, then the number of mips or samples.
    pub fn dimensions(&self, kind: ResourceKind, mip: u32) -> [u32; 4] {
        let [width, height, depth] = self.mip_size(mip);
        let mut sizes = [width, height, depth, if kind.is_multisampled() { self.samples } else { self.mips }];
        match kind {
            ResourceKind::TextureCubeArray => sizes[2] = self.slices / 6,
            _ if is_array(kind) => sizes[axes(kind)] = self.slices,
            _ => {}
        }
        if mip >= self.mips {
            sizes[..3].fill(0);
        }
        sizes
    }
}

/// The coordinates of a point in a texture, without the slice.
pub fn axes(kind: ResourceKind) -> usize {
    kind.coordinate_count() as usize - usize::from(is_array(kind))
}

pub fn is_cube(kind: ResourceKind) -> bool {
    matches!(kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray)
}

pub fn is_array(kind: ResourceKind) -> bool {
    use ResourceKind::*;
    matches!(kind, Texture1DArray | Texture2DArray | Texture2DMSArray | TextureCubeArray | FeedbackTexture2DArray)
}

/// Where a sample lies in Direct3D's standard patterns, from the pixel's centre. It is 0 if there is no such sample.
pub fn sample_position(samples: u32, index: u32) -> [f64; 2] {
    let sixteenths: &[[i8; 2]] = match samples {
        2 => &[[4, 4], [-4, -4]],
        4 => &[[-2, -6], [6, -2], [-6, 2], [2, 6]],
        8 => &[[1, -3], [-1, 3], [5, 1], [-3, -5], [-5, 5], [-7, -1], [3, 7], [7, -7]],
        _ => &[],
    };
    sixteenths.get(index as usize).map_or([0.0; 2], |position| position.map(|offset| f64::from(offset) / 16.0))
}
