//! The `dxil-op-lower` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-op-lower", "DXIL Op Lowering", |_, _| Ok(()));
}
