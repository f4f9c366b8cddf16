//! Which variables, and which accesses to them, LLVM's passes turn into valid and correct DXIL.
//!
//! It asks what they ask: [`Row::of`] for the vectors that become arrays, and [`is_at_element`] for offsets that
//! become indices.

use dixel_ir::analysis::address::Address;
use dixel_ir::{InstId, Module, Op, Type, TypeId, Value};

use super::access::Access;
use super::{GROUP_SHARED_SPACE, is_storable, variable_type};
use crate::shared::alignment::is_at_element;
use crate::shared::memory::any_part;
use crate::shared::updates::is_native_update;
use crate::shared::vector_rows::Row;

/// The number at the bottom of a nest of arrays and vectors, if DXIL can keep it there.
fn leaf(module: &Module, mut ty: TypeId) -> Option<TypeId> {
    while let Type::Array { element, .. } = module.types[ty] {
        ty = element;
    }
    let scalar = module.types.scalar(ty);
    (is_storable(scalar) && (scalar == ty || Row::of(module, ty).is_some())).then_some(scalar)
}

pub(super) fn is_plain_variable(module: &Module, variable: Value) -> bool {
    let Some(ty) = variable_type(module, variable) else { return false };
    let is_single = variable.as_inst().is_none_or(|alloca| module.as_u64(module.operand(alloca, 0)) == Some(1));
    let is_plain_struct = || {
        module.types.as_struct(ty).is_some()
            && !any_part(module, ty, &|part| !is_storable(part) && !module.types.is_aggregate(part))
    };
    is_single && module.types.alloc_size(ty) > 0 && (leaf(module, ty).is_some() || is_plain_struct())
}

/// Whether an access to the plain variable at the root of `address` needs no help.
pub(super) fn is_plain_access(module: &Module, inst: InstId, access: &Access, address: &Address) -> bool {
    let Some(whole) = variable_type(module, address.root) else { return false };
    let space = module.address_space(address.root);
    let is_vector = module.types.is_vector(access.ty);
    let scalar = module.types.scalar(access.ty);
    let is_expressible = module.address_space(access.pointer) == space
        && is_in_bounds(module, address, whole, module.types.store_size(access.ty))
        && !(is_vector && (Row::of(module, access.ty).is_none() || !access.flags.is_empty()))
        && (!access.is_update || (space == GROUP_SHARED_SPACE && is_native_update(module[inst].op, access.ty)));
    let Some(element) = leaf(module, whole) else {
        return is_expressible && named_field(module, access.pointer, address.root, whole) == Some(access.ty);
    };
    // A pointer to one element may be cast to another type of its size; a pointer to a whole array may not.
    let size = module.types.alloc_size(element);
    let may_cast = !access.is_update
        && is_storable(scalar)
        && size >= 4
        && module.types.bit_size(scalar) == size * 8
        && module.types.bit_size(element) == size * 8
        && (whole == element || address.constant_offset() != Some(0));
    is_expressible
        && (scalar == element || may_cast)
        && (whole != element || (access.pointer == address.root && !is_vector))
        && is_at_element(module, address, access.align, size)
}

/// Whether a GEP that nothing uses would still pass the validator.
pub(super) fn is_plain_unused_gep(module: &Module, address: &Address) -> bool {
    let Some(whole) = variable_type(module, address.root) else { return false };
    leaf(module, whole).filter(|&element| element != whole).is_some_and(|element| {
        let size = module.types.alloc_size(element);
        (address.offset as u64).is_multiple_of(size) && is_in_bounds(module, address, whole, size)
    })
}

fn is_in_bounds(module: &Module, address: &Address, whole: TypeId, size: u64) -> bool {
    address.constant_offset().is_none_or(|offset| {
        u64::try_from(offset).is_ok_and(|offset| offset.saturating_add(size) <= module.types.alloc_size(whole))
    })
}

/// The number that `pointer` names, if it is one GEP that follows the struct's own type.
fn named_field(module: &Module, pointer: Value, variable: Value, whole: TypeId) -> Option<TypeId> {
    let operands = module.operands_of(pointer);
    let [base, first, path @ ..] = &operands[..] else { return None };
    let is_typed =
        module.op_of(pointer) == Some(Op::Gep { source: whole }) && *base == variable && module.is_zero(*first);
    let field =
        path.iter().try_fold(whole, |ty, &index| module.types.element(ty, module.as_u64(index).unwrap_or(0)))?;
    (is_typed && is_storable(field)).then_some(field)
}
