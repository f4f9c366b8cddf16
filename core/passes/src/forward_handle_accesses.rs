//! The `dxil-forward-handle-accesses` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-forward-handle-accesses", "DXIL Forward Handle Accesses", |_, _| Ok(()));
}
