//! The `dxil-resource-implicit-binding` pass.

use crate::declare_pass;

declare_pass! {
    /// Not written yet.
    pub static PASS = ("dxil-resource-implicit-binding", "DXIL Resource Implicit Binding", |_, _| Ok(()));
}
