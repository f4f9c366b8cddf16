//! The `dxil-intrinsic-expansion` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-intrinsic-expansion", "DXIL Intrinsic Expansion", |_, _| Ok(()));
}
