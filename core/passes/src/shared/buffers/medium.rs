//! Loads and stores of any type at any offset, made from the few that a resource offers.

use dixel_ir::{BinOp, Builder, Diagnostic, Type, TypeId, Types, Value, limits};
use smallvec::SmallVec;

use super::Offset;

/// The most lanes that one DXIL operation moves.
pub(crate) const MOST_LANES: u32 = 4;

/// The part of a resource that a pointer points into.
pub(crate) trait Medium {
    /// An integer type that can be read and written at every multiple of its size.
    fn unit(&self) -> TypeId;

    /// Reads a scalar or a vector, if that can be done as it stands.
    fn read(&mut self, builder: &mut Builder, ty: TypeId, at: &Offset) -> Option<Value>;
}

pub(crate) trait Writable: Medium {
    /// Writes a scalar or a vector, and says whether that could be done as it stands.
    fn write(&mut self, builder: &mut Builder, value: Value, at: &Offset) -> bool;

    /// Changes a unit to `unit & keep | bits`.
    fn write_bits(&mut self, builder: &mut Builder, keep: Value, bits: Value, at: &Offset) -> Option<()> {
        merge_bits(self, builder, keep, bits, at)
    }
}

pub(crate) fn merge_bits<M: Writable + ?Sized>(
    medium: &mut M,
    builder: &mut Builder,
    keep: Value,
    bits: Value,
    at: &Offset,
) -> Option<()> {
    let old = medium.read(builder, medium.unit(), at)?;
    let kept = builder.binary(BinOp::And, old, keep);
    let new = builder.binary(BinOp::Or, kept, bits);
    medium.write(builder, new, at).then_some(())
}

/// The size of each lane, if `ty` is made of numbers that DXIL moves to and from resources.
pub(crate) fn lane_size(types: &Types, ty: TypeId) -> Option<u64> {
    match types.scalar(ty) {
        TypeId::HALF | TypeId::I16 => Some(2),
        TypeId::FLOAT | TypeId::I32 => Some(4),
        TypeId::DOUBLE | TypeId::I64 => Some(8),
        _ => None,
    }
}

pub(crate) fn load(
    builder: &mut Builder,
    medium: &mut dyn Medium,
    ty: TypeId,
    at: &Offset,
) -> Result<Value, Diagnostic> {
    builder.check_growth(0)?;
    if builder.types.is_aggregate(ty) {
        let mut aggregate = builder.poison(ty);
        for index in 0..member_count(&builder.types, ty)? {
            let (member, offset) = member(&builder.types, ty, index);
            let value = load(builder, medium, member, &at.plus(offset))?;
            aggregate = builder.insert_value(aggregate, value, &[index]);
        }
        return Ok(aggregate);
    }
    match (medium.read(builder, ty, at), byte_lanes(&builder.types, ty)) {
        (Some(value), _) => Ok(value),
        (None, Some(lanes)) => load_lanes(builder, medium, ty, lanes, at),
        (None, None) => load_bytes(builder, medium, ty, at).ok_or_else(not_data),
    }
}

pub(crate) fn store(
    builder: &mut Builder,
    medium: &mut dyn Writable,
    value: Value,
    at: &Offset,
) -> Result<(), Diagnostic> {
    builder.check_growth(0)?;
    let ty = builder.type_of(value);
    if builder.types.is_aggregate(ty) {
        return (0..member_count(&builder.types, ty)?).try_for_each(|index| {
            let (part, offset) = (builder.extract_value(value, &[index]), member(&builder.types, ty, index).1);
            store(builder, medium, part, &at.plus(offset))
        });
    }
    // Memory that keeps its old contents is as good as undefined, and the validator refuses undefined values.
    if builder.is_undefined(value) {
        return Ok(());
    }
    match (medium.write(builder, value, at), byte_lanes(&builder.types, ty)) {
        (true, _) => Ok(()),
        (false, Some(lanes)) => store_lanes(builder, medium, value, lanes, at),
        (false, None) => store_bytes(builder, medium, value, at).ok_or_else(not_data),
    }
}

fn not_data() -> Diagnostic {
    Diagnostic::error("a resource can hold only numbers, not pointers or handles")
}

fn member_count(types: &Types, aggregate: TypeId) -> Result<u32, Diagnostic> {
    let size = types.store_size(aggregate);
    limits::check_expansion("an access to a resource", size / 4)?;
    Ok(if size == 0 { 0 } else { types.element_count(aggregate).unwrap_or(0) as u32 })
}

/// The type and the offset of a field or an element.
fn member(types: &Types, aggregate: TypeId, index: u32) -> (TypeId, u64) {
    let ty = types.element(aggregate, index.into()).unwrap_or(TypeId::VOID);
    let offset = types.field_offsets(aggregate).get(index as usize).copied();
    (ty, offset.unwrap_or_else(|| types.alloc_size(ty).saturating_mul(index.into())))
}

/// A vector whose lanes each have an address.
#[derive(Clone, Copy)]
struct Lanes {
    ty: TypeId,
    count: u32,
    size: u64,
}

fn byte_lanes(types: &Types, vector: TypeId) -> Option<Lanes> {
    let Type::Vector { element, len } = types[vector] else { return None };
    (types.bit_size(element).is_multiple_of(8)).then(|| Lanes {
        ty: element,
        count: len,
        size: types.store_size(element),
    })
}

