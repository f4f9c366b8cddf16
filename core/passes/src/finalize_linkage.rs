//! The `dxil-finalize-linkage` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-finalize-linkage", "DXIL Finalize Linkage", |_, _| Ok(()));
}
