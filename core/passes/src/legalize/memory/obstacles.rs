//! Says why a variable that has to be rewritten cannot be, before a later pass complains of what is left.

use dixel_dxil::ops::{DxilOp, derived};
use dixel_ir::{Diagnostic, Module, Op, Type, Value};

use super::survey::Pinned;
use crate::shared::memory::{CONSTANT_BUFFER_SPACE, any_part, holds_handle, is_storable, variable_type};
use crate::shared::symbols::{CONSTRUCTORS, DESTRUCTORS, is_library};

/// The error for a group that is pinned, unless DXIL may be able to hold it as it is.
pub(super) fn error(module: &Module, pinned: &Pinned) -> Option<Diagnostic> {
    let (reason, is_always_refused) = reason(module, pinned.cause)?;
    let is_illegal = |part| {
        !is_storable(part) && !matches!(module.types[part], Type::Array { .. } | Type::Struct(_) | Type::Vector { .. })
    };
    let illegal = pinned.variables.iter().copied().find(|&variable| {
        variable_type(module, variable).is_some_and(|ty| !holds_handle(module, ty) && any_part(module, ty, &is_illegal))
    });
    if !is_always_refused && illegal.is_none() && pinned.stuck.is_none() {
        return None;
    }
    let variable = illegal.or(pinned.variables.first().copied());
    let name =
        variable.filter(|&it| module.has_name(it)).map_or("memory".into(), |it| format!("'{}'", module.name(it)));
    let error = module.error_at(pinned.cause, format!("{name} cannot be given a layout that DXIL has: {reason}"));
    Some(match (pinned.stuck, variable.filter(|&variable| variable != pinned.cause)) {
        (Some(copy), _) if illegal.is_none() => error.with_label(module.span_of(copy), "this needs another layout"),
        (_, Some(variable)) => error.with_label(module.span_of(variable), "this needs another layout"),
        _ => error,
    })
}

/// What pins a variable, and whether that is refused whatever the variable is.
fn reason(module: &Module, cause: Value) -> Option<(String, bool)> {
    let in_shader = !is_library(module);
    let inst = match cause {
        Value::Inst(inst) => inst,
        Value::Global(global) if holds_handle(module, module[global].value_type) => return None,
        Value::Global(global) if [CONSTRUCTORS, DESTRUCTORS].contains(&module.name(global)) => return None,
        Value::Global(_) if module.address_space(cause) == CONSTANT_BUFFER_SPACE => return None,
        Value::Global(global) if module.initializer(global).is_none() => {
            return Some((format!("the module does not define '{}'", module.name(global)), in_shader));
        }
        Value::Global(global) => {
            return Some((
                format!("Dixel cannot follow the initializer or address space of '{}'", module.name(global)),
                false,
            ));
        }
        Value::Func(function) => {
            return Some((format!("DXIL has no pointers to functions such as '{}'", module.name(function)), false));
        }
        Value::Arg(_) => return Some(("the function's callers decide the layout behind its parameter".into(), false)),
        _ => return None,
    };
    Some(match (module[inst].op, module.callee(inst)) {
        (Op::Call(_), None) => ("its address goes to an indirect call, and DXIL has none".into(), true),
        (_, Some(callee)) => {
            let name = module.name(callee);
            let is_operation = DxilOp::called_by(module, inst).or(derived::called_by(module, inst)).is_some();
            match (is_operation || module.intrinsic(callee).is_some(), module.is_declaration(callee)) {
                (true, _) => return None,
                (_, true) => (format!("its address goes to '{name}', which the module does not define"), in_shader),
                (_, false) => (format!("its address goes to '{name}', which is not inlined"), false),
            }
        }
        (Op::Alloca { .. } | Op::Load { .. }, _) => return None,
        (op, _) => (format!("Dixel cannot follow its address through this '{}'", op.name()), false),
    })
}
