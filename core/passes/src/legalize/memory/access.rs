//! One view of loads, stores and atomic operations.

use dixel_ir::{Align, Flags, InstId, Module, Op, TypeId, Value};

/// A load, a store or an atomic operation.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub pointer: Value,
    pub ty: TypeId,
    pub align: Align,
    /// `VOLATILE` if it is that, or an atomic load or store.
    pub flags: Flags,
    /// Whether it reads and writes in one step.
    pub is_update: bool,
}

impl Access {
    pub fn of(module: &Module, inst: InstId) -> Option<Self> {
        let operand_type = |place| module.type_of(module.operand(inst, place));
        let (ty, align, is_ordered, is_update) = match module[inst].op {
            Op::Load { align, atomic } => (module[inst].ty, align, atomic.is_some(), false),
            Op::Store { align, atomic } => (operand_type(0), align, atomic.is_some(), false),
            Op::AtomicRmw { align, .. } | Op::CmpXchg { align, .. } => (operand_type(1), align, false, true),
            _ => return None,
        };
        let pointer = module.operand(inst, module.pointer_operand_index(inst)?);
        let flags = if is_ordered { Flags::VOLATILE } else { module[inst].flags & Flags::VOLATILE };
        Some(Self { pointer, ty, align, flags, is_update })
    }
}
