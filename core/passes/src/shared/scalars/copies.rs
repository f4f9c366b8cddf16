//! Copies and fills of local variables, which become loads and stores of the type that is there.

use dixel_ir::analysis::address::{Address, Addresses};
use dixel_ir::{Builder, FuncId, InstId, Module, Type, TypeId};

use super::values::leaves_of_type;
use crate::Context;
use crate::shared::handle_stores::is_local;
use crate::shared::memory::variable_type;
use crate::shared::transfers::{Transfer, TransferKind, is_transfer};

pub(super) fn simplify(module: &mut Module, context: &mut Context, function: FuncId) {
    let is_wanted = |&inst: &InstId| module.called_intrinsic(inst).is_some_and(is_transfer);
    let mut addresses = Addresses::default();
    for transfer in module.function_insts(function).filter(is_wanted).collect::<Vec<_>>() {
        if expand(module, &mut addresses, transfer).is_some() {
            context.erase(module, "a copy becomes a load and a store", transfer);
        }
    }
}

fn expand(module: &mut Module, addresses: &mut Addresses, transfer: InstId) -> Option<()> {
    let Transfer { kind, target: (target, target_align), source: (source, source_align), length } =
        Transfer::of(module, transfer)?;
    let is_volatile = module.operand(transfer, 3);
    let (length, is_fill) =
        (module.as_u64(length).filter(|_| module.is_zero(is_volatile))?, kind == TransferKind::Fill);
    let sides = [target, source].map(|side| addresses.of(module, side));
    let local = sides.iter().position(|side| is_local(module, side.root))?;
    let ty = type_at(module, &sides[local], length)?;
    let leaves = leaves_of_type(module, ty)?;
    // The bytes between fields are not copied, which only an object of another type could notice.
    let is_dense = leaves.iter().map(|leaf| module.types.bit_size(leaf.ty)).sum::<u64>() == 8 * length;
    let other = &sides[1 - local];
    let agrees = variable_type(module, other.root).is_none() || type_at(module, other, length) == Some(ty);
    if !(is_dense || agrees) || is_fill && !module.is_zero(source) {
        return None;
    }
    let builder = &mut Builder::before(module, transfer);
    let value = if is_fill { builder.const_zero(ty) } else { builder.load(ty, source, Some(source_align)).into() };
    builder.store(value, target, Some(target_align));
    Some(())
}

/// The type of the part of a variable that starts at `address` and has this size.
fn type_at(module: &Module, address: &Address, size: u64) -> Option<TypeId> {
    let (mut ty, mut offset) = (variable_type(module, address.root)?, u64::try_from(address.offset).ok()?);
    let mut strides = address.terms.iter().map(|term| term.stride as u64).peekable();
    while offset != 0 || module.types.alloc_size(ty) != size || strides.peek().is_some() {
        match module.types[ty] {
            Type::Array { element, .. } => {
                let stride = module.types.alloc_size(element);
                while strides.next_if_eq(&stride).is_some() {}
                (ty, offset) = (element, offset.checked_rem(stride)?);
            }
            Type::Struct(ref record) => {
                let starts = module.types.field_offsets(ty);
                let field = starts.partition_point(|&start| start <= offset).checked_sub(1)?;
                (ty, offset) = (record.fields[field], offset - starts[field]);
            }
            _ => return None,
        }
    }
    Some(ty)
}
