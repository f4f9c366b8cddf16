//! Loading and storing a value of any type at a place.

use dixel_ir::{Builder, Diagnostic, Intrinsic, Module, Op, Type, TypeId, Value, limits};

use super::cells::Place;
use crate::shared::memory::any_part;

/// Refuses a type that is too large to move one number at a time.
pub(super) fn check_size(module: &Module, ty: TypeId) -> Result<(), Diagnostic> {
    limits::check_expansion("this access", module.types.store_size(ty))?;
    let is_too_wide = |part| is_bit_vector(module, part) && module.types.bit_size(part) > limits::INTEGER_BITS.into();
    if any_part(module, ty, &is_too_wide) {
        let limit = limits::INTEGER_BITS;
        return Err(Diagnostic::error(format!("a vector of sub-byte lanes in memory is limited to {limit} bits")));
    }
    Ok(())
}

/// Whether it is a vector whose lanes do not start on bytes, which is moved as one integer.
fn is_bit_vector(module: &Module, ty: TypeId) -> bool {
    module.types.is_vector(ty) && !module.types.bit_size(module.types.scalar(ty)).is_multiple_of(8)
}

/// The elements that a value is moved in, each with its number, type and offset. `None` for a single number.
fn elements(module: &Module, ty: TypeId) -> Option<Vec<(u32, TypeId, u64)>> {
    let types = &module.types;
    let repeated = |element, len, stride| (0..len).map(|index| (index, element, u64::from(index) * stride)).collect();
    Some(match types[ty] {
        _ if types.store_size(ty) == 0 => Vec::new(),
        Type::Vector { element, len } if !is_bit_vector(module, ty) => {
            repeated(element, len, types.store_size(element))
        }
        Type::Array { element, len } => repeated(element, len as u32, types.alloc_size(element)),
        Type::Struct(ref record) => {
            (0..).zip(&record.fields).zip(types.field_offsets(ty)).map(|((index, &ty), &at)| (index, ty, at)).collect()
        }
        _ => return None,
    })
}

pub(super) fn load(builder: &mut Builder, place: &Place, ty: TypeId) -> Value {
    let Some(elements) = elements(builder, ty) else { return load_number(builder, place, ty) };
    elements.into_iter().fold(builder.poison(ty), |whole, (index, element, offset)| {
        let part = load(builder, &place.at(offset), element);
        if builder.types.is_vector(ty) {
            return builder.insert_lane(whole, part, index);
        }
        // Folding would copy a constant aggregate once for each element.
        let path = builder.intern_indices(&[index]);
        builder.insert(Op::InsertValue(path), ty, &[whole, part]).into()
    })
}

pub(super) fn store(builder: &mut Builder, place: &Place, value: Value) {
    let ty = builder.type_of(value);
    if builder.is_undefined(value) {
        return;
    }
    let Some(elements) = elements(builder, ty) else { return store_number(builder, place, value) };
    for (index, _, offset) in elements {
        let part = match builder.types.is_vector(ty) {
            true => builder.extract_lane(value, index),
            false => builder.extract_value(value, &[index]),
        };
        store(builder, &place.at(offset), part);
    }
}

/// The narrowest of `i32`, `i64` and `i128` that holds this many bytes.
fn carrier(module: &mut Module, bytes: u64) -> TypeId {
    module.types.int(bytes.next_power_of_two().max(4) as u32 * 8)
}

/// The bits of a number, zero-extended or truncated to the integer type `ty`.
pub(super) fn to_bits(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    let width = builder.types.bit_size(builder.type_of(value)) as u32;
    let exact = builder.types.int(width);
    let bits = builder.bitcast(value, exact);
    builder.resize(bits, ty, false)
}

/// The number of type `ty` in the low bits of an integer.
pub(super) fn from_bits(builder: &mut Builder, bits: Value, ty: TypeId) -> Value {
    let width = builder.types.bit_size(ty) as u32;
    let exact = builder.types.int(width);
    let bits = builder.resize(bits, exact, false);
    builder.bitcast(bits, ty)
}

fn load_number(builder: &mut Builder, place: &Place, ty: TypeId) -> Value {
    let bytes = builder.types.store_size(ty);
    match *place {
        Place::Nowhere => builder.const_zero(ty),
        Place::Foreign { pointer, align, offset } => {
            let address = foreign_address(builder, pointer, offset);
            builder.load(ty, address, Some(align.at_offset(offset as u64))).into()
        }
        Place::InBank(cursor) if cursor.bank.cell == ty && cursor.is_whole_cell(bytes) => match cursor.cell(builder) {
            Some(cell) => cursor.load_cell(builder, cell),
            None => builder.const_zero(ty),
        },
        // A shader may have doubles without having 64-bit integers.
        Place::InBank(cursor) if ty == TypeId::DOUBLE && cursor.bank.cell != TypeId::I64 => {
            let halves = [0, 4].map(|offset| load_number(builder, &place.at(offset), TypeId::I32));
            builder.call_intrinsic(Intrinsic::DxAsdouble, ty, &halves).into()
        }
        Place::InBank(cursor) => {
            let carrier = carrier(builder, bytes);
            let bits = cursor.load_bytes(builder, bytes, carrier);
            from_bits(builder, bits, ty)
        }
    }
}

fn store_number(builder: &mut Builder, place: &Place, value: Value) {
    let ty = builder.type_of(value);
    let bytes = builder.types.store_size(ty);
    match *place {
        Place::Nowhere => {}
        Place::Foreign { pointer, align, offset } => {
            let address = foreign_address(builder, pointer, offset);
            builder.store(value, address, Some(align.at_offset(offset as u64)));
        }
        Place::InBank(cursor) if cursor.bank.cell == ty && cursor.is_whole_cell(bytes) => {
            if let Some(cell) = cursor.cell(builder) {
                cursor.store_cell(builder, cell, value);
            }
        }
        Place::InBank(cursor) if ty == TypeId::DOUBLE && cursor.bank.cell != TypeId::I64 && !value.is_constant() => {
            let pair = builder.types.literal_struct(&[TypeId::I32; 2], false);
            let halves = builder.call_intrinsic(Intrinsic::DxSplitdouble, pair, &[value]).into();
            for half in 0..2 {
                let word = builder.extract_value(halves, &[half]);
                store_number(builder, &place.at(4 * u64::from(half)), word);
            }
        }
        Place::InBank(cursor) => {
            let carrier = carrier(builder, bytes);
            let bits = to_bits(builder, value, carrier);
            cursor.store_bytes(builder, bytes, bits);
        }
    }
}

fn foreign_address(builder: &mut Builder, pointer: Value, offset: i64) -> Value {
    let bytes = builder.const_int(TypeId::I32, offset);
    if offset == 0 { pointer } else { builder.gep(TypeId::I8, pointer, &[bytes]) }
}
