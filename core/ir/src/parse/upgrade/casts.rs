//! Casts of newer versions.

use crate::{CastOp, Flags};

pub fn cast_named(opcode: &str) -> Option<CastOp> {
    // A pointer here is nothing but its address.
    if opcode == "ptrtoaddr" { Some(CastOp::PtrToInt) } else { CastOp::from_name(opcode) }
}

/// Drops the fast-math flags that clang 23 puts on conversions from integers.
pub fn cast_flags(op: CastOp, flags: Flags) -> Flags {
    if matches!(op, CastOp::SiToFp | CastOp::UiToFp) { flags - Flags::FAST } else { flags }
}
