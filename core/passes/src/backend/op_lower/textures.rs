//! Loading, storing, sampling and measuring textures.

use dixel_dxil::ResourceType;
use dixel_dxil::ops::DxilOp;
use dixel_ir::{Intrinsic, TypeId, Value};

use super::builder::{Lowered, OpBuilder, Values};
use super::results::{self, Lanes};
use super::{buffers, direct};

/// Where the arguments of a sampling operation that follow its coordinates come from.
#[derive(Clone, Copy)]
pub enum Part {
    /// The intrinsic's argument at this index, as it is.
    Scalar(usize),
    /// Texel offsets, in so many slots.
    Offsets(usize, usize),
    /// A gradient, in three slots.
    Gradient(usize),
    /// No lower bound on the mip level.
    NoClamp,
}

pub fn sampling(intrinsic: Intrinsic) -> Option<(DxilOp, &'static [Part])> {
    use {DxilOp::*, Intrinsic::*, Part::*};
    Some(match intrinsic {
        DxResourceSample => (Sample, &[Offsets(3, 3), NoClamp]),
        DxResourceSampleClamp => (Sample, &[Offsets(3, 3), Scalar(4)]),
        DxResourceSamplebias => (SampleBias, &[Offsets(4, 3), Scalar(3), NoClamp]),
        DxResourceSamplebiasClamp => (SampleBias, &[Offsets(4, 3), Scalar(3), Scalar(5)]),
        DxResourceSamplelevel => (SampleLevel, &[Offsets(4, 3), Scalar(3)]),
        DxResourceSamplegrad => (SampleGrad, &[Offsets(5, 3), Gradient(3), Gradient(4), NoClamp]),
        DxResourceSamplegradClamp => (SampleGrad, &[Offsets(5, 3), Gradient(3), Gradient(4), Scalar(6)]),
        DxResourceSamplecmp => (SampleCmp, &[Offsets(4, 3), Scalar(3), NoClamp]),
        DxResourceSamplecmpClamp => (SampleCmp, &[Offsets(4, 3), Scalar(3), Scalar(5)]),
        DxResourceSamplecmplevelzero => (SampleCmpLevelZero, &[Offsets(4, 3), Scalar(3)]),
        DxResourceGather => (TextureGather, &[Offsets(4, 2), Scalar(3)]),
        DxResourceGatherCmp => (TextureGatherCmp, &[Offsets(5, 2), Scalar(4), Scalar(3)]),
        _ => return None,
    })
}

/// Fills `slots` with the first `used` lanes of an argument and then `undef`. The validator tells by `undef` which
/// slots are unused, so missing lanes are zero.
fn spread(builder: &mut OpBuilder, index: usize, ty: TypeId, used: u32, slots: usize) -> Lanes {
    let mut lanes = if used == 0 { Lanes::new() } else { results::lanes_of(builder, index) };
    lanes.resize(used as usize, builder.const_zero(ty));
    lanes.resize(slots, builder.undef(ty));
    lanes
}

/// The coordinates that address a place within one slice.
fn spatial_count(texture: ResourceType) -> u32 {
    // Only cubes take no offsets.
    if texture.kind.offset_count() == 0 { 3 } else { texture.kind.offset_count() }
}

fn read_texel(builder: &mut OpBuilder, op: DxilOp, args: &[Value]) -> Lowered<()> {
    let scalar = builder.types.scalar(builder.result());
    let texel = builder.op(op, scalar, args)?;
    results::replace_texel(builder, texel)?;
    results::erase_with_vectors(builder);
    Ok(())
}

pub fn sample(builder: &mut OpBuilder) -> Lowered<()> {
    let Some((op, parts)) = builder.called.and_then(sampling) else { return Ok(()) };
    let texture = builder.resource_type()?;
    let mut args = Values::from_slice(&[builder.handle(0)?, builder.handle(1)?]);
    args.extend(spread(builder, 2, TypeId::FLOAT, texture.kind.coordinate_count(), 4));
    for &part in parts {
        match part {
            Part::Scalar(index) => args.push(builder.args[index]),
            Part::Offsets(index, slots) => {
                args.extend(spread(builder, index, TypeId::I32, texture.kind.offset_count(), slots));
            }
            Part::Gradient(index) => args.extend(spread(builder, index, TypeId::FLOAT, spatial_count(texture), 3)),
            Part::NoClamp => args.push(builder.undef(TypeId::FLOAT)),
        }
    }
    read_texel(builder, op, &args)
}

/// A writable texture has neither mip levels nor offsets.
pub fn load(builder: &mut OpBuilder) -> Lowered<()> {
    let texture = builder.resource_type()?;
    let has_level = !texture.is_uav() || texture.kind.is_multisampled();
    let level = if has_level { builder.args[2] } else { builder.undef(TypeId::I32) };
    let mut args = Values::from_slice(&[builder.handle(0)?, level]);
    args.extend(spread(builder, 1, TypeId::I32, texture.kind.coordinate_count(), 3));
    args.extend(spread(builder, 3, TypeId::I32, if texture.is_uav() { 0 } else { texture.kind.offset_count() }, 3));
    read_texel(builder, DxilOp::TextureLoad, &args)
}

pub fn store(builder: &mut OpBuilder) -> Lowered<()> {
    let texture = builder.resource_type()?;
    let mut args = Values::from_slice(&[builder.handle(0)?]);
    args.extend(spread(builder, 1, TypeId::I32, texture.kind.coordinate_count(), 3));
    args.extend(buffers::typed_data(builder, 2)?);
    buffers::store(builder, DxilOp::TextureStore, &args)
}

pub fn level_of_detail(builder: &mut OpBuilder) -> Lowered<()> {
    let texture = builder.resource_type()?;
    let is_clamped = builder.called == Some(Intrinsic::DxResourceCalculateLod);
    let mut args = Values::from_slice(&[builder.handle(0)?, builder.handle(1)?]);
    args.extend(spread(builder, 2, TypeId::FLOAT, spatial_count(texture), 3));
    args.push(builder.const_bool(is_clamped));
    direct::replace(builder, DxilOp::CalculateLOD, &args)?;
    results::erase_with_vectors(builder);
    Ok(())
}

/// The operation gives width, height, depth and the count of levels, of which the intrinsics skip the depth.
pub fn dimensions(builder: &mut OpBuilder) -> Lowered<()> {
    let kind = builder.resource_type()?.kind;
    let level = match builder.args.get(1) {
        Some(&level) => level,
        None if kind.is_texture() && !kind.is_multisampled() => builder.const_i32(0),
        None => builder.undef(TypeId::I32),
    };
    let args = [builder.handle(0)?, level];
    let sizes = builder.op(DxilOp::GetDimensions, TypeId::VOID, &args)?;
    results::replace_by_fields(builder, builder.call, sizes, &[0, 1, 3])
}
