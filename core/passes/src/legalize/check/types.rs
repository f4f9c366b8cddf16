//! The types that values and memory may have.

use dixel_ir::{Module, SideTable, Type, TypeId};

use super::{Breach, Checked};

/// Remembers the verdict on each type in memory, as structs share their parts.
#[derive(Default)]
pub struct TypeRules(SideTable<TypeId, Option<Checked>>);

fn refuse(ty: TypeId, rule: &'static str) -> Checked {
    Err(Breach { rule, ty: Some(ty) })
}

/// Checks the type of an operand or result, leaving aggregates to the rules of their instructions.
pub fn of_value(module: &Module, ty: TypeId) -> Checked {
    match module.types[ty] {
        Type::Int(1 | 16 | 32 | 64) => Ok(()),
        Type::Int(_) => refuse(ty, "integers in DXIL have 1, 16, 32 or 64 bits"),
        Type::BFloat => refuse(ty, "floats in DXIL are half, float or double"),
        Type::Vector { .. } => refuse(ty, "DXIL has no vectors"),
        Type::Target(_) => refuse(ty, "a handle must be traceable to its binding, and go only to resource operations"),
        Type::Token => refuse(ty, "DXIL has no tokens"),
        _ => Ok(()),
    }
}

impl TypeRules {
    /// Checks the type of a global, an alloca or an access.
    pub fn in_memory(&mut self, module: &Module, ty: TypeId) -> Checked {
        match module.types[ty] {
            Type::Array { element, .. } if matches!(module.types[element], Type::Array { .. }) => {
                refuse(ty, "arrays in DXIL have one dimension")
            }
            _ => self.as_member(module, ty),
        }
    }

    fn as_member(&mut self, module: &Module, ty: TypeId) -> Checked {
        if let Some(verdict) = self.0[ty] {
            return verdict;
        }
        let verdict = match &module.types[ty] {
            Type::Ptr(_) => refuse(ty, "DXIL cannot keep pointers in memory"),
            whole @ (Type::Array { .. } | Type::Struct(_)) => {
                whole.parts().try_for_each(|part| self.as_member(module, part))
            }
            _ => of_value(module, ty),
        };
        *self.0[ty].insert(verdict)
    }
}
