//! Steps shared by the passes that give a variable another type.

use dixel_ir::{Builder, Global, GlobalId, InstId, Module, Op, Symbol, TypeId, Value};

/// A global of another type that stands in front of `old`, and is named after it.
pub(crate) fn successor_global(
    module: &mut Module,
    old: GlobalId,
    value_type: TypeId,
    initializer: Option<Value>,
    suffix: &str,
) -> GlobalId {
    let Symbol { linkage, unnamed_addr, align, span, .. } = module[old].symbol;
    let mut symbol = Symbol { unnamed_addr, align, span, ..Symbol::default() };
    symbol.set_linkage(linkage);
    let data = Global { symbol, value_type, ..module[old].clone() };
    let new = module.add_global(&[module.name(old), suffix].concat(), module.address_space(old), data);
    module.move_global(new, Some(old));
    module.set_initializer(new, initializer);
    new
}

/// An alloca of another type that stands in front of `old`, and is named after it.
pub(crate) fn successor_alloca(module: &mut Module, old: InstId, allocated: TypeId, suffix: &str) -> InstId {
    let (mut op, ty, count) = (module[old].op, module[old].ty, module.operand(old, 0));
    if let Op::Alloca { allocated: old_type, .. } = &mut op {
        *old_type = allocated;
    }
    Builder::before(module, old).named_after(old, suffix).insert(op, ty, &[count])
}

/// If a load or store goes through a constant GEP, makes that an instruction, and returns it.
///
/// The access is rebuilt, which renames it and drops its attachments, as in LLVM.
pub(crate) fn detach_constant_address(module: &mut Module, access: InstId) -> Option<InstId> {
    detach_constant_gep(module, access, module.pointer_operand_index(access)?).map(|(gep, _)| gep)
}

/// Rebuilds `user` on an instruction in place of the constant GEP in one operand. Returns the GEP and the new user.
pub(crate) fn detach_constant_gep(module: &mut Module, user: InstId, operand: usize) -> Option<(InstId, InstId)> {
    let constant = module.operand(user, operand);
    let op = constant.as_const().and_then(|_| module.op_of(constant)).filter(|op| matches!(op, Op::Gep { .. }))?;
    let (ty, flags, parts) = (module.type_of(constant), module.flags_of(constant), module.operands_of(constant));
    let mut builder = Builder::before(module, user);
    let gep = builder.with_flags(flags).insert(op, ty, &parts);
    let (op, ty, flags, mut operands) =
        (builder[user].op, builder[user].ty, builder[user].flags, builder.operand_list(user));
    operands[operand] = gep.into();
    let rebuilt = builder.named_after(user, "").with_flags(flags).insert(op, ty, &operands);
    module.replace_inst(user, rebuilt);
    Some((gep, rebuilt))
}
