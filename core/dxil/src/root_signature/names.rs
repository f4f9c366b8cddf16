//! The numbers that a root signature's fields can hold, and Direct3D's names for them.

use crate::{ResourceClass, Stage};

/// Numbers, or bit masks, and their names.
pub type Names = &'static [(u32, &'static str)];

pub const VERSIONS: Names = &[(1, "1.0"), (2, "1.1"), (3, "1.2")];

pub const VISIBLE_TO_ALL: u32 = 0;
pub const VISIBILITIES: &[&str] = &["all", "vertex", "hull", "domain", "geometry", "pixel", "amplification", "mesh"];

pub const KNOWN_ROOT_FLAGS: u32 = 0xfff;
pub const LOCAL_ROOT_SIGNATURE: u32 = 0x80;
pub const RESOURCE_HEAP_INDEXED: u32 = 0x400;
pub const SAMPLER_HEAP_INDEXED: u32 = 0x800;

/// A stage's own visibility and the root flag that denies it access. Compute shaders have neither.
pub fn stage_access(stage: Stage) -> (u32, u32) {
    match stage {
        Stage::Vertex => (1, 0x2),
        Stage::Hull => (2, 0x4),
        Stage::Domain => (3, 0x8),
        Stage::Geometry => (4, 0x10),
        Stage::Pixel => (5, 0x20),
        Stage::Amplification => (6, 0x100),
        Stage::Mesh => (7, 0x200),
        _ => (VISIBLE_TO_ALL, 0),
    }
}

pub const DESCRIPTORS_VOLATILE: u32 = 0x1;
pub const DATA_VOLATILE: u32 = 0x2;
pub const DATA_STATIC_WHILE_SET: u32 = 0x4;
pub const DATA_STATIC: u32 = 0x8;
pub const DESCRIPTORS_KEEP_BOUNDS_CHECKS: u32 = 0x10000;
/// The flags of descriptor ranges. Root descriptors take those about data.
pub const DESCRIPTOR_FLAGS: Names = &[
    (DESCRIPTORS_VOLATILE, "DESCRIPTORS_VOLATILE"),
    (DATA_VOLATILE, "DATA_VOLATILE"),
    (DATA_STATIC_WHILE_SET, "DATA_STATIC_WHILE_SET_AT_EXECUTE"),
    (DATA_STATIC, "DATA_STATIC"),
    (DESCRIPTORS_KEEP_BOUNDS_CHECKS, "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS"),
];

pub const ADDRESS_MODES: Names = &[(1, "WRAP"), (2, "MIRROR"), (3, "CLAMP"), (4, "BORDER"), (5, "MIRROR_ONCE")];
pub const COMPARISONS: &[&str] =
    &["NONE", "NEVER", "LESS", "EQUAL", "LESS_EQUAL", "GREATER", "NOT_EQUAL", "GREATER_EQUAL", "ALWAYS"];
pub const BORDER_COLORS: &[&str] =
    &["TRANSPARENT_BLACK", "OPAQUE_BLACK", "OPAQUE_WHITE", "OPAQUE_BLACK_UINT", "OPAQUE_WHITE_UINT"];
pub const SAMPLER_FLAGS: Names = &[(1, "UINT_BORDER_COLOR"), (2, "NON_NORMALIZED_COORDINATES")];

const REDUCTIONS: [&str; 4] = ["", "COMPARISON_", "MINIMUM_", "MAXIMUM_"];
const REDUCTION_SHIFT: u32 = 7;
const INTERPOLATIONS: Names = &[
    (0x00, "MIN_MAG_MIP_POINT"),
    (0x01, "MIN_MAG_POINT_MIP_LINEAR"),
    (0x04, "MIN_POINT_MAG_LINEAR_MIP_POINT"),
    (0x05, "MIN_POINT_MAG_MIP_LINEAR"),
    (0x10, "MIN_LINEAR_MAG_MIP_POINT"),
    (0x11, "MIN_LINEAR_MAG_POINT_MIP_LINEAR"),
    (0x14, "MIN_MAG_LINEAR_MIP_POINT"),
    (0x15, "MIN_MAG_MIP_LINEAR"),
    (0x54, "MIN_MAG_ANISOTROPIC_MIP_POINT"),
    (0x55, "ANISOTROPIC"),
];

/// A filter's name, in two halves: how texels are combined, and how they are picked.
pub fn filter(number: u32) -> Option<(&'static str, &'static str)> {
    let interpolation = INTERPOLATIONS.iter().find(|(known, _)| *known == number % (1 << REDUCTION_SHIFT))?;
    Some((REDUCTIONS.get((number >> REDUCTION_SHIFT) as usize)?, interpolation.1))
}

/// Whether a filter is anisotropic within one mip level, which came with version 1.2.
pub fn filter_is_new(number: u32) -> bool {
    number % (1 << REDUCTION_SHIFT) == 0x54
}

pub fn filter_compares(number: u32) -> bool {
    number >> REDUCTION_SHIFT == 1
}

pub fn descriptor_type(class: ResourceClass) -> &'static str {
    if class == ResourceClass::CBuffer { "CBV" } else { class.name() }
}
