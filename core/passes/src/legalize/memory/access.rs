//! One view of loads, stores and atomic operations, and what is known of their alignment.

use dixel_ir::analysis::address::{Address, Term};
use dixel_ir::{Align, BinOp, CastOp, Flags, InstId, Module, Op, TypeId, Value};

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

/// The greatest power of two that surely divides an integer.
pub(super) fn known_factor(module: &Module, value: Value) -> Align {
    Align::of(1 << trailing_zeros(module, value, 4).min(32))
}

fn trailing_zeros(module: &Module, value: Value, depth: u32) -> u32 {
    if let Some(bits) = module.as_bits(value) {
        return bits.trailing_zeros();
    }
    let Some(inst) = value.as_inst().filter(|_| depth > 0) else { return 0 };
    let zeros = |place| trailing_zeros(module, module.operand(inst, place), depth - 1);
    match module[inst].op {
        Op::Binary(BinOp::Shl) => zeros(0) + module.as_u32(module.operand(inst, 1)).unwrap_or(0).min(32),
        Op::Binary(BinOp::Mul) => zeros(0) + zeros(1),
        Op::Binary(BinOp::And) => zeros(0).max(zeros(1)),
        Op::Binary(BinOp::Add | BinOp::Sub | BinOp::Or | BinOp::Xor) => zeros(0).min(zeros(1)),
        Op::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc) => zeros(0),
        _ => 0,
    }
}

pub(super) fn term_alignment(module: &Module, term: Term) -> Align {
    Align::of((term.stride as u64).wrapping_mul(known_factor(module, term.index).bytes()))
}

/// The alignment of the variable part of an address whose root is aligned to `root`.
pub(super) fn variable_alignment(module: &Module, address: &Address, root: Align) -> Align {
    address.terms.iter().map(|&term| term_alignment(module, term)).fold(root, Align::min)
}

/// The alignment of an address. The instruction's claim counts only where the address cannot tell.
pub(super) fn alignment(module: &Module, address: &Address, root: Align, claimed: Align) -> Align {
    let variable = variable_alignment(module, address, root);
    if variable < claimed { claimed } else { variable.at_offset(address.offset as u64) }
}

/// The alignment of an offset of zero, which is the greatest there is.
pub(super) fn perfect_alignment() -> Align {
    Align::of(0)
}
