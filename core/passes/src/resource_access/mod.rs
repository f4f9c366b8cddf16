//! The `dxil-resource-access` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-resource-access", "DXIL Resource Access", |_, _| Ok(()));
}
