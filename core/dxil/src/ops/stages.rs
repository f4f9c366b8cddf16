//! Sets of shader stages. Bit N stands for the stage that a container's program header numbers N.

pub const PIXEL: u16 = 1;
pub const VERTEX: u16 = 1 << 1;
pub const GEOMETRY: u16 = 1 << 2;
pub const HULL: u16 = 1 << 3;
pub const DOMAIN: u16 = 1 << 4;
pub const COMPUTE: u16 = 1 << 5;
pub const LIBRARY: u16 = 1 << 6;
pub const RAY_GENERATION: u16 = 1 << 7;
pub const INTERSECTION: u16 = 1 << 8;
pub const ANY_HIT: u16 = 1 << 9;
pub const CLOSEST_HIT: u16 = 1 << 10;
pub const MISS: u16 = 1 << 11;
pub const CALLABLE: u16 = 1 << 12;
pub const MESH: u16 = 1 << 13;
pub const AMPLIFICATION: u16 = 1 << 14;
pub const NODE: u16 = 1 << 15;

pub const ALL: u16 = u16::MAX;
/// Stages that run in thread groups.
pub const GROUPS: u16 = COMPUTE | MESH | AMPLIFICATION | NODE;
/// Stages whose lanes form 2x2 quads.
pub const QUADS: u16 = GROUPS | PIXEL | LIBRARY;
/// Stages that draw.
pub const RASTER: u16 = VERTEX | HULL | DOMAIN | GEOMETRY | PIXEL | MESH;
/// Stages that run for a ray's hit.
pub const HITS: u16 = LIBRARY | INTERSECTION | ANY_HIT | CLOSEST_HIT;
/// Stages that may trace a ray.
pub const TRACERS: u16 = LIBRARY | RAY_GENERATION | CLOSEST_HIT | MISS;
/// Every ray tracing stage.
pub const RAYS: u16 = HITS | TRACERS | CALLABLE;
