//! What LLVM's passes can lower, which our passes ask before they leave a call to them.

use dixel_dxil::ops::DxilOp;

/// The mask of `llvm.is.fpclass` that tests for -0.
pub(crate) const NEGATIVE_ZERO_CLASS: u32 = 1 << 5;

/// The operation that tests for this mask of `llvm.is.fpclass`.
pub(crate) fn class_test(mask: u32) -> Option<DxilOp> {
    match mask {
        0b00_0000_0011 => Some(DxilOp::IsNaN),
        0b10_0000_0100 => Some(DxilOp::IsInf),
        0b01_1111_1000 => Some(DxilOp::IsFinite),
        0b01_0000_1000 => Some(DxilOp::IsNormal),
        _ => None,
    }
}
