//! The types that values and memory may have.

use dixel_ir::{Module, SideTable, Type, TypeId};

use super::{Breach, Checked};

/// Remembers the verdict on each type in memory, as structs share their parts.
pub struct TypeRules {
    verdicts: SideTable<TypeId, Option<Checked>>,
    /// A library's functions take and give vectors, which the linker takes apart.
    pub allows_vectors: bool,
}

fn refuse(ty: TypeId, rule: &'static str) -> Checked {
    Err(Breach { rule, ty: Some(ty) })
}

impl TypeRules {
    pub fn new(allows_vectors: bool) -> Self {
        Self { verdicts: SideTable::default(), allows_vectors }
    }

    /// Checks the type of an operand or result, leaving aggregates to the rules of their instructions.
    pub fn of_value(&self, module: &Module, ty: TypeId) -> Checked {
        match module.types[ty] {
            Type::Int(1 | 16 | 32 | 64) => Ok(()),
            Type::Int(_) => refuse(ty, "integers in DXIL have 1, 16, 32 or 64 bits"),
            Type::BFloat => refuse(ty, "floats in DXIL are half, float or double"),
            Type::Vector { element, .. } if self.allows_vectors => self.of_value(module, element),
            Type::Vector { .. } => refuse(ty, "DXIL has no vectors"),
            _ if module.types.as_scalable_vector(ty).is_some() => refuse(ty, "DXIL has no scalable vectors"),
            Type::Target(_) => {
                refuse(ty, "a handle must be traceable to its binding, and go only to resource operations")
            }
            Type::Token => refuse(ty, "DXIL has no tokens"),
            _ => Ok(()),
        }
    }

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
        if let Some(verdict) = self.verdicts[ty] {
            return verdict;
        }
        let verdict = match &module.types[ty] {
            Type::Ptr(_) => refuse(ty, "DXIL cannot keep pointers in memory"),
            Type::Struct(record) if record.name.as_deref() == Some("dx.types.Handle") => Ok(()),
            whole @ (Type::Array { .. } | Type::Struct(_)) => {
                whole.parts().try_for_each(|part| self.as_member(module, part))
            }
            _ => self.of_value(module, ty),
        };
        *self.verdicts[ty].insert(verdict)
    }
}