impl Lanes {
    /// Runs of lanes that may fit one operation.
    fn groups(self) -> impl Iterator<Item = SmallVec<[u32; 4]>> {
        (0..self.count)
            .step_by(MOST_LANES as usize)
            .map(move |first| (first..self.count.min(first + MOST_LANES)).collect())
    }

    fn offset(self, at: &Offset, lane: u32) -> Offset {
        at.plus(self.size * u64::from(lane))
    }
}

fn load_lanes(
    builder: &mut Builder,
    medium: &mut dyn Medium,
    ty: TypeId,
    lanes: Lanes,
    at: &Offset,
) -> Result<Value, Diagnostic> {
    let mut vector = builder.poison(ty);
    for group in lanes.groups() {
        let group_type = builder.types.vector(lanes.ty, group.len() as u32);
        let together =
            (group.len() > 1).then(|| medium.read(builder, group_type, &lanes.offset(at, group[0]))).flatten();
        for &lane in &group {
            let (index, index_in_group) = (builder.const_i32(lane), builder.const_i32(lane - group[0]));
            let value = match together {
                Some(values) => builder.extract_element(values, index_in_group),
                None => load(builder, medium, lanes.ty, &lanes.offset(at, lane))?,
            };
            vector = builder.insert_element(vector, value, index);
        }
    }
    Ok(vector)
}

fn store_lanes(
    builder: &mut Builder,
    medium: &mut dyn Writable,
    vector: Value,
    lanes: Lanes,
    at: &Offset,
) -> Result<(), Diagnostic> {
    for group in lanes.groups() {
        if lanes.count > MOST_LANES && group.len() > 1 {
            let ty = builder.type_of(vector);
            let unused = builder.poison(ty);
            let values = builder.shuffle(vector, unused, &group);
            store(builder, medium, values, &lanes.offset(at, group[0]))?;
            continue;
        }
        for lane in group {
            let index = builder.const_i32(lane);
            let value = builder.extract_element(vector, index);
            store(builder, medium, value, &lanes.offset(at, lane))?;
        }
    }
    Ok(())
}

/// Cuts `size` bytes into pieces that each lie within one unit, as starts and lengths.
fn pieces(at: &Offset, size: u64, unit: u64) -> SmallVec<[(u64, u64); 4]> {
    let step = unit.min(at.grain());
    let mut pieces = SmallVec::new();
    let mut start = 0;
    while start < size {
        let length = (step - at.plus(start).remainder(step)).min(size - start);
        pieces.push((start, length));
        start += length;
    }
    pieces
}

/// The integer with the bits of a number or of a vector of numbers.
fn integer_like(builder: &mut Builder, ty: TypeId) -> Option<TypeId> {
    builder.types.scalar_bits(builder.types.scalar(ty))?;
    let bits = builder.types.bit_size(ty);
    (bits <= limits::INTEGER_BITS.into()).then(|| builder.types.int(bits as u32))
}

fn shift(builder: &mut Builder, op: BinOp, value: Value, bits: Value) -> Value {
    if builder.is_zero(bits) {
        return value;
    }
    let bits = builder.resize(bits, builder.type_of(value), false);
    builder.binary(op, value, bits)
}

fn low_bytes(builder: &mut Builder, ty: TypeId, count: u64) -> Value {
    builder.const_bits(ty, (1 << (8 * count)) - 1)
}

fn load_bytes(builder: &mut Builder, medium: &mut dyn Medium, ty: TypeId, at: &Offset) -> Option<Value> {
    let (integer, unit) = (integer_like(builder, ty)?, medium.unit());
    let (size, unit_size) = (builder.types.store_size(ty), builder.types.store_size(unit));
    let mut sum = None;
    for (start, length) in pieces(at, size, unit_size) {
        let (unit_start, bits_in) = at.plus(start).split(builder, unit_size);
        let whole = medium.read(builder, unit, &unit_start)?;
        let mut piece = shift(builder, BinOp::LShr, whole, bits_in);
        if length < unit_size && start + length < size {
            let mask = low_bytes(builder, unit, length);
            piece = builder.binary(BinOp::And, piece, mask);
        }
        let (piece, place) = (builder.resize(piece, integer, false), builder.const_i32(start as u32 * 8));
        let piece = shift(builder, BinOp::Shl, piece, place);
        sum = Some(sum.map_or(piece, |sum| builder.binary(BinOp::Or, sum, piece)));
    }
    Some(builder.bitcast(sum?, ty))
}

fn store_bytes(builder: &mut Builder, medium: &mut dyn Writable, value: Value, at: &Offset) -> Option<()> {
    let (integer, unit) = (integer_like(builder, builder.type_of(value))?, medium.unit());
    let (size, unit_size) = (builder.types.store_size(integer), builder.types.store_size(unit));
    let value = builder.bitcast(value, integer);
    for (start, length) in pieces(at, size, unit_size) {
        let place = builder.const_i32(start as u32 * 8);
        let piece = shift(builder, BinOp::LShr, value, place);
        let piece = builder.resize(piece, unit, false);
        let (unit_start, bits_in) = at.plus(start).split(builder, unit_size);
        if length == unit_size {
            medium.write(builder, piece, &unit_start).then_some(())?;
            continue;
        }
        let mask = low_bytes(builder, unit, length);
        let piece = builder.binary(BinOp::And, piece, mask);
        let (bits, mask) = (shift(builder, BinOp::Shl, piece, bits_in), shift(builder, BinOp::Shl, mask, bits_in));
        let keep = builder.binary_int(BinOp::Xor, mask, -1);
        medium.write_bits(builder, keep, bits, &unit_start)?;
    }
    Some(())
}
