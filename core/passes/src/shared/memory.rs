//! Variables, and what DXIL can keep in them.

use dixel_dxil::Stage;
use dixel_ir::analysis::address::derives_pointer;
use dixel_ir::{InstId, Intrinsic, Module, Op, Type, TypeId, Use, Value};
use rustc_hash::FxHashSet;

pub(crate) const PRIVATE_SPACE: u32 = 0;
pub(crate) const CONSTANT_BUFFER_SPACE: u32 = 2;
pub(crate) const GROUP_SHARED_SPACE: u32 = 3;

/// Whether DXIL can keep a value of this type in memory.
pub(crate) fn is_storable(ty: TypeId) -> bool {
    matches!(ty, TypeId::I1 | TypeId::I16 | TypeId::I32 | TypeId::I64 | TypeId::HALF | TypeId::FLOAT | TypeId::DOUBLE)
}

/// The type that a global or an alloca holds.
pub(crate) fn variable_type(module: &Module, variable: Value) -> Option<TypeId> {
    match (variable, module.op_of(variable)) {
        (Value::Global(global), _) => Some(module[global].value_type),
        (_, Some(Op::Alloca { allocated, .. })) => Some(allocated),
        _ => None,
    }
}

/// The type that a load, store or GEP takes its pointer to point at, and which operand that is.
pub(crate) fn accessed_type(module: &Module, inst: InstId) -> Option<(TypeId, usize)> {
    match module[inst].op {
        Op::Load { .. } => Some((module[inst].ty, 0)),
        Op::Store { .. } => Some((module.type_of(module.operand(inst, 0)), 1)),
        Op::Gep { source } => Some((source, 0)),
        _ => None,
    }
}

/// The type that a global, an alloca or a GEP points at by its own account.
pub(crate) fn declared_pointee(module: &Module, pointer: Value) -> Option<TypeId> {
    match (pointer, module.op_of(pointer)) {
        (Value::Global(global), _) => Some(module[global].value_type),
        (_, Some(Op::Alloca { allocated, .. })) => Some(allocated),
        (_, Some(Op::Gep { source })) => {
            let step = |ty, index| module.types.element(ty, module.as_u64(index).unwrap_or(0));
            (2..).map_while(|place| module.operand_of(pointer, place)).try_fold(source, step)
        }
        _ => None,
    }
}

pub(crate) fn marks_lifetime(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)
}

pub(crate) fn is_lifetime_marker(module: &Module, inst: InstId) -> bool {
    module.called_intrinsic(inst).is_some_and(marks_lifetime)
}

/// The uses of a pointer and of the GEPs and casts on it. `None` if an initializer or another constant holds one.
pub(crate) fn pointer_uses(module: &Module, root: Value) -> Option<Vec<Use>> {
    let (mut uses, mut pending) = (Vec::new(), vec![root]);
    while let Some(pointer) = pending.pop() {
        if pointer.is_constant() {
            module.initialized_with(pointer).next().is_none().then_some(())?;
            for constant in module.constant_users(pointer) {
                match derives_pointer(module, constant) {
                    true => pending.push(constant),
                    false => (!module.is_referenced(constant)).then_some(())?,
                }
            }
        }
        for used in module.uses(pointer) {
            match derives_pointer(module, used.user.into()) {
                true => pending.push(used.user.into()),
                false => uses.push(used),
            }
        }
    }
    Some(uses)
}

/// Whether `test` holds for the type or for any type within it.
pub(crate) fn any_part(module: &Module, ty: TypeId, test: &dyn Fn(TypeId) -> bool) -> bool {
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    let mut next = Some(ty);
    while let Some(part) = next {
        if test(part) {
            return true;
        }
        pending.extend(module.types[part].parts().filter(|&inner| seen.insert(inner)));
        next = pending.pop();
    }
    false
}

pub(crate) fn holds_handle(module: &Module, ty: TypeId) -> bool {
    any_part(module, ty, &|part| matches!(module.types[part], Type::Target(_)))
}

/// How many bytes of group-shared memory a stage that has any may use.
pub(crate) fn group_shared_limit(stage: Stage) -> u64 {
    if stage == Stage::Mesh { 28 << 10 } else { 32 << 10 }
}
