//! Makes up the sizes of textures, samplers, and scenes for rays.

use dixel_dxil::ResourceKind;

use super::values::Random;
use crate::code::Resource;
use crate::pipeline::Class;
use crate::scalar::Relation;
use crate::scene::{Geometry, IDENTITY, Instance, Primitive};
use crate::texture::{Addressing, Extent, Sampler, axes, is_array, is_cube};

/// No two sides are alike, so that a mix-up shows.
pub fn extent(kind: ResourceKind, resource: &Resource) -> Extent {
    let is_writable = resource.class == Class::Writable;
    let size = match axes(kind) {
        _ if is_cube(kind) => [4, 4, 1],
        1 => [64, 1, 1],
        2 if is_array(kind) || kind.is_multisampled() => [16, 8, 1],
        2 => [32, 24, 1],
        _ => [16, 8, 4],
    };
    let slices = if is_cube(kind) { 6 } else { 1 } * if is_array(kind) { 3 } else { 1 };
    let extent = Extent { size, mips: 1, slices, samples: if kind.is_multisampled() { 4 } else { 1 } };
    if is_writable || kind.is_multisampled() { extent } else { extent.with_all_mips() }
}

/// Neighbouring registers get different samplers. All are smooth, so that rounding moves a sample only a little.
pub fn samplers() -> [Sampler; 3] {
    let biased = Sampler { bias: 0.5, comparison: Relation::GREATER, ..Sampler::trilinear(Addressing::Mirror) };
    let mixed = [Addressing::Mirror, Addressing::Repeat, Addressing::Repeat];
    [
        Sampler::trilinear(Addressing::Repeat),
        biased,
        Sampler { addressing: mixed, ..Sampler::trilinear(Addressing::Repeat) },
    ]
}

/// Closed shells around the origin, so that most rays meet something of each kind.
pub fn scene(random: &mut Random) -> Vec<Instance> {
    let instance = |(index, radius): (u32, f64)| {
        let octant = |signs: u32| {
            let corner = |axis: u32| {
                [0, 1, 2].map(|own| {
                    if own != axis {
                        0.0
                    } else if signs >> axis & 1 == 1 {
                        -radius
                    } else {
                        radius
                    }
                })
            };
            Primitive::Triangle([0, 1, 2].map(corner))
        };
        let shell = Geometry { primitives: (0..8).map(octant).collect(), is_opaque: index % 2 == 1 };
        let solid = Geometry {
            primitives: vec![Primitive::Box([[-radius / 4.0; 3], [radius / 4.0; 3]])],
            is_opaque: index == 0,
        };
        Instance {
            geometries: [shell, solid].into(),
            to_world: IDENTITY.map(|row| row.map(|value| value + random.signed_unit() / 8.0)),
            id: 10 + random.below(90),
            mask: 0xff >> (index % 2) << (index % 2),
            hit_group: 3 + index,
            flags: 0,
        }
    };
    (0..).zip([0.75, 2.5, 6.0, 40.0]).map(instance).collect()
}
