//! Byte offsets, `memcpy` and `memset` that amount to whole elements of one variable.
//!
//! In the backend's pipeline `dixel-legalize-memory` has already taken every harder case.

use dixel_ir::analysis::address::Address;
use dixel_ir::{Builder, Diagnostic, Flags, InstId, Module, Op, Type, TypeId, Value, limits};

use crate::shared::memory::{is_storable, variable_type};
use crate::shared::transfers::{Transfer, TransferKind};

/// A variable seen as a flat array of numbers.
#[derive(Clone, Copy)]
struct Elements {
    ty: TypeId,
    size: u64,
    len: u64,
}

impl Elements {
    fn of(module: &Module, variable: Value) -> Option<Self> {
        let whole = variable_type(module, variable)?;
        let (ty, len) = match module.types[whole] {
            Type::Array { element, len } => (element, len),
            _ => (whole, 1),
        };
        is_storable(ty).then(|| Self { ty, size: module.types.alloc_size(ty), len })
    }

    fn count_in(self, bytes: u64) -> Option<u64> {
        bytes.is_multiple_of(self.size).then_some(bytes / self.size).filter(|&count| count <= self.len)
    }
}

/// The GEP that names by its number the element that `gep` reaches by a constant count of bytes.
pub(super) fn index_by_element(module: &mut Module, gep: InstId) -> Option<Value> {
    element_gep(module, gep.into(), gep)
}

/// Does as [`index_by_element`] for the constant address of a load or store.
pub(super) fn index_constant_by_element(module: &mut Module, access: InstId) -> Option<()> {
    let place = module.pointer_operand_index(access)?;
    let pointer = module.operand(access, place);
    pointer.as_const().filter(|_| module.op_of(pointer) == Some(Op::Gep { source: TypeId::I8 }))?;
    let by_element = element_gep(module, pointer, access)?;
    module.set_operand(access, place, by_element);
    Some(())
}

fn element_gep(module: &mut Module, gep: Value, origin: InstId) -> Option<Value> {
    let operands = module.operands_of(gep);
    let elements = Elements::of(module, operands[0])?;
    let offset = Address::new(operands[0]).step(module, TypeId::I8, &operands[1..])?.constant_offset()?;
    let index = elements.count_in(offset.try_into().ok()?)?;
    let indices = [module.const_i32(0), module.const_i32(index.try_into().ok()?)];
    let (array, flags) = (module.types.array(elements.ty, elements.len), module.flags_of(gep));
    Some(Builder::before(module, origin).named_after(gep, "").with_flags(flags).gep(array, operands[0], &indices))
}

/// Expands the call if it covers whole elements from the start of a variable. Returns whether it did.
pub(super) fn expand(module: &mut Module, call: InstId, transfer: &Transfer) -> Result<bool, Diagnostic> {
    let Transfer { kind, target: (target, _), source: (source, _), length } = *transfer;
    let Some(elements) = Elements::of(module, target) else { return Ok(false) };
    let is_copy = kind != TransferKind::Fill;
    let types_match = !is_copy || Elements::of(module, source).is_some_and(|from| from.ty == elements.ty);
    let count = module.as_u64(length).and_then(|bytes| elements.count_in(bytes));
    let Some(count) = count.filter(|_| types_match) else { return Ok(false) };
    let fits = limits::check_expansion("this call", count).and_then(|()| module.check_growth(4 * count));
    fits.map_err(|error| error.at(module.span_of(call)))?;

    let flags = if is_copy { Flags::INBOUNDS } else { Flags::empty() };
    let address = |builder: &mut Builder, array, index| {
        let index = builder.const_i32(index);
        builder.named("gep").with_flags(flags).gep(elements.ty, array, &[index])
    };
    transfer.expand(
        &mut Builder::before(module, call),
        (0..count as u32).map(|index| (elements.ty, index)),
        |builder, index| {
            let from = address(builder, source, index);
            builder.load(elements.ty, from, None).into()
        },
        |builder, index, value| {
            let to = address(builder, target, index);
            builder.store(value, to, None);
        },
    );
    module.erase(call);
    Ok(true)
}
