//! Checks that a module is well formed. Passes rely on all that is checked here.

mod operation;

pub(crate) use self::operation::{check_operation, member_type};
use crate::{Diagnostic, Intrinsic, Module, TypeId, print};

/// Checks a whole module.
///
/// # Errors
///
/// The first fault, at the source of the value that has it.
pub fn verify(module: &Module) -> Result<(), Diagnostic> {
    module.all_insts().try_for_each(|inst| {
        let data = &module[inst];
        check_operation(module, data.op, data.flags, data.ty, &module.operand_list(inst))
            .map_err(|error| error.at(data.stamp.span))
    })
}

/// A type as messages show it.
pub(crate) fn type_name(module: &Module, ty: TypeId) -> String {
    format!("'{}'", print::type_text(module, ty))
}

pub(crate) fn wrong_signature(module: &Module, intrinsic: Intrinsic, function_type: TypeId) -> Diagnostic {
    let (name, ty) = (intrinsic.name(), type_name(module, function_type));
    Diagnostic::error(format!("invalid intrinsic signature: no overload of '@{name}' has type {ty}"))
}
