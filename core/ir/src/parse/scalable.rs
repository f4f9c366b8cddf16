//! Scalable vectors. DXIL has none, but `dixel opt` stands in for LLVM's `opt` on IR of any target, where the scalarizer
//! must pass them by. In a shader, the legality check refuses one at the instruction that uses it.
//!
//! One is kept as a target type, so that no pass takes it for a vector whose lanes it can count. It can be passed
//! around and be the operand of a binary operator.

use crate::{TargetType, Type, TypeId, Types};

const NAME: &str = "vscale";

impl Types {
    /// `<vscale x len x element>`
    pub(super) fn scalable_vector(&mut self, element: TypeId, len: u32) -> TypeId {
        self.intern(Type::Target(TargetType { name: NAME.into(), types: [element].into(), ints: [len].into() }))
    }

    /// The element type and the least number of lanes of a scalable vector.
    pub fn as_scalable_vector(&self, ty: TypeId) -> Option<(TypeId, u32)> {
        let target = self.as_target(ty)?;
        match (&*target.name, &*target.types, &*target.ints) {
            (NAME, &[element], &[len]) if self.scalar_bits(element).is_some() || self.is_pointer(element) => {
                Some((element, len))
            }
            _ => None,
        }
    }
}
