//! The state of a sampler.

use crate::scalar::Relation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    Linear,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    Repeat,
    Mirror,
    Clamp,
    Border,
    MirrorOnce,
}

impl Addressing {
    /// The texel that stands for `index` along an axis of `size` texels. The border is none.
    pub fn resolve(self, index: i64, size: u32) -> Option<u32> {
        let size = i64::from(size);
        let resolved = match self {
            _ if (0..size).contains(&index) => index,
            Self::Repeat => index.rem_euclid(size),
            Self::Mirror => index.rem_euclid(2 * size).min((!index).rem_euclid(2 * size)),
            Self::Clamp => index.clamp(0, size - 1),
            Self::Border => return None,
            Self::MirrorOnce => index.max(!index).min(size - 1),
        };
        Some(resolved as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampler {
    pub min_filter: Filter,
    pub mag_filter: Filter,
    pub mip_filter: Filter,
    pub addressing: [Addressing; 3],
    pub border: [f64; 4],
    pub min_lod: f64,
    pub max_lod: f64,
    pub bias: f64,
    /// How the reference must stand to a texel for a comparison to pass.
    pub comparison: Relation,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            min_filter: Filter::Linear,
            mag_filter: Filter::Linear,
            mip_filter: Filter::Nearest,
            addressing: [Addressing::Clamp; 3],
            border: [0.0; 4],
            min_lod: 0.0,
            max_lod: f64::INFINITY,
            bias: 0.0,
            comparison: Relation(0),
        }
    }
}

impl Sampler {
    /// The comparisons in the order of Direct3D's numbers, which start at 1.
    pub const COMPARISONS: [(&'static str, Relation); 8] = [
        ("Never", Relation(0)),
        ("Less", Relation::LESS),
        ("Equal", Relation::EQUAL),
        ("LessEqual", Relation::LESS.or_equal()),
        ("Greater", Relation::GREATER),
        ("NotEqual", Relation::UNEQUAL),
        ("GreaterEqual", Relation::GREATER.or_equal()),
        ("Always", Relation::UNEQUAL.or_equal()),
    ];

    /// A sampler whose results change smoothly with the coordinates and the level of detail.
    pub fn trilinear(addressing: Addressing) -> Self {
        let comparison = Relation::LESS.or_equal();
        Self { mip_filter: Filter::Linear, addressing: [addressing; 3], comparison, ..Self::default() }
    }
}
