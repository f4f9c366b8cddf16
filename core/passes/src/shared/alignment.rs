//! What is known of an address's alignment.

use dixel_ir::analysis::address::{Address, Term};
use dixel_ir::{Align, BinOp, CastOp, Module, Op, Value};

/// The greatest power of two that surely divides an integer.
pub(crate) fn known_factor(module: &Module, value: Value) -> Align {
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

pub(crate) fn term_alignment(module: &Module, term: Term) -> Align {
    Align::of((term.stride as u64).wrapping_mul(known_factor(module, term.index).bytes()))
}

/// The alignment of the variable part of an address whose root is aligned to `root`.
pub(crate) fn variable_alignment(module: &Module, address: &Address, root: Align) -> Align {
    address.terms.iter().map(|&term| term_alignment(module, term)).fold(root, Align::min)
}

/// The alignment of an address. The instruction's claim counts only where the address cannot tell.
pub(crate) fn alignment(module: &Module, address: &Address, root: Align, claimed: Align) -> Align {
    let variable = variable_alignment(module, address, root);
    if variable < claimed { claimed } else { variable.at_offset(address.offset as u64) }
}

/// The alignment of an offset of zero, which is the greatest there is.
pub(crate) fn perfect_alignment() -> Align {
    Align::of(0)
}

/// Whether an address, of which an access claims this alignment, is at the start of an element of `size` bytes.
///
/// `dxil-flatten-arrays` indexes by element only then, and `dixel-legalize-memory` leaves it only such accesses.
pub(crate) fn is_at_element(module: &Module, address: &Address, claimed: Align, size: u64) -> bool {
    alignment(module, address, perfect_alignment(), claimed).bytes() >= size
}
