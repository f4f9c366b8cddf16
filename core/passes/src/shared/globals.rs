//! Globals whose every use is in sight, which become constants or locals.

use dixel_dxil::Target;
use dixel_ir::analysis::address::{Addresses, derives_pointer};
use dixel_ir::{Builder, Flags, FuncId, GlobalId, InstId, Module, Op, Use, Value};
use rustc_hash::FxHashMap;

use crate::Context;
use crate::shared::behaviour::is_handle;
use crate::shared::edges::place_of_use;
use crate::shared::hints::{is_precise, mark_precise};
use crate::shared::memory::{GROUP_SHARED_SPACE, PRIVATE_SPACE, holds_handle, pointer_uses};
use crate::shared::symbols::{is_entry_point, is_library};
use crate::shared::transfers::is_copy;

fn is_whole_program(module: &Module) -> bool {
    Target::parse(&module.triple).is_ok() && !module.triple.is_empty() && !is_library(module)
}

/// The variables in use that nothing outside the module reads or writes.
pub(crate) fn variables_in_sight(module: &Module) -> Vec<GlobalId> {
    let is_whole_program = is_whole_program(module);
    let is_in_sight = |&global: &GlobalId| {
        matches!(module.address_space(global), PRIVATE_SPACE | GROUP_SHARED_SPACE)
            && (is_whole_program || module[global].symbol.linkage.is_local())
            && !module[global].externally_initialized
            && module.is_referenced(global)
    };
    module.globals().filter(is_in_sight).collect()
}

/// Erases the stores to a variable in sight that is never read, or makes it a constant or a local if it can be one.
pub(crate) fn demote(module: &mut Module, context: &mut Context, global: GlobalId) -> Option<()> {
    let uses = pointer_uses(module, global.into())?;
    let is_store = |used: &Use| used.index == 1 && is_plain(module, used.user, |op| matches!(op, Op::Store { .. }));
    let is_read = |used: &Use| match module.called_intrinsic(used.user) {
        Some(intrinsic) => used.index == 1 && is_copy(intrinsic),
        None => is_plain(module, used.user, |op| matches!(op, Op::Load { .. })),
    };
    // A constant buffer's handle is listed in metadata, and is loaded only once its members are lowered.
    if module.is_wrapped(global.into()) && module.metadata.named("hlsl.cbs").is_some() {
        return None;
    }
    if uses.iter().all(is_store) {
        uses.into_iter().for_each(|used| context.erase(module, "the global is never read", used.user));
        return Some(());
    }
    let initializer = module.initializer(global).filter(|_| module.address_space(global) == PRIVATE_SPACE)?;
    if module[global].is_constant {
        return None;
    } else if uses.iter().all(is_read) && !is_handle(module, initializer) {
        module[global].is_constant = true;
        return Some(());
    }
    let is_whole_program = is_whole_program(module);
    let starts_afresh =
        |function: FuncId| !module.has_uses(function) && (is_entry_point(module, function) || is_whole_program);
    // An array that stays in memory gets its first contents for free only as a global, unless it is overwritten anyway.
    let (mut addresses, mut is_indexed, mut stored) = (Addresses::default(), false, 0);
    for used in &uses {
        let is_fixed = addresses.of(module, module.operand(used.user, used.index)).terms.is_empty();
        is_indexed |= !is_fixed;
        if is_fixed && is_store(used) {
            stored += module.types.alloc_size(module.type_of(module.operand(used.user, 0)));
        }
    }
    let is_better_global = is_indexed
        && stored < module.types.alloc_size(module[global].value_type)
        && !module.is_undefined(initializer)
        && !holds_handle(module, module[global].value_type);
    if !is_better_global && uses.iter().all(|used| module.function_of(used.user).is_some_and(starts_afresh)) {
        localize(module, context, global, initializer);
    }
    Some(())
}

fn is_plain(module: &Module, inst: InstId, is_wanted: fn(Op) -> bool) -> bool {
    is_wanted(module[inst].op) && !module[inst].flags.contains(Flags::VOLATILE)
}

fn localize(module: &mut Module, context: &mut Context, global: GlobalId, initializer: Value) {
    let mut locals = FxHashMap::default();
    for used in module.uses_through_constants(global) {
        let Some(entry) = module.function_of(used.user).and_then(|function| module.entry_block(function)) else {
            continue;
        };
        let local = *locals.entry(entry).or_insert_with(|| {
            let (span, ty, position) = (module.span_of(global), module[global].value_type, module.after_phis(entry));
            let builder = &mut Builder::new(module, position, None);
            builder.set_span(span);
            let local = builder.named_after(global, "").alloca(ty, None);
            if is_precise(builder, global) {
                mark_precise(builder, local);
            }
            if !builder.is_undefined(initializer) {
                builder.store(initializer, local.into(), None);
            }
            local
        });
        let before = place_of_use(module, used);
        let pointer = module.operand(used.user, used.index);
        let pointer = rebase(&mut Builder::before(module, before), pointer, local);
        module.set_operand(used.user, used.index, pointer);
        context.fired("a static that only the entry point uses becomes its local", used.user, None);
    }
    module.erase_global(global);
}

/// A constant address in a global, as instructions on `local`.
fn rebase(builder: &mut Builder, pointer: Value, local: InstId) -> Value {
    let Some(op) = builder.op_of(pointer).filter(|_| derives_pointer(builder, pointer)) else { return local.into() };
    let (mut operands, flags, ty) = (builder.operands_of(pointer), builder.flags_of(pointer), builder.type_of(pointer));
    operands[0] = rebase(builder, operands[0], local);
    builder.with_flags(flags).insert(op, ty, &operands).into()
}
