//! Loads, stores, counters and atomics of buffers.

use dixel_dxil::ResourceKind;
use dixel_dxil::ops::DxilOp;
use dixel_ir::{TypeId, Value};

use super::builder::{Lowered, OpBuilder, Values};
use super::direct;
use super::results::{self, Lanes};

/// The type of the first field of the call's result.
fn loaded_type(builder: &OpBuilder) -> TypeId {
    builder.types.element(builder.result(), 0).unwrap_or(TypeId::VOID)
}

fn mask(builder: &mut OpBuilder, lanes: usize) -> Value {
    builder.const_int(TypeId::I8, (1 << lanes.min(4)) - 1)
}

fn alignment(builder: &mut OpBuilder, scalar: TypeId) -> Value {
    let bytes = builder.types.preferred_align(scalar);
    let is_by_bytes = builder.resource_type().is_ok_and(|ty| ty.kind == ResourceKind::RawBuffer);
    let bytes = if is_by_bytes && builder.is_for_hlsl() { bytes.min(4) } else { bytes };
    builder.const_i32(bytes as u32)
}

/// Whether `RawBufferLoad` and `RawBufferStore` exist; an error if they do but not yet for this type.
fn has_raw_operations(builder: &OpBuilder, scalar: TypeId) -> Lowered<bool> {
    if builder.types.scalar_bits(scalar) == Some(64) && !builder.has_dxil(3) {
        return Err("buffers hold 64-bit values only from shader model 6.3".into());
    }
    Ok(builder.has_dxil(2))
}

pub fn load_typed(builder: &mut OpBuilder) -> Lowered<()> {
    let scalar = builder.types.scalar(loaded_type(builder));
    let args = [builder.handle(0)?, builder.args[1], builder.undef(TypeId::I32)];
    let loaded = builder.op(DxilOp::BufferLoad, scalar, &args)?;
    results::replace_loaded(builder, loaded)
}

pub fn load_raw(builder: &mut OpBuilder) -> Lowered<()> {
    let data = loaded_type(builder);
    let (scalar, lanes) = (builder.types.scalar(data), builder.types.lanes(data).unwrap_or(1) as usize);
    let args = [builder.handle(0)?, builder.args[1], builder.args[2], mask(builder, lanes), alignment(builder, scalar)];
    let loaded = match has_raw_operations(builder, scalar)? {
        true => builder.op(DxilOp::RawBufferLoad, scalar, &args)?,
        false => builder.op(DxilOp::BufferLoad, scalar, &args[..3])?,
    };
    results::replace_loaded(builder, loaded)
}

pub fn load_row(builder: &mut OpBuilder) -> Lowered<()> {
    let (scalar, args) = (loaded_type(builder), [builder.handle(0)?, builder.args[1]]);
    let row = builder.op(DxilOp::CBufferLoadLegacy, scalar, &args)?;
    results::replace_whole(builder, row)
}

fn stored_lanes(builder: &mut OpBuilder, index: usize) -> Lowered<Lanes> {
    if builder.types.lanes(builder.type_of(builder.args[index])).is_some_and(|lanes| lanes > 4) {
        return Err("Buffer store data must have at most 4 elements".into());
    }
    Ok(results::lanes_of(builder, index))
}

/// Four values and their mask. A typed store writes every component, so the first value stands in for the missing.
pub fn typed_data(builder: &mut OpBuilder, index: usize) -> Lowered<Values> {
    let lanes = stored_lanes(builder, index)?;
    let values = (0..4).filter_map(|lane| lanes.get(lane).or(lanes.first()).copied());
    Ok(values.chain([mask(builder, 4)]).collect())
}

pub fn store(builder: &mut OpBuilder, op: DxilOp, args: &[Value]) -> Lowered<()> {
    direct::replace(builder, op, args)?;
    results::erase_with_vectors(builder);
    Ok(())
}

pub fn store_typed(builder: &mut OpBuilder) -> Lowered<()> {
    let mut args = Values::from_slice(&[builder.handle(0)?, builder.args[1], builder.undef(TypeId::I32)]);
    args.extend(typed_data(builder, 2)?);
    store(builder, DxilOp::BufferStore, &args)
}

pub fn store_raw(builder: &mut OpBuilder) -> Lowered<()> {
    let scalar = builder.types.scalar(builder.type_of(builder.args[3]));
    let mut args = Values::from_slice(&[builder.handle(0)?, builder.args[1], builder.args[2]]);
    let lanes = stored_lanes(builder, 3)?;
    args.extend_from_slice(&lanes);
    args.resize(7, builder.undef(scalar));
    args.push(mask(builder, lanes.len()));
    if !has_raw_operations(builder, scalar)? {
        return store(builder, DxilOp::BufferStore, &args);
    }
    args.push(alignment(builder, scalar));
    store(builder, DxilOp::RawBufferStore, &args)
}

pub fn update_counter(builder: &mut OpBuilder) -> Lowered<()> {
    let args = [builder.handle(0)?, builder.args[1]];
    direct::replace(builder, DxilOp::BufferUpdateCounter, &args)
}

/// Both operations have three coordinates, of which an intrinsic may lack the last.
pub fn atomic(builder: &mut OpBuilder, op: DxilOp) -> Lowered<()> {
    builder.handle(0)?;
    let mut args = Values::from_slice(&builder.args);
    if args.len() < op.param_types().len() {
        args.insert(3, builder.undef(TypeId::I32));
    }
    direct::replace(builder, op, &args)
}
