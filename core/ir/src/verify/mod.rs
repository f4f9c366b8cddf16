//! Checks that a module is well formed. Passes rely on all that is checked here.
//!
//! As in LLVM, a value in an unreachable block need not dominate its uses there, and may even use itself.

mod body;
mod call;
mod operation;
mod symbols;
#[cfg(test)]
mod tests;

pub(crate) use self::call::wrong_signature;
pub(crate) use self::operation::{check_operation, member_type};
use crate::{Diagnostic, InstId, Module, SideTable, Type, TypeId, Value, print};

/// Checks a whole module, in time that is nearly linear in its size.
///
/// # Errors
///
/// The first fault, at the source of the value that has it.
pub fn verify(module: &Module) -> Verdict {
    let mut verifier = Verifier { module, sized: SideTable::default(), seen: SideTable::default() };
    for global in module.globals() {
        verifier.global(global).map_err(|error| error.at(module.span_of(global)))?;
    }
    for function in module.functions() {
        verifier.header(function).map_err(|error| error.at(module.span_of(function)))?;
    }
    for function in module.definitions() {
        verifier.body(function).map_err(|error| error.at(module.span_of(function)))?;
    }
    verifier.module_flags()
}

type Verdict = Result<(), Diagnostic>;

struct Verifier<'m> {
    module: &'m Module,
    sized: SideTable<TypeId, bool>,
    /// The instructions that have been checked.
    seen: SideTable<InstId, bool>,
}

impl Verifier<'_> {
    /// Refuses a type that holds an opaque struct.
    fn sized(&mut self, ty: TypeId) -> Verdict {
        if self.sized[ty] {
            return Ok(());
        }
        match &self.module.types[ty] {
            Type::Struct(record) if record.opaque => {
                return fail(format!("the opaque type {} has no size", type_name(self.module, ty)));
            }
            whole @ (Type::Struct(_) | Type::Array { .. }) => whole.parts().try_for_each(|part| self.sized(part))?,
            _ => {}
        }
        self.sized[ty] = true;
        Ok(())
    }

    fn name(&self, value: impl Into<Value>) -> String {
        format!("'{}'", print::value_text(self.module, value.into()))
    }
}

#[cold]
fn fail(message: impl Into<String>) -> Verdict {
    Err(Diagnostic::error(message))
}

#[inline]
fn require(holds: bool, message: &str) -> Verdict {
    if holds { Ok(()) } else { fail(message) }
}

/// A type as messages show it.
pub(crate) fn type_name(module: &Module, ty: TypeId) -> String {
    format!("'{}'", print::type_text(module, ty))
}
