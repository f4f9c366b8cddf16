//! What a picture's textures hold: a pattern or an image, with its mips.

use dixel_dxil::ResourceKind;
use dixel_exec::{Buffer, Extent, Format, is_cube};

/// The colour at a point from 0 to 1.
type Formula = fn(f32, f32) -> [f32; 3];

pub const PATTERNS: [(&str, Formula); 8] = [
    ("checker", checker),
    ("gradient", |u, v| [u, v, 1.0 - u]),
    ("noise", |u, v| [0, 1, 2].map(|channel| noise(u, v, channel))),
    ("rings", |u, v| [triangle_wave(8.0 * ((u - 0.5) * (u - 0.5) + (v - 0.5) * (v - 0.5)).sqrt()); 3]),
    ("bumps", |u, v| [0.3 + 0.4 * triangle_wave(8.0 * u), 0.3 + 0.4 * triangle_wave(8.0 * v), 0.95]),
    ("white", |_, _| [1.0; 3]),
    ("grey", |_, _| [0.5; 3]),
    ("black", |_, _| [0.0; 3]),
];

/// The side of a texture that is not flat, in which a pattern repeats slice by slice.
const SMALL_SIDE: u32 = 64;
const DEPTH: u32 = 4;

fn checker(u: f32, v: f32) -> [f32; 3] {
    let is_dark = ((8.0 * u) as u32 + (8.0 * v) as u32) % 2 == 1;
    [0.4 + 0.6 * u, 0.4 + 0.6 * v, 1.0 - 0.6 * u].map(|channel| if is_dark { 0.3 * channel } else { channel })
}

fn triangle_wave(x: f32) -> f32 {
    (2.0 * x.fract() - 1.0).abs()
}

/// Smooth noise that tiles.
fn noise(u: f32, v: f32, channel: u32) -> f32 {
    const CELLS: u32 = 16;
    let corner = |x: u32, y: u32| {
        let mixed = ((channel * CELLS + y % CELLS) * CELLS + x % CELLS + 1).wrapping_mul(0x9e37_79b9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as f32 / 255.0
    };
    let blend = |from: f32, to: f32, t: f32| from + (to - from) * t * t * (3.0 - 2.0 * t);
    let [x, y] = [u, v].map(|coordinate| coordinate * CELLS as f32);
    let row = |row: u32| blend(corner(x as u32, row), corner(x as u32 + 1, row), x.fract());
    blend(row(y as u32), row(y as u32 + 1), y.fract())
}

pub enum Content {
    /// An index into `PATTERNS`.
    Pattern(usize),
    Image([u32; 2], Vec<u8>),
}

impl Content {
    pub fn named(pattern: &str) -> Result<Self, String> {
        let index = PATTERNS.iter().position(|(name, _)| *name == pattern);
        let names = PATTERNS.map(|(name, _)| name).join(", ");
        index.map(Self::Pattern).ok_or_else(|| format!("'{pattern}' is not one of the patterns {names}"))
    }

    /// The pattern that suits a texture's name.
    pub fn suggested(texture: &str) -> Self {
        let words =
            [("norm", "bumps"), ("bump", "bumps"), ("nois", "noise"), ("depth", "gradient"), ("shadow", "white")];
        let suited = words.into_iter().find(|(word, _)| texture.to_ascii_lowercase().contains(word));
        suited.and_then(|(_, pattern)| Self::named(pattern).ok()).unwrap_or(Self::Pattern(0))
    }

    pub fn name(&self) -> &'static str {
        if let &Self::Pattern(index) = self { PATTERNS[index].0 } else { "image" }
    }

    fn texel(&self, [x, y]: [u32; 2], [width, height]: [u32; 2]) -> [u8; 4] {
        match self {
            &Self::Pattern(index) => {
                let [r, g, b] = PATTERNS[index].1((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
                [r, g, b, 1.0].map(|channel| (channel * 255.0 + 0.5) as u8)
            }
            Self::Image([own_width, own_height], rgba) => {
                let start = 4 * (y * own_height / height * own_width + x * own_width / width) as usize;
                [0, 1, 2, 3].map(|channel| rgba[start + channel])
            }
        }
    }

    /// Replaces a made-up texture. A flat pattern has the picture's size, so that loads by pixel cover it too.
    pub fn fill(&self, buffer: &mut Buffer, kind: ResourceKind, picture: [u32; 2]) {
        let [width, height] = if let Self::Image(size, _) = self { *size } else { picture };
        let size = match kind {
            ResourceKind::Texture1D | ResourceKind::Texture1DArray => [width, 1, 1],
            ResourceKind::Texture3D => [SMALL_SIDE, SMALL_SIDE, DEPTH],
            _ if is_cube(kind) => [SMALL_SIDE, SMALL_SIDE, 1],
            _ => [width, height, 1],
        };
        let extent = Extent { size, mips: 1, slices: if is_cube(kind) { 6 } else { 1 }, samples: 1 };
        let extent = if kind.is_multisampled() { extent } else { extent.with_all_mips() };
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| [x, y]));
        let mut plane: Vec<[u8; 4]> = places.map(|place| self.texel(place, [size[0], size[1]])).collect();
        let mut chain = Vec::new();
        for mip in 0..extent.mips {
            chain.extend(plane.as_flattened().repeat(extent.mip_size(mip)[2] as usize));
            plane = halved(&plane, extent.mip_size(mip), extent.mip_size(mip + 1));
        }
        buffer.format = if buffer.format.holds_floats() { Format::UNorm(8) } else { Format::UInt(8) };
        (buffer.channels, buffer.extent) = (4, Some(extent));
        buffer.contents = vec![chain.repeat(extent.slices as usize); buffer.contents.len()];
    }
}

/// The next mip, each of whose texels is the mean of four.
fn halved(plane: &[[u8; 4]], [width, height, _]: [u32; 3], [new_width, new_height, _]: [u32; 3]) -> Vec<[u8; 4]> {
    let mean = |x: u32, y: u32| {
        let corner =
            |(dx, dy): (u32, u32)| plane[((2 * y + dy).min(height - 1) * width + (2 * x + dx).min(width - 1)) as usize];
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(corner);
        [0, 1, 2, 3].map(|channel| ((corners.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u8)
    };
    (0..new_height).flat_map(|y| (0..new_width).map(move |x| mean(x, y))).collect()
}
